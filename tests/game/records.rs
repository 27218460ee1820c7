//! Whose runs set records, and under which names.

use std::fs;

use ochre::Ochre;
use ochre_files::LevelRef;
use ochre_level::inspect;
use ochre_records::record_key;
use ochre_testkit::{Sketch, assets};

use crate::program::Program;

/// The names that the program's progress file has.
fn keys(program: &Program) -> Vec<String> {
    let progress: toml::Table = fs::read_to_string(program.home().join("progress.toml"))
        .unwrap_or_default()
        .parse()
        .unwrap();
    let levels = progress.get("levels").and_then(|levels| levels.as_table());
    levels
        .into_iter()
        .flat_map(|levels| levels.keys().cloned())
        .collect()
}

/// The first wave of a horde is a record, and takes only waiting for.
const FIRST_WAVE: &str = "play horde_outpost --mode horde --headless --ticks 260";

#[test]
fn a_shipped_levels_record_needs_the_shipped_rules_and_survives_other_art() {
    let shipped = |file: &str| String::from_utf8(assets().read(file).unwrap().to_vec()).unwrap();
    for (file, from, to, counts) in [
        (
            "tuning/world.ron",
            "health: 100",
            "health: 100 /* as it was */",
            true,
        ),
        ("levels/horde_outpost.tmx", "\n", "\r\n", true),
        ("sprites/player.ron", "ticks: 5", "ticks: 9", true),
        ("tuning/world.ron", "health: 100", "health: 9000", false),
        ("levels/horde_outpost.tmx", "zombie 200", "zombie 2", false),
    ] {
        let program = Program::new();
        assert!(shipped(file).contains(from), "{file}");
        program.write(&format!("mine/{file}"), shipped(file).replace(from, to));
        program.run(&format!("{FIRST_WAVE} --assets mine"));
        let [key] = &keys(&program)[..] else {
            panic!("{file} saved {:?}", keys(&program))
        };
        assert_eq!(key == "horde_outpost", counts, "{to} is saved as {key}");
    }
}

#[test]
fn the_autopilot_sets_no_record_and_leaves_no_ghost() {
    let program = Program::new();
    let ran = program.run("play dock --autopilot --headless --ticks 4000 --json");
    assert_ne!(ran.reports()[0]["level"], "dock");
    assert_eq!(keys(&program), [""; 0]);
    assert!(!program.home().join("replays/best").exists());
}

#[test]
fn changed_tuning_leaves_open_the_gates_that_were_open() {
    let program = Program::new();
    program.write(
        "home/progress.toml",
        "version = 1\n[levels.dock]\ntime = 9\n",
    );
    let tuning =
        include_str!("../../assets/tuning/world.ron").replacen("health: 100", "health: 250", 1);
    program
        .write("mine/tuning/world.ron", tuning)
        .write("up.txt", "0 0 up");
    Sketch::new(".... PG.F ####")
        .with('G', "gate level=customs")
        .with('F', "gate level=dock")
        .save(program.folder());
    let ran =
        program.run("play level.tmx --assets mine --script up.txt --headless --ticks 30 --json");
    assert_eq!(ran.reports()[0]["level"], "customs");
}

/// Both names are as the first release wrote them.
#[test]
fn a_custom_levels_record_and_best_run_keep_their_names() {
    let program = Program::new();
    program.write("room.tmx", Sketch::new("..-H PE.. ####").tmx());
    Sketch::new("P").save(program.folder());
    program.run("play room.tmx --headless --ticks 20");
    assert_eq!(keys(&program), ["room#2a881bcf7dcb31d1"]);
    assert!(
        program
            .home()
            .join("replays/best/e6f9a1c28e079cbd.json")
            .exists()
    );
}

#[test]
fn play_goes_on_while_another_game_holds_the_progress_and_it_is_saved_afterwards() {
    let program = Program::new();
    program.write("home/progress.lock", "");
    let lock = fs::File::open(program.home().join("progress.lock")).unwrap();
    lock.lock().unwrap();
    let mut game = ochre_lab::Process::start(program.command(FIRST_WAVE).arg("--json"));
    game.report("the last tick", |_| true);
    drop(lock);
    assert_eq!(game.finish(), Some(0));
    assert_eq!(keys(&program), ["horde_outpost"], "{}", game.text());
}

#[test]
fn a_game_with_a_plugin_keeps_off_the_shipped_levels_records() {
    let game = Ochre::default();
    let dock = inspect(&game.assets, &game.registry, &LevelRef::shipped("dock"))
        .unwrap()
        .level;
    assert_eq!(record_key(&dock, &game.assets, &game.registry), "dock");
    let game = game.with_plugin(|_: &mut bevy::app::App| {});
    assert!(record_key(&dock, &game.assets, &game.registry).starts_with("dock#"));
}
