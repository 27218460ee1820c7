//! Tuning files as people write them.

use ochre_testkit::{Sketch, assets};

use crate::program::Program;

fn text(file: &str) -> String {
    String::from_utf8(assets().read(file).unwrap().to_vec()).unwrap()
}

#[test]
fn a_wrong_number_is_quoted_with_what_is_wrong() {
    for (value, cause) in [
        ("8.5", "whole number"),
        ("70000", "out of range"),
        ("-3", "damage: -3"),
    ] {
        let program = Program::new();
        let weapons =
            text("tuning/weapons.ron").replacen("damage: 20", &format!("damage: {value}"), 1);
        program.write("mine/tuning/weapons.ron", weapons);
        program.run("sim dock --assets mine").failed_with(&[
            "weapons.ron",
            "line 3",
            &format!("`damage: {value}`"),
            cause,
        ]);
    }
}

#[test]
fn names_in_tuning_ignore_letter_case_and_so_do_their_sheets() {
    let program = Program::new();
    program.write(
        "mine/tuning/enemies.ron",
        text("tuning/enemies.ron")
            .replace("\"jumper\"", "\"Hopper\"")
            .replace("\"claw\"", "\"CLAW\"")
            .replace('\n', "\r"),
    );
    for end in ["ron", "png"] {
        program.write(
            &format!("mine/sprites/Hopper.{end}"),
            assets().read(&format!("sprites/jumper.{end}")).unwrap(),
        );
    }
    Sketch::new("... P.h ###")
        .with('h', "Hopper")
        .save(program.folder());
    assert_eq!(
        program.run("check level.tmx --assets mine").out,
        "level.tmx: ok\n"
    );
    assert_eq!(
        program
            .run("sim level.tmx --assets mine --ticks 1 --json")
            .reports()[0]["enemies"][0]["kind"],
        "hopper"
    );
}
