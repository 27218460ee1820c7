use serde_json::json;

use super::sample;
use crate::harness::{Program, Sketch};

fn problems(level: Sketch) -> Vec<String> {
    let program = Program::new();
    level.save(program.folder());
    let ran = program.run("check level.tmx");
    assert_eq!(ran.status, Some(1));
    ran.out.lines().map(str::to_owned).collect()
}

#[test]
fn check_counts_a_sound_level() {
    let program = Program::new();
    sample().save(program.folder());
    let expected = json!({"level": "level.tmx", "ok": true, "problems": [], "width": 16, "height": 7, "tile_layers": 1, "tiles": 26, "objects": 3});
    assert_eq!(program.run("check level.tmx --json").reports(), [expected]);
}

#[test]
fn check_names_the_file_the_object_and_its_position_for_each_problem() {
    let level = Sketch::new("#..... g.Dsxh ######")
        .with('D', "door key=red")
        .with('s', "switch")
        .with('x', "exti");
    assert_eq!(
        problems(level.with('h', "hazard damge=5").set("next", "nowhere")),
        [
            "level.tmx: switch \"s\" (object 3) at (56, 32): it has no target",
            "level.tmx: exti \"x\" (object 4) at (72, 32): the class `exti` is unknown; the nearest is `exit`",
            "level.tmx: hazard \"h\" (object 5) at (88, 32): the property `damge` is unknown; the nearest is `damage`",
            "level.tmx: it has no `start`",
            "level.tmx: green_soldier \"g\" (object 1) at (8, 32): it is in a wall",
            "level.tmx: door \"D\" (object 2) at (40, 32): the level has no `red` key for it",
            "level.tmx: `next` points nowhere: there is no level `nowhere`",
        ]
    );
}

#[test]
fn an_unknown_class_or_property_warns_and_never_stops_play() {
    let program = Program::new();
    Sketch::new("... Pxg ###")
        .with('x', "teapot")
        .with('g', "green_soldier mood=glum")
        .save(program.folder());
    let ran = program.run("sim level.tmx --ticks 9 --json");
    assert!(
        ran.reports()[0]["tick"] == 9 && ran.err.contains("teapot") && ran.err.contains("mood"),
        "{}",
        ran.err
    );
}
