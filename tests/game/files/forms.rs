use std::io::Read;

use flate2::read::{GzEncoder, ZlibEncoder};
use image::RgbImage;
use serde_json::{Value, json};

use super::{SCRIPT, gids, packed, part, sample, swap, with_data};
use crate::program::{Program, Ran};

const POINT: &str = r#"type="start" x="24" y="96"><properties></properties><point/>"#;

fn csv(gids: impl Iterator<Item = u32>) -> String {
    gids.map(|gid| gid.to_string())
        .collect::<Vec<_>>()
        .join(",")
}

fn read_all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn encodings(tmx: &str) -> Vec<(&'static str, String)> {
    let cells = gids(tmx);
    let raw: Vec<u8> = cells.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let flipped = (0..)
        .zip(&cells)
        .map(|(index, gid): (u32, _)| if *gid == 0 { 0 } else { gid | index << 29 });
    let elements: String = cells
        .iter()
        .map(|gid| format!("<tile gid=\"{gid}\"/>"))
        .collect();
    let chunk = |x, y, gids: String| {
        format!(r#"<chunk x="{x}" y="{y}" width="16" height="16">{gids}</chunk>"#)
    };
    let chunks = chunk(-16, -16, csv([0; 256].into_iter()))
        + &chunk(0, 0, csv(cells.iter().copied().chain([0; 144])));
    let infinite = swap(tmx, "<map ", "<map infinite=\"1\" ");
    vec![
        ("base64", with_data(tmx, &packed("", &raw))),
        (
            "gzip",
            with_data(
                tmx,
                &packed(
                    "gzip",
                    &read_all(GzEncoder::new(&raw[..], Default::default())),
                ),
            ),
        ),
        (
            "zlib",
            with_data(
                tmx,
                &packed(
                    "zlib",
                    &read_all(ZlibEncoder::new(&raw[..], Default::default())),
                ),
            ),
        ),
        (
            "zstd",
            with_data(
                tmx,
                &packed("zstd", &zstd::encode_all(&raw[..], 3).unwrap()),
            ),
        ),
        ("xml", with_data(tmx, &format!("<data>{elements}</data>"))),
        (
            "flipped",
            with_data(
                tmx,
                &format!("<data encoding=\"csv\">{}</data>", csv(flipped)),
            ),
        ),
        (
            "infinite",
            with_data(
                &infinite,
                &format!("<data encoding=\"csv\">{chunks}</data>"),
            ),
        ),
    ]
}

fn tilesets(tmx: &str, program: &Program) -> Vec<(&'static str, String)> {
    for (file, width, height) in [
        ("spaced.png", 56, 20),
        ("one.png", 16, 16),
        ("tiles.jpg", 48, 16),
        ("tiles.tga", 48, 16),
        ("tuiles à part/é.png", 48, 16),
    ] {
        program.write(file, "");
        RgbImage::new(width, height)
            .save(program.folder().join(file))
            .unwrap();
    }
    let embedded = part(tmx, "<tileset", "</tileset>");
    program.write(
        "tuiles à part/set.tsx",
        swap(embedded, "tiles.png", "é.png"),
    );
    let one =
        |id, class| format!(r#"<tile id="{id}" type="{class}"><image source="one.png"/></tile>"#);
    let set = |first, tiles: String| {
        format!(r#"<tileset firstgid="{first}" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
    };
    vec![
        (
            "external",
            swap(
                tmx,
                embedded,
                r#"<tileset firstgid="1" source="tuiles à part/set.tsx"/>"#,
            ),
        ),
        (
            "backslashes",
            swap(
                tmx,
                embedded,
                r#"<tileset firstgid="1" source=".\tuiles à part\set.tsx"/>"#,
            ),
        ),
        (
            "spacing",
            swap(
                &swap(tmx, "tiles.png", "spaced.png"),
                "columns=",
                r#"margin="2" spacing="2" columns="#,
            ),
        ),
        (
            "collection",
            swap(
                tmx,
                embedded,
                &set(1, one(0, "") + &one(1, "one_way") + &one(2, "ladder")),
            ),
        ),
        (
            "several",
            swap(
                tmx,
                embedded,
                &(set(1, one(0, "")) + &set(2, one(0, "one_way") + &one(1, "ladder"))),
            ),
        ),
        ("jpeg", swap(tmx, "tiles.png", "tiles.jpg")),
        ("tga", swap(tmx, "tiles.png", "tiles.tga")),
    ]
}

fn objects(tmx: &str, program: &Program) -> Vec<(&'static str, String)> {
    let facing = r#"<properties><property name="facing" value="left"/></properties>"#;
    program.write(
        "soldier.tx",
        format!(r#"<template><object type="green_soldier">{facing}<point/></object></template>"#),
    );
    let grouped = swap(
        tmx,
        "<layer ",
        r#"<group offsetx="32" offsety="-8"><layer offsetx="-32" offsety="8" "#,
    );
    let grouped = swap(
        &grouped,
        "<objectgroup ",
        r#"<objectgroup offsetx="-32" offsety="8" "#,
    );
    let cases = [
        ("solid", "Solid"),
        ("green_soldier", "Green_Soldier"),
        ("facing", "FACING"),
        ("left", "Left"),
        ("ladder", "LADDER"),
    ];
    let unset = r#"type="start" x="24" y="96"><properties><property name="slot" type="color" value=""/></properties>"#;
    vec![
        (
            "rectangle",
            swap(
                tmx,
                POINT,
                r#"type="start" x="14" y="66" width="20" height="30">"#,
            ),
        ),
        (
            "tile_object",
            swap(
                tmx,
                POINT,
                r#"type="start" gid="1" x="16" y="96" width="16" height="16">"#,
            ),
        ),
        (
            "template",
            swap(
                &swap(tmx, facing, ""),
                r#"type="green_soldier""#,
                r#"template="soldier.tx""#,
            ),
        ),
        (
            "groups",
            swap(&grouped, "</objectgroup>", "</objectgroup></group>"),
        ),
        ("class", swap(tmx, "type=", "class=")),
        (
            "letter_case",
            cases
                .iter()
                .fold(tmx.into(), |tmx, (from, to)| swap(&tmx, from, to)),
        ),
        ("unset_colour", swap(tmx, POINT, unset)),
        ("windows", format!("\u{feff}{}", tmx.replace('\n', "\r\n"))),
    ]
}

fn as_json(tmx: &str) -> String {
    let facing = json!([{"name": "facing", "type": "string", "value": "left"}]);
    let objects = json!([
        {"id": 1, "name": "D", "type": "door", "x": 208, "y": 32, "width": 16, "height": 32},
        {"id": 2, "name": "P", "type": "start", "x": 24, "y": 96, "point": true},
        {"id": 3, "name": "g", "type": "green_soldier", "x": 248, "y": 96, "properties": facing},
    ]);
    let tiles = json!([{"id": 1, "type": "one_way"}, {"id": 2, "type": "ladder"}]);
    json!({
        "type": "map", "orientation": "orthogonal", "infinite": false, "width": 16, "height": 7, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16, "tiles": tiles}],
        "layers": [
            {"type": "tilelayer", "name": "solid", "width": 16, "height": 7, "data": gids(tmx)},
            {"type": "objectgroup", "objects": objects},
        ],
    })
    .to_string()
}

fn play(program: &Program, file: &str) -> Vec<Value> {
    let ran = Ran::of(
        program
            .command("sim --script run.txt --ticks 240 --every 20 --json")
            .arg(file),
    );
    assert_eq!(ran.err, "", "{file}");
    ran.reports()
        .into_iter()
        .map(|mut report| (report["level"].take(), report).1)
        .collect()
}

#[test]
fn a_level_plays_the_same_however_it_is_saved() {
    let program = Program::new();
    sample().save(program.write("run.txt", SCRIPT).folder());
    let (tmx, expected) = (sample().tmx(), play(&program, "level.tmx"));
    assert!(
        expected
            .iter()
            .any(|report| report["players"][0]["y"] == 32.0),
        "the script should climb the ladder"
    );

    let forms = [
        encodings(&tmx),
        tilesets(&tmx, &program),
        objects(&tmx, &program),
    ]
    .concat();
    let files = forms
        .into_iter()
        .map(|(form, text)| (format!("{form} é.tmx"), text));
    for (file, text) in files.chain([("level.tmj".into(), as_json(&tmx))]) {
        assert_eq!(play(program.write(&file, text), &file), expected, "{file}");
    }
}

#[test]
fn an_infinite_map_reports_tileds_own_negative_positions() {
    let program = Program::new();
    sample().save(program.write("run.txt", SCRIPT).folder());
    let tmx = sample().tmx();
    let chunk = format!(
        r#"<data encoding="csv"><chunk x="-16" y="-32" width="16" height="7">{}</chunk></data>"#,
        csv(gids(&tmx).into_iter())
    );
    let moved = swap(
        &with_data(&tmx, &chunk),
        "<objectgroup ",
        r#"<objectgroup offsetx="-256" offsety="-512" "#,
    );
    program.write("moved.tmx", swap(&moved, "<map ", "<map infinite=\"1\" "));
    for (plain, moved) in play(&program, "level.tmx")
        .iter()
        .zip(play(&program, "moved.tmx"))
    {
        let place =
            |report: &Value| ["x", "y"].map(|axis| report["players"][0][axis].as_f64().unwrap());
        assert_eq!(
            (place(&moved), &moved["hash"]),
            (
                [place(plain)[0] - 256.0, place(plain)[1] - 512.0],
                &plain["hash"]
            )
        );
    }
}
