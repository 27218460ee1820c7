//! `--record` and `ochre replay`, as a user runs them.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

use super::YARD;

/// Its exit status, its output and its errors.
fn ochre(home: &Path, line: &str) -> (Option<i32>, String, String) {
    let words = line
        .split(' ')
        .map(|word| if word == "YARD" { YARD } else { word });
    let mut command = Command::new(env!("CARGO_BIN_EXE_ochre"));
    let output = command
        .args(words)
        .env("OCHRE_HOME", home)
        .current_dir(home)
        .output()
        .unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), out, errors)
}

#[test]
fn a_recorded_run_is_described_and_verifies_to_the_same_report() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line| ochre(folder.path(), line);
    fs::write(folder.path().join("keys"), "0 0 right fire\n50 0 left jump").unwrap();
    let (_, live, _) =
        run("sim YARD --script keys --name Zoë --seed 7 --ticks 130 --json --record a.ochre");
    assert_eq!(
        run("replay verify a.ochre --json"),
        (Some(0), live, String::new())
    );
    let info: Value = serde_json::from_str(&run("replay info a.ochre --json").1).unwrap();
    assert_eq!([&info["seed"], &info["last_tick"]], [7, 130]);
    assert_eq!([&info["players"][0], &info["levels"][0]], ["Zoë", "yard"]);

    let mut bytes = fs::read(folder.path().join("a.ochre")).unwrap();
    bytes.truncate(bytes.len() - 20);
    fs::write(folder.path().join("a.ochre"), &bytes).unwrap();
    let (status, _, errors) = run("replay verify a.ochre");
    assert_eq!(
        (status, errors.trim()),
        (
            Some(0),
            "warning: a.ochre: it is cut short after 0:02, as by a crash"
        )
    );
}

#[test]
fn a_played_match_is_recorded_unasked() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(
        ochre(home.path(), "play YARD --headless --ticks 70").0,
        Some(0)
    );
    let entries = ochre_replay::ReplayFolder::new(home.path().join("replays")).list();
    let summaries: Vec<_> = entries
        .into_iter()
        .map(|entry| entry.summary.unwrap())
        .collect();
    assert_eq!(
        (summaries.len(), summaries[0].length.0, summaries[0].flaw),
        (1, 70, None)
    );
}

#[test]
fn a_wrong_file_gets_one_line_and_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), "my notes").unwrap();
    for (line, cause) in [
        (
            "replay info notes.txt",
            "notes.txt: it is not an Ochre replay",
        ),
        (
            "replay play notes.txt",
            "notes.txt: it is not an Ochre replay",
        ),
        ("replay verify gone.ochre", "gone.ochre: "),
        (
            "sim YARD --ticks 1 --record notes.txt",
            "notes.txt: it exists and is not a replay",
        ),
        (
            "sim YARD --ticks 1 --record no/such/a.ochre",
            "no/such/a.ochre: ",
        ),
    ] {
        let (status, _, errors) = ochre(folder.path(), line);
        assert_eq!(
            (status, errors.lines().count()),
            (Some(1), 1),
            "{line}: {errors}"
        );
        assert!(errors.contains(cause), "{line}: {errors}");
        assert!(errors.matches("os error").count() <= 1, "{line}: {errors}");
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("notes.txt")).unwrap(),
        "my notes"
    );
}
