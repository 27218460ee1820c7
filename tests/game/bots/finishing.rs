//! Getting to the exit, or saying why not.

use std::collections::{BTreeSet, VecDeque};

use ochre_bots::Technique;
use ochre_core::{Command, LevelPhase, MAX_PLAYERS, Ticks};
use ochre_records::Records;
use ochre_runner::{MatchPlan, Pilot, collect_commands};
use ochre_scene::BotDiagram;
use ochre_sim::{Now, TickInput, run_tick};

use super::{
    generated::{FAMILIES, attempt, generate},
    with_pilots,
};
use crate::harness::{Program, Sketch, assets};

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
fn a_bot_finishes_generated_levels() {
    for (family, seed) in FAMILIES
        .into_iter()
        .flat_map(|family| (0..3).map(move |seed| (family, seed)))
    {
        let attempt = attempt(&generate(family, seed), &assets(), Technique::default());
        assert_eq!(
            attempt.failure(Default::default()),
            None,
            "{family:?} {seed}"
        );
    }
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

#[test]
fn a_bot_allows_for_input_delay() {
    for level in ["dock", "hopper", "salvage", "crevasse"] {
        let plan = MatchPlan {
            autopilot: true,
            ..MatchPlan::solo(assets().find_level(level).unwrap())
        };
        let mut app = ochre::headless(assets());
        let world = app.world_mut();
        plan.prepare(&assets(), &Records::default())
            .unwrap()
            .start(world);
        let mut on_their_way = VecDeque::from([[Command::NEUTRAL; MAX_PLAYERS]; 6]);
        let finished = (0..20_000).any(|_| {
            let due = world.resource::<Now>().0 + Ticks(6);
            on_their_way.push_back(collect_commands(world, due).commands);
            run_tick(
                world,
                TickInput {
                    commands: on_their_way.pop_front().unwrap(),
                    ..Default::default()
                },
            );
            **world.resource::<bevy::prelude::State<LevelPhase>>() != LevelPhase::Playing
        });
        assert!(finished, "{level}");
    }
}

#[test]
fn a_bot_takes_over_a_seat_in_mid_jump_and_is_ready_at_once() {
    let level = Sketch::new(
        "................ ................ ................ .P............E. #######...###### #######XXX######",
    );
    let mut game = with_pilots(level, &[Pilot::Person]);
    game.run(10).hold(0, "right jump").run(10).hold(0, "");
    game.app
        .world_mut()
        .resource_mut::<ochre_runner::LocalSeats>()
        .0[0]
        .1 = Pilot::Autopilot;
    game.until_phase(600, LevelPhase::Stats);
    game.until_phase(4, LevelPhase::Leaving);
}

#[test]
fn the_diagram_shows_every_part_of_a_bots_thinking() {
    let level = Sketch::new(
        "................ ................ ................ .P............E. ################",
    );
    let mut game = with_pilots(level, &[Pilot::Autopilot]);
    game.app.world_mut().resource_mut::<BotDiagram>().shown = true;
    let lines = &game.run(30).app.world().resource::<BotDiagram>().lines;
    let strokes: BTreeSet<_> = lines.iter().map(|(stroke, _)| stroke).collect();
    assert_eq!(strokes.len(), 8, "{strokes:?}");
}

#[test]
fn a_bot_takes_the_far_key_before_it_drops_to_the_near_one() {
    let rows = "....................
                ...P...............r
                #.##################
                #.......U.R........#
                #.......U.R........#
                #.......U.R........#
                #.u.....U.R......E.#
                ####################";
    let level = Sketch::new(rows)
        .with('r', "key color=red")
        .with('R', "door key=red");
    let level = level.with('u', "key color=blue").with('U', "door key=blue");
    with_pilots(level, &[Pilot::Autopilot]).until_phase(900, LevelPhase::SeekExit);
}
