//! `check --solve` and `--autopilot`, as a user runs them.

use ochre_testkit::{Sketch, assets};

use crate::program::Program;

fn campaign() -> Vec<String> {
    let is_campaign = |name: &String| {
        !["arena_", "horde_", "overworld"]
            .iter()
            .any(|other| name.starts_with(other))
    };
    assets().levels().into_iter().filter(is_campaign).collect()
}

fn failure(rows: &str) -> String {
    let program = Program::new();
    let sketch = Sketch::new(rows)
        .with('R', "door key=red")
        .with('r', "key color=red");
    sketch.save(program.folder());
    let ran = program.run("check level.tmx --solve --json");
    let verdict = &ran.lines()[0];
    assert_eq!((ran.status, &verdict["solved"]), (Some(1), &false.into()));
    verdict["problems"].to_string()
}

#[test]
fn a_bot_solves_every_shipped_level() {
    let ran = Program::new().run(&format!(
        "check --solve --json {}",
        assets().levels().join(" ")
    ));
    assert_eq!(ran.lines().len(), 33, "{}", ran.err);
    for verdict in ran.lines() {
        assert!(
            verdict["solved"] == true && verdict["ticks"].as_u64() > Some(0),
            "{verdict}"
        );
    }
}

#[test]
fn the_autopilot_plays_from_the_first_level_to_the_ending() {
    let ran =
        Program::new().run("sim dock --campaign --autopilot --json --every 120 --ticks 200000");
    let reports = ran.reports();
    let saw = |field: &str, value: &str| reports.iter().any(|report| report[field] == value);
    assert!(
        campaign().iter().all(|level| saw("level", level)) && saw("phase", "launch"),
        "{:?}",
        reports.last()
    );
}

#[test]
fn an_unsolvable_level_says_what_blocked_the_bot() {
    let key_behind_its_door = failure("......R.... .P....R.r.E ###########");
    assert!(
        key_behind_its_door.contains("red key for the door at (104, 32)"),
        "{key_behind_its_door}"
    );
    let too_wide = failure("............. .P.........E. ##.........## ##XXXXXXXXX##");
    assert!(
        too_wide.contains("no way leads nearer to the exit at (184, 32) than (24, 32)"),
        "{too_wide}"
    );
}

#[test]
fn the_map_shows_the_route() {
    let program = Program::new();
    Sketch::new("............ .P........E. ############").save(program.folder());
    assert_eq!(
        program.run("check level.tmx --map plan.png").status,
        Some(0)
    );
    let plan = image::open(program.folder().join("plan.png"))
        .unwrap()
        .to_rgb8();
    assert_eq!(plan.dimensions(), (192, 48));
    assert!((40..140).any(|x| plan[(x, 26)].0 == [255; 3]));
    program
        .run("check dock mesa --map plan.png")
        .failed_with(&["one level"]);
}

#[test]
fn a_seed_gives_the_same_game_twice() {
    let hash = || {
        Program::new().run("sim arena_wreck --mode deathmatch --players 0 --bots 6 --seed 3 --ticks 600 --json").reports()[0]["hash"].clone()
    };
    assert_eq!(hash(), hash());
}
