use ochre::Ochre;
use ochre_files::AssetPath;
use ochre_level::Content;
use ochre_testkit::{TestRng, registry};

use super::{packed, part, sample, swap, with_data};
use crate::program::Program;

#[test]
fn a_file_that_cannot_be_played_is_named_with_its_cause() {
    let program = Program::new();
    sample().save(program.folder());
    let tmx = sample().tmx();
    program
        .write(
            "loop.tx",
            r#"<template><object template="loop.tx"/></template>"#,
        )
        .write("text.png", "not a picture");
    let bomb = zstd::encode_all(std::io::Read::take(std::io::repeat(0), 1 << 28), 1).unwrap();
    let cases = [
        (
            swap(&tmx, "orthogonal", "isometric"),
            ["bad.tmx", "isometric"],
        ),
        (
            swap(&tmx, "orthogonal", "hexagonal"),
            ["bad.tmx", "hexagonal"],
        ),
        (
            swap(&tmx, "tiles.png", "absent.png"),
            ["absent.png", "No such file"],
        ),
        (
            swap(&tmx, "tiles.png", "text.png"),
            ["text.png", "not a PNG"],
        ),
        (
            swap(
                &tmx,
                part(&tmx, "<tileset", "</tileset>"),
                r#"<tileset firstgid="1" source="absent.tsx"/>"#,
            ),
            ["absent.tsx", "No such file"],
        ),
        (
            swap(&tmx, "csv\">0,", "csv\">"),
            ["bad.tmx", "too few cells: 111 of 112"],
        ),
        (
            swap(&tmx, "csv\">0,", "csv\">99,"),
            ["bad.tmx", "tile id 99"],
        ),
        (
            swap(&tmx, "type=\"start\"", "template=\"loop.tx\""),
            ["loop.tx", "cycle"],
        ),
        (
            with_data(&tmx, &packed("zstd", &bomb)),
            ["bad.tmx", "more than its 112 cells"],
        ),
        (
            swap(
                &tmx,
                "width=\"16\" height=\"7\"",
                "width=\"99999\" height=\"99999\"",
            ),
            ["bad.tmx", "4096"],
        ),
        (swap(&tmx, "x=\"24\"", "x=\"NaN\""), ["bad.tmx", "NaN"]),
        (
            swap(&tmx, "<layer ", &("<group>".repeat(9999) + "<layer ")),
            ["bad.tmx", "deeper than 64"],
        ),
        (
            swap(&tmx, "\"left\"", "\"sideways\""),
            ["green_soldier \"g\" (object 3) at (248, 96)", "left, right"],
        ),
        (tmx[..tmx.len() - 30].into(), ["bad.tmx", "line 1"]),
        (String::new(), ["bad.tmx", "not a Tiled file"]),
    ];
    for (text, causes) in cases {
        program
            .write("bad.tmx", text)
            .run("sim bad.tmx --ticks 1")
            .failed_with(&causes);
    }
}

#[test]
fn mangled_content_never_panics_in_loading_or_in_play() {
    let prepared = sample().with('P', "start").prepare();
    let files = [
        AssetPath::Custom("level.tmx".into()),
        AssetPath::Game("tuning/movement.ron".into()),
        AssetPath::Game("tuning/weapons.ron".into()),
    ];
    let awkward = [
        "0",
        "1",
        "-1",
        "255",
        "65535",
        "131072",
        "4294967295",
        "1e99",
        "",
    ];
    let mut app = Ochre::new(ochre_testkit::assets()).headless();
    let (mut dice, mut played) = (TestRng::new(4), 0);
    for _ in 0..600 {
        let mut bundle = prepared.content.bundle().clone();
        let file = bundle
            .files
            .get_mut(&files[dice.roll(0..3) as usize])
            .unwrap();
        let mut text = String::from_utf8(file.to_vec()).unwrap();
        for _ in 0..dice.roll(1..3) {
            let numbers: Vec<_> = text
                .match_indices(['"', ' '])
                .map(|(at, _)| at + 1)
                .filter(|at| text[*at..].starts_with(|c: char| c.is_ascii_digit()))
                .collect();
            let start = numbers[dice.roll(0..numbers.len() as i32) as usize];
            let length = text[start..].find(|c: char| !c.is_ascii_digit()).unwrap();
            text.replace_range(start..start + length, awkward[dice.roll(0..9) as usize]);
        }
        *file = text.as_bytes().into();
        let Ok(content) = Content::from_bundle(&bundle, registry()) else {
            continue;
        };
        ochre_runner::Prepared {
            content,
            ..prepared.clone()
        }
        .start(app.world_mut());
        let mut monkey = ochre_testkit::Monkey::new(played);
        (0..40).for_each(|_| {
            ochre_sim::run_tick(
                app.world_mut(),
                ochre_sim::TickInput {
                    commands: monkey.commands(),
                    ..Default::default()
                },
            )
        });
        played += 1;
    }
    assert!((100..550).contains(&played), "{played}");
}

#[test]
fn a_level_of_2048_tiles_a_side_with_20000_objects_plays() {
    let program = Program::new();
    sample().save(program.folder());
    let cells = zstd::encode_all(&vec![0; 2048 * 2048 * 4][..], 1).unwrap();
    let tmx = with_data(
        &swap(
            &sample().tmx(),
            "width=\"16\" height=\"7\"",
            "width=\"2048\" height=\"2048\"",
        ),
        &packed("zstd", &cells),
    );
    let coins: String = (10..20_007)
        .map(|id| format!(r#"<object id="{id}" type="coin" x="{id}" y="32000"/>"#))
        .collect();
    program.write(
        "huge.tmx",
        swap(&tmx, "</objectgroup>", &(coins + "</objectgroup>")),
    );
    assert_eq!(
        program.run("check huge.tmx --json").reports()[0]["objects"],
        20_000
    );
    assert_eq!(
        program.run("sim huge.tmx --ticks 5 --json").reports()[0]["tick"],
        5
    );
}
