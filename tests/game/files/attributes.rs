//! Each of Tiled's attributes that bears on play is honoured, or `check` says that it is not.

use ochre_core::{Facing, V2};
use ochre_level::{Content, Level, inspect};
use ochre_props::LiftClass;
use ochre_testkit::{Game, Sketch, assets, registry};

use super::swap;
use crate::program::Program;

/// A room with more objects, and the files beside it.
fn room(objects: &str) -> (Program, String) {
    let (files, sketch) = (
        Program::new(),
        Sketch::new("........ ........ ........ P....... ########"),
    );
    sketch.save(files.folder());
    let tmx = swap(
        &sketch.tmx(),
        "</objectgroup>",
        &format!("{objects}</objectgroup>"),
    );
    files.write("level.tmx", &tmx);
    (files, tmx)
}

fn reference(files: &Program) -> ochre_files::LevelRef {
    assets()
        .find_level(files.folder().join("level.tmx").to_str().unwrap())
        .unwrap()
}

fn read(files: &Program) -> Level {
    inspect(&assets(), registry(), &reference(files))
        .unwrap()
        .level
}

fn play(files: &Program) -> Game {
    let plan = ochre_runner::MatchPlan::solo(reference(files));
    Game::new(
        plan.prepare(&assets(), registry(), &Default::default())
            .unwrap(),
        2,
    )
}

#[test]
fn an_instances_shape_replaces_its_templates() {
    let (files, _) = room(
        r#"<object id="5" template="lift.tx" x="40" y="8"><polygon points="0,0 30,0 30,20"/></object>"#,
    );
    files.write(
        "lift.tx",
        r#"<template><object type="lift"><polyline points="0,0 0,9"/></object></template>"#,
    );
    let level = read(&files);
    let lift = level
        .objects()
        .find_map(|(_, object)| object.get::<LiftClass>())
        .unwrap();
    assert_eq!(
        Vec::from_iter(lift.route.stops.iter().map(|(at, _)| *at)),
        [V2::px(0, 0), V2::px(30, 0), V2::px(30, 20)]
    );
}

#[test]
fn an_ellipse_and_a_turned_rectangle_are_their_own_shapes() {
    let (files, _) = room(
        r#"<object id="5" type="pit" x="40" y="0" width="40" height="40"><ellipse/></object>
           <object id="6" type="hazard" x="100" y="0" width="28" height="28" rotation="45"/>"#,
    );
    let level = read(&files);
    let touches = |x, y| {
        let dot = ochre_core::Aabb::standing(V2::px(x, y), V2::px(2, 2));
        level.objects().any(|(_, object)| object.overlaps(dot))
    };
    assert_eq!(
        [
            touches(60, 3),
            touches(43, 4),
            touches(100, 36),
            touches(116, 5)
        ],
        [true, false, true, false]
    );
}

