//! The Tiled project that `ochre new-level` writes.

use std::{
    collections::BTreeSet,
    fs,
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::tempdir;

fn ochre(home: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ochre"));
    // Without this, a run under cargo would read the checkout instead of the built-in assets.
    command
        .env_remove("CARGO_MANIFEST_DIR")
        .env("OCHRE_HOME", home)
        .current_dir(home);
    command.args(arguments).output().unwrap()
}

fn succeeds(home: &Path, arguments: &[&str]) -> String {
    let output = ochre(home, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_new_map_has_no_problems_and_can_be_finished() {
    let home = tempdir().unwrap();
    succeeds(home.path(), &["new-level", "mes niveaux/é"]);
    succeeds(home.path(), &["check", "mes niveaux/é/level.tmx"]);

    let script = "0 0 right fire\n60 0 right jump\n90 0 right fire\n280 0 right use\n";
    fs::write(home.path().join("script"), script).unwrap();
    let report = succeeds(
        home.path(),
        &[
            "sim",
            "mes niveaux/é/level.tmx",
            "--script=script",
            "--ticks=600",
            "--json",
        ],
    );
    assert_eq!(
        serde_json::from_str::<Value>(&report).unwrap()["phase"],
        "stats"
    );
}

#[test]
fn the_projects_command_plays_the_map_with_this_program() {
    let home = tempdir().unwrap();
    succeeds(home.path(), &["new-level"]);
    let project = fs::read(home.path().join("levels/levels.tiled-project")).unwrap();
    let play = &serde_json::from_slice::<Value>(&project).unwrap()["commands"][0];
    assert_eq!(play["arguments"], "play %mapfile");
    assert_eq!(
        fs::canonicalize(play["command"].as_str().unwrap()).unwrap(),
        fs::canonicalize(env!("CARGO_BIN_EXE_ochre")).unwrap()
    );
}

#[test]
fn a_file_in_the_way_is_named_and_nothing_is_written() {
    let home = tempdir().unwrap();
    let mine = home.path().join("tilesets/lab.png");
    fs::create_dir(home.path().join("tilesets")).unwrap();
    fs::write(&mine, "my own").unwrap();

    let output = ochre(home.path(), &["new-level", "."]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("lab.png"));
    assert_eq!(fs::read_to_string(mine).unwrap(), "my own");
    assert!(!home.path().join("level.tmx").exists());
}

#[test]
fn every_class_in_the_reference_has_a_template_that_loads() {
    let reference = include_str!("../../docs/levels.md");
    let (_, table) = reference.split_once("| Class | Properties |").unwrap();
    let rows = table.lines().skip(2).take_while(|row| row.starts_with('|'));
    let cells = rows.filter_map(|row| row.split('|').nth(1));
    let classes: BTreeSet<_> = cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .collect();
    assert!(classes.contains("start") && classes.contains("warden"));

    let home = tempdir().unwrap();
    succeeds(home.path(), &["new-level", "."]);
    let objects = (100..).zip(&classes).map(|(id, class)| {
        format!(r#"<object id="{id}" template="templates/{class}.tx" x="200" y="150"/>"#)
    });
    let map = home.path().join("level.tmx");
    let end = objects.collect::<String>() + "</objectgroup>";
    fs::write(
        &map,
        fs::read_to_string(&map)
            .unwrap()
            .replace("</objectgroup>", &end),
    )
    .unwrap();

    let verdict: Value =
        serde_json::from_slice(&ochre(home.path(), &["check", "level.tmx", "--json"]).stdout)
            .unwrap();
    // Only its author can say what a switch or a relay turns on.
    let problems = verdict["problems"].as_array().unwrap().iter();
    let classes = problems.map(|problem| {
        let problem = problem.as_str().unwrap().strip_suffix("it has no target");
        problem.and_then(|problem| problem.split(' ').nth(1))
    });
    assert!(
        classes.eq(["counter", "delay", "switch", "toggle"].map(Some)),
        "{verdict}"
    );
}
