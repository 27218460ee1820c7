use ochre_core::V2;
use ochre_level::inspect;
use ochre_testkit::{Sketch, assets, registry};
use serde_json::json;

use super::sample;
use crate::program::Program;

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

#[test]
fn check_names_whatever_would_be_drawn_or_heard_wrongly_and_the_map_that_uses_it() {
    let level = || Sketch::new("... Phg ###").with('h', "hazard");
    let png = ochre_testkit::assets()
        .read("sprites/green_soldier.png")
        .unwrap();
    let (tiles, none): (&[u8], &[u8]) = (&png[..png.len() / 2], &[]);
    for (level, (file, bytes), cause) in [
        (
            level().set("backdrop", "dunse"),
            ("unused", none),
            "backdrops/dunse.ron: no such file; the nearest is `dunes`",
        ),
        (
            level().set("music", "mien"),
            ("unused", none),
            "music/mien: no such music; the nearest is `mine`",
        ),
        (
            level().with('h', "hazard look=acdi"),
            ("unused", none),
            "sprites/acdi.ron: no such file; the nearest is `acid`",
        ),
        (
            level(),
            ("tiles.png", tiles),
            "tiles.png: the image is damaged or cut short",
        ),
        (
            level(),
            ("mine/sprites/green_soldier.png", tiles),
            "sprites/green_soldier.png: ",
        ),
        (
            level(),
            ("mine/sprites/held/rifle.ron", b"("),
            "sprites/held/rifle.ron: line 1",
        ),
        (
            level(),
            ("mine/music/dunes.wav", b"RIFF"),
            "music/dunes.wav: it is no WAV",
        ),
        (
            level().set("next", "broken"),
            ("broken.tmx", b"<map"),
            "broken.tmx: line 1",
        ),
    ] {
        let program = Program::new();
        level.save(program.folder());
        let ran = program
            .write("mine/unused", "")
            .write(file, bytes)
            .run("check level.tmx --assets mine");
        assert!(
            ran.status == Some(1) && ran.out.starts_with("level.tmx: ") && ran.out.contains(cause),
            "{cause}: {}",
            ran.out
        );
    }

    let program = Program::new();
    let ran = program
        .write("lonely.tmx", level().tmx())
        .run("check lonely.tmx");
    assert!(
        ran.out
            .starts_with("lonely.tmx: it uses tiles.png: No such file"),
        "{}",
        ran.out
    );
}

#[test]
fn an_oversized_object_is_cut_to_the_map_and_too_many_are_refused() {
    let with_huge = |class: &str, count: usize| {
        let huge = (100..100 + count).map(|id| {
            format!(
                r#"<object id="{id}" type="{class}" x="32" y="0" width="131000" height="131000"/>"#
            )
        });
        Sketch::new("... P.. ###").tmx().replace(
            "</objectgroup>",
            &(huge.collect::<String>() + "</objectgroup>"),
        )
    };
    for class in [
        "door", "block", "lift", "platform", "hazard", "pit", "pad", "trigger",
    ] {
        let program = Program::new();
        Sketch::new("P").save(program.folder());
        program
            .write("one.tmx", with_huge(class, 1))
            .write("many.tmx", with_huge(class, 5000));
        program
            .run("sim many.tmx --ticks 0")
            .failed_with(&["many.tmx", class, "too large"]);

        let level = assets()
            .find_level(program.folder().join("one.tmx").to_str().unwrap())
            .unwrap();
        let level = inspect(&assets(), registry(), &level).unwrap().level;
        assert_eq!(
            level.objects().last().unwrap().1.bounds.max,
            V2::px(48 + 256, 48 + 256)
        );
        assert_eq!(
            program
                .run("sim one.tmx --autopilot --ticks 30 --json")
                .reports()[0]["tick"],
            30
        );
    }
}