#[test]
fn flipping_an_enemys_icon_turns_it_unless_it_has_a_facing_of_its_own() {
    let template = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/templates/turret.tx");
    let own = r#"<properties><property name="facing" value="right"/></properties>"#;
    for (attributes, inner, facing) in [
        ("", "", Facing::Left),
        (r#"gid="1""#, "", Facing::Right),
        (r#"gid="2147483649""#, "", Facing::Left),
        ("", own, Facing::Right),
    ] {
        let (files, _) = room(&format!(
            r#"<object id="5" template="{template}" {attributes} x="100" y="64">{inner}</object>"#
        ));
        assert_eq!(
            play(&files).marked(ochre_scene::Marks::ENEMY)[0].facing,
            facing,
            "{attributes} {inner}"
        );
    }
}

#[test]
fn a_projects_classes_give_their_defaults_to_guests_too() {
    let (files, _) = room(
        r#"<object id="5" type="block" x="40" y="0" width="16" height="16"/>
           <object id="6" type="block" x="80" y="0" width="16" height="16"><properties><property name="health" value="3"/></properties></object>"#,
    );
    let healths = || {
        Vec::from_iter(
            play(&files).scene().things[1..]
                .iter()
                .map(|thing| thing.health),
        )
    };
    files.write("my.tiled-project", r#"{"commands": [{"command": "/home/alice/ochre"}], "propertyTypes": [
        {"name": "Block", "type": "class", "members": [{"name": "health", "type": "int", "value": 9}]}]}"#);
    assert_eq!(healths(), [9, 3]);
    let content = Content::load(&assets(), registry(), &reference(&files), &[]).unwrap();
    assert_eq!(
        Content::from_bundle(content.bundle(), registry())
            .unwrap()
            .hash(),
        content.hash()
    );
    assert!(
        content
            .bundle()
            .files
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains("alice"))
    );

    files.write("my.tiled-project", r#"{"objectTypesFile": "types.xml"}"#);
    files.write("types.xml", r#"<objecttypes><objecttype name="block"><property name="health" type="int" default="8"/></objecttype></objecttypes>"#);
    assert_eq!(healths(), [8, 3]);
}

#[test]
fn check_names_what_tiled_shows_and_the_game_does_not() {
    let problems = |files: &Program| {
        Vec::from_iter(read(files).problems.iter().map(ToString::to_string)).join("\n")
    };
    for (object, note) in [
        (
            r#"type="door" x="40" y="0"><polygon points="0,0 9,0 9,9"/>"#,
            "upright box",
        ),
        (
            r#"type="door" x="40" y="0" width="9" height="30" rotation="30">"#,
            "upright box",
        ),
        (
            r#"type="coin" x="40" y="30" rotation="90">"#,
            "stands upright",
        ),
        (r#"type="coin" x="40" y="30" visible="0">"#, "hidden"),
        (
            r#"x="40" y="30"><text>Hello</text>"#,
            "its text is not drawn",
        ),
        (
            r#"type="door" x="40" y="30"><properties><property name="needs" value="2"/></properties>"#,
            "needs 2 sources",
        ),
    ] {
        let found = problems(&room(&format!(r#"<object id="5" {object}</object>"#)).0);
        assert!(
            found.contains(note) && found.lines().count() == 1,
            "{object}: {found}"
        );
    }
    let ramp = r#"><objectgroup><object><polygon points="0,16 16,16 16,0"/></object></objectgroup></tile>"#;
    for (from, to, note) in [
        ("<layer ", r#"<layer mode="multiply" "#.into(), "blend mode"),
        (
            "<layer ",
            r#"<layer parallaxx="0.5" "#.into(),
            "its walls do not",
        ),
        (
            "<tile id=\"1\" type=\"one_way\"/>",
            format!(r#"<tile id="0" type="one_way"{ramp}"#),
            "does not slope",
        ),
        (
            "<tile id=\"2\" type=\"ladder\"/>",
            format!(r#"<tile id="0" type="ladder"{ramp}"#),
            "shapes are not used",
        ),
    ] {
        let (files, tmx) = room("");
        let found = problems(files.write("level.tmx", swap(&tmx, from, &to)));
        assert!(
            found.contains(note) && found.lines().count() == 1,
            "{to}: {found}"
        );
    }
}

#[test]
fn a_collision_shape_is_flipped_as_its_picture_is_in_xml_and_in_json() {
    let (files, _) = room("");
    let cells = Vec::from_iter((0..8_u32).map(|flips| (1 | flips << 29).to_string())).join(",");
    let xml = format!(
        r#"<map width="8" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="0"><objectgroup><object x="0" y="0" width="8" height="2"/></objectgroup></tile></tileset>
        <layer name="solid" width="8" height="1"><data encoding="csv">{cells}</data></layer></map>"#
    );
    let json = format!(
        r#"{{"width": 8, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [{{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "tiles.png",
        "tiles": [{{"id": 0, "objectgroup": {{"objects": [{{"x": 0, "y": 0, "width": 8, "height": 2}}]}}}}]}}],
        "layers": [{{"type": "tilelayer", "name": "solid", "width": 8, "height": 1, "data": [{cells}]}}]}}"#
    );
    for text in [xml, json] {
        let level = read(files.write("level.tmx", text));
        for (flips, x, y) in (0..8 * 256).map(|at| (at / 256, at % 16, at / 16 % 16)) {
            let [u, v] =
                [(x, 4), (y, 2)].map(|(at, bit)| if flips & bit == 0 { at } else { 15 - at });
            let (u, v) = if flips & 1 == 0 { (u, v) } else { (v, u) };
            assert_eq!(
                level.map.terrain.is_wall_at(V2::px(flips * 16 + x, y)),
                u < 8 && v < 2,
                "{flips:03b} at {x},{y}"
            );
        }
    }
}
