//! That progress is saved, and survives crashes, damage and a second copy of the game.

use std::{collections::BTreeSet, fs, process::Stdio, thread, time::Duration};

use ochre_testkit::{Sketch, TestRng};

use crate::program::{Program, Ran};

/// Writes levels `{prefix}0` onwards. Each is finished at once and leads to the next.
fn chain(program: &Program, prefix: &str, length: usize) -> String {
    Sketch::new("P").save(program.folder());
    for index in 0..length {
        let level = Sketch::new("... PE. ###");
        let level = if index + 1 < length {
            level.set("next", &format!("{prefix}{}", index + 1))
        } else {
            level
        };
        program.write(&format!("{prefix}{index}.tmx"), level.tmx());
    }
    let presses: String = (0..length * 40)
        .map(|press| format!("{} 0 jump\n{} 0\n", press * 4, press * 4 + 2))
        .collect();
    program.write("ready.txt", presses);
    format!("play {prefix}0.tmx --headless --script ready.txt --ticks 1000000")
}

/// The levels that a progress file has times for.
fn finished(program: &Program, file: &str) -> BTreeSet<String> {
    let Ok(text) = fs::read_to_string(program.home().join(file)) else {
        return BTreeSet::new();
    };
    let progress: toml::Table = text.parse().unwrap();
    assert_eq!(progress["version"].as_integer(), Some(1));
    let levels = progress["levels"]
        .as_table()
        .unwrap()
        .iter()
        .filter(|(_, record)| record.get("time").is_some());
    levels
        .map(|(key, _)| key.split('#').next().unwrap().to_owned())
        .collect()
}

fn names(prefix: &str, count: usize) -> BTreeSet<String> {
    (0..count).map(|index| format!("{prefix}{index}")).collect()
}

#[test]
fn progress_opens_gates_after_a_restart() {
    let program = Program::new();
    let play = chain(&program, "a", 2);
    program.write(
        "hub.tmx",
        Sketch::new("...... PG...F ######")
            .with('G', "gate level=a1")
            .with('F', "gate level=a0")
            .tmx(),
    );
    program.write("enter.txt", "0 0 up");
    let after_up = || {
        program
            .run("play hub.tmx --headless --script enter.txt --ticks 30 --json")
            .reports()[0]["level"]
            .clone()
    };
    assert_eq!(after_up(), "hub");
    program.run(&play.replace("1000000", "50"));
    assert_eq!(
        (finished(&program, "progress.toml"), after_up()),
        (names("a", 1), "a1".into())
    );
}

#[test]
fn killing_the_game_at_200_random_moments_leaves_the_old_or_the_new_progress() {
    const LEVELS: usize = 40;
    let program = Program::new();
    let play = chain(&program, "a", LEVELS);
    let (file, draft) = (
        program.home().join("progress.toml"),
        program.home().join("progress.new"),
    );
    let old = "version = 1\n[levels.old]\ntime = 9\n";
    let (mut dice, mut outcomes) = (TestRng::new(3), BTreeSet::new());
    for _ in 0..200 {
        program.write("home/progress.toml", old);
        fs::remove_file(&draft).ok();
        let mut game = program
            .command(&play)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        // Wait for a save to begin, so that the kill lands in it or soon after.
        while !draft.exists() && fs::read_to_string(&file).is_ok_and(|text| text == old) {
            assert_eq!(game.try_wait().unwrap(), None);
            thread::sleep(Duration::from_micros(100));
        }
        let delay = if dice.one_in(2) {
            dice.roll(0..500)
        } else {
            dice.roll(0..8000)
        };
        thread::sleep(Duration::from_micros(delay as u64));
        game.kill().and(game.wait()).unwrap();

        let mut saved = finished(&program, "progress.toml");
        assert!(saved.remove("old"));
        assert_eq!(saved, names("a", saved.len()));
        outcomes.insert((saved.len(), draft.exists()));
    }
    println!("levels saved, and whether a save was under way: {outcomes:?}");
    assert!(outcomes.len() > 1);
}

#[test]
fn two_running_games_keep_each_others_results() {
    let program = Program::new();
    let games = ["a", "b"]
        .map(|prefix| chain(&program, prefix, 25))
        .map(|play| {
            program
                .command(&play)
                .stdout(Stdio::null())
                .spawn()
                .unwrap()
        });
    assert!(
        games
            .into_iter()
            .all(|mut game| game.wait().unwrap().success())
    );
    assert_eq!(
        finished(&program, "progress.toml"),
        &names("a", 25) | &names("b", 25)
    );
}

#[test]
fn a_damaged_or_newer_file_is_kept_and_reported_and_new_progress_is_saved_beside_it() {
    for (contents, cause) in [
        ("version = 1\n[levels.dock\n", "is damaged"),
        ("version = 2\nshape = 'new'\n", "newer Ochre"),
    ] {
        let program = Program::new();
        let ran = program
            .write("home/progress.toml", contents)
            .run(&chain(&program, "a", 1));
        assert!(
            ran.status == Some(0) && ran.err.contains("progress.toml") && ran.err.contains(cause),
            "{}",
            ran.err
        );
        assert_eq!(
            fs::read_to_string(program.home().join("progress.toml")).unwrap(),
            contents
        );
        assert_eq!(finished(&program, "progress.2.toml"), names("a", 1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_and_play_goes_on() {
    let program = Program::new();
    let play = chain(&program, "a", 2);
    program.write(
        "home/progress.toml",
        "version = 1\n[levels.old]\ntime = 9\n",
    );
    std::os::unix::fs::symlink("/dev/full", program.home().join("progress.new")).unwrap();
    let ran = Ran::of(program.command(&play).arg("--json"));
    assert!(
        ran.reports()[0]["level"] == "a1" && ran.err.contains("No space left"),
        "{}",
        ran.err
    );
    assert_eq!(
        finished(&program, "progress.toml"),
        ["old".to_owned()].into()
    );
}
