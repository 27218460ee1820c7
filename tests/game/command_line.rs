//! The commands and reports that `docs/command-line.md` promises.

use ochre_testkit::Sketch;
use serde_json::{Value, json};

use crate::program::Program;

fn with_level() -> Program {
    let program = Program::new();
    let level = Sketch::new("......... P..E...#g #########")
        .set("next", "second")
        .beside("second", Sketch::new("... P.E ###"));
    level.save(program.folder());
    program.write(
        "run.txt",
        "# tick slot held\n0 0 right\n200 0 right jump\n230 0 right\n400 0 jump\n",
    );
    program
}

fn column(reports: &[Value], name: &str) -> Value {
    reports.iter().map(|report| report[name].clone()).collect()
}

#[test]
fn a_report_has_every_promised_field() {
    let mut report = with_level()
        .run("sim level.tmx --ticks 5 --name Zoë --json")
        .reports()
        .remove(0);
    let (hash, sections) = (report["hash"].take(), report["sections"].take());
    assert!(
        [&hash, &sections["players"], &sections["enemies"]]
            .iter()
            .all(|hash| hash.as_str().unwrap().len() == 16)
    );
    let expected = json!({
        "tick": 5, "level": "level", "phase": "playing", "hash": null, "sections": null,
        "players": [{"slot": 0, "name": "Zoë", "x": 8.0, "y": 32.0, "w": 10.0, "h": 22.0, "eye": [8.0, 14.0],
                     "health": 100, "frags": 0, "deaths": 0, "ready": false, "away": false}],
        "enemies": [{"name": "g", "kind": "green_soldier", "x": 136.0, "y": 32.0, "w": 10.0, "h": 22.0,
                     "eye": [136.0, 14.0], "health": 100, "los": [0]}],
        "shots": 0, "leader": 0, "winner": null,
    });
    assert_eq!(report, expected);
}

#[test]
fn sim_ends_with_the_level_or_goes_on_through_the_campaign() {
    let program = with_level();
    let one = program
        .run("sim level.tmx --script run.txt --json --every 100")
        .reports();
    assert_eq!(column(&one, "tick"), json!([0, 100, 200, 220]));
    assert_eq!(
        column(&one, "phase"),
        json!(["playing", "seek_exit", "stats", "leaving"])
    );
    let all = program
        .run("sim level.tmx --script run.txt --json --campaign")
        .reports();
    assert_eq!(
        (&all[0]["level"], &all[0]["tick"]),
        (&json!("second"), &json!(420))
    );
}

#[test]
fn sim_the_sync_test_and_headless_play_give_the_same_reports() {
    let program = with_level();
    let run = |command| {
        program.run(&format!("{command} level.tmx --script run.txt --json --every 7 --ticks 300 --players 2 --seed 5")).reports()
    };
    let plain = run("sim --campaign");
    assert_eq!(plain.len(), 44);
    assert_eq!(run("sim --campaign --synctest 7"), plain);
    assert_eq!(run("play --headless"), plain);
}

#[test]
fn the_seed_changes_the_match() {
    let hash = |seed| {
        Program::new()
            .run(&format!("sim dock --ticks 9 --json --seed {seed}"))
            .reports()[0]["sections"]["enemies"]
            .clone()
    };
    assert!(hash(1) == hash(1) && hash(1) != hash(2));
}

#[test]
fn a_script_reads_the_same_however_it_was_typed() {
    let program = with_level();
    program.write("clean.txt", "0 0 right\n9 0 fire aim=10\n");
    program.write(
        "typed.txt",
        "\u{feff}9\t0  FIRE Aim=10.0  # a little up\r\n\r\n 0 0 Right \r\n",
    );
    let run = |script| {
        program
            .run(&format!(
                "sim level.tmx --script {script}.txt --ticks 12 --json"
            ))
            .reports()
    };
    program.write("mac.txt", "# tick slot held\r0 0 right\r9 0 fire aim=10\r");
    assert_eq!(run("typed"), run("clean"));
    assert_eq!(run("mac"), run("clean"));
    assert_eq!(run("clean")[0]["shots"], 1);
}

#[test]
fn a_failure_is_one_line_that_names_its_cause() {
    let program = with_level();
    program.write("bad.txt", "0 0 right\n5 0 jmup\n");
    program
        .run("sim level.tmx --script bad.txt")
        .failed_with(&["bad.txt", "line 2", "jmup"]);
    program
        .run("sim level.tmx --script absent.txt")
        .failed_with(&["absent.txt", "No such file"]);
    program
        .run("play absent.tmx")
        .failed_with(&["absent.tmx", "No such file"]);
    program.run("sim dokc").failed_with(&["dokc", "`dock`"]);
    program
        .run("sim dock --assets absent")
        .failed_with(&["absent"]);
    program
        .run("sim dock --players 4 --bots 29")
        .failed_with(&["32"]);
    program.write("mine/tuning/world.ron", "(\nhealth: lots,\n)");
    program
        .run("sim dock --assets mine")
        .failed_with(&["world.ron", "line 2"]);
}

#[test]
fn wrong_usage_has_status_two() {
    for line in ["sim dock --mode golf", "sim dock --every 0", "fly"] {
        assert_eq!(Program::new().run(line).status, Some(2), "{line}");
    }
}

#[test]
fn tuning_is_data() {
    let program = with_level();
    let world =
        include_str!("../../assets/tuning/world.ron").replacen("health: 100", "health: 250", 1);
    program.write("mine/tuning/world.ron", world);
    assert_eq!(
        program
            .run("sim level.tmx --assets mine --ticks 1 --json")
            .reports()[0]["players"][0]["health"],
        250
    );
}

#[test]
fn every_command_has_examples_and_completes_in_a_shell() {
    let program = Program::new();
    let commands = "play,host,join,signal,sim,screenshot,check,new-level,completions,replay,replay play,replay info,replay verify,replay export";
    let script = program.run("completions bash").out;
    for command in commands.split(',') {
        let help = program.run(&format!("{command} --help")).out;
        let examples = help.split_once("Example").map(|(_, examples)| examples);
        assert!(
            examples.is_some_and(|it| it.contains(&format!("ochre {command}"))),
            "{help}"
        );
        assert!(
            script.contains(command.rsplit(' ').next().unwrap()),
            "{command}"
        );
    }
    assert_eq!(
        program.run("--version").out,
        format!("ochre {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn the_name_in_the_settings_is_used_unless_another_is_given() {
    let program = with_level();
    program.write("home/settings.toml", "[game]\nname = 'Ada'");
    let name = |options| {
        program
            .run(&format!(
                "play level.tmx --headless --ticks 1 --json {options}"
            ))
            .reports()[0]["players"][0]["name"]
            .clone()
    };
    assert_eq!([name(""), name("--name Bo")], ["Ada", "Bo"]);
}

#[test]
fn without_a_mode_a_level_is_played_as_it_is_made_but_simulated_in_co_op() {
    let program = Program::new();
    Sketch::new("... P.N ###")
        .with('N', "nest")
        .save(program.folder());
    let has_waves = |line: &str| {
        program
            .run(&format!("{line} level.tmx --headless --ticks 1 --json"))
            .reports()[0]["wave"]
            == 1
    };
    assert_eq!(
        ["play", "play --mode coop", "sim"].map(has_waves),
        [true, false, false]
    );
}
