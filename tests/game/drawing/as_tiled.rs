//! The game's picture of a map beside that of `tmxrasterizer`, which draws as Tiled does.

use std::{fs, path::Path, process::Command, sync::Arc};

use image::{Rgba, RgbaImage};
use ochre_core::Tick;
use ochre_scene::{Scene, Simulated};

use super::{
    map_in,
    pictures::{layer, show},
};

const TILESETS: &str = r##"
    <tileset firstgid="1" name="grid" tilewidth="16" tileheight="16" tilecount="4" columns="4">
      <image source="grid.png" width="64" height="16"/>
      <tile id="3"><animation><frame tileid="0" duration="400"/><frame tileid="2" duration="300"/></animation></tile></tileset>
    <tileset firstgid="11" name="tall" tilewidth="24" tileheight="40" tilecount="1" columns="0">
      <tileoffset x="3" y="-5"/><tile id="0"><image source="tall.png" width="24" height="40"/></tile></tileset>
    <tileset firstgid="21" name="keyed" tilewidth="16" tileheight="16" tilecount="4" columns="4" objectalignment="center">
      <image source="grid.png" trans="ff0000" width="64" height="16"/></tileset>"##;

/// Draws `body` both ways after `milliseconds`. Gives the share of the pixels that Tiled paints which
/// differ by more than `tolerance` in any channel.
fn disagreement(attributes: &str, body: &str, milliseconds: u32, tolerance: u8) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let (ours, theirs) = (
        game_picture(folder.path(), attributes, body, milliseconds),
        folder.path().join("tiled.png"),
    );
    let status = Command::new("tmxrasterizer")
        .env("QT_QPA_PLATFORM", "offscreen")
        .args([
            "--no-smoothing",
            "--advance-animations",
            &milliseconds.to_string(),
        ])
        .args([&folder.path().join("level.tmx"), &theirs])
        .output()
        .expect("Tiled is installed")
        .status;
    assert!(status.success());
    let theirs = image::open(theirs).unwrap().into_rgba8();
    let (mut painted, mut different) = (0, 0);
    for (x, y, pixel) in ours.enumerate_pixels() {
        let Rgba([red, green, blue, alpha]) = *theirs.get_pixel(x, y);
        let on_black =
            [red, green, blue].map(|channel| (u32::from(channel) * u32::from(alpha) / 255) as u8);
        painted += u32::from(alpha > 0);
        different += u32::from(
            on_black
                .iter()
                .zip(pixel.0)
                .any(|(theirs, ours)| theirs.abs_diff(ours) > tolerance),
        );
    }
    assert!(painted > 200, "Tiled drew next to nothing of {body}");
    f64::from(different) / f64::from(painted)
}

/// On black.
fn game_picture(folder: &Path, attributes: &str, body: &str, milliseconds: u32) -> RgbaImage {
    let colours = [
        [255, 0, 0],
        [40, 220, 90],
        [60, 90, 255],
        [250, 240, 200],
        [200, 60, 220],
    ];
    let patches = |x: u32, y: u32| {
        let [red, green, blue] = colours[(x / 8 + 3 * (y / 8) + x / 24) as usize % colours.len()];
        Rgba([red, green, blue, 255])
    };
    RgbaImage::from_fn(64, 16, patches)
        .save(folder.join("grid.png"))
        .unwrap();
    RgbaImage::from_fn(24, 40, patches)
        .save(folder.join("tall.png"))
        .unwrap();
    map_in(folder, [20, 12], &format!("{TILESETS}{body}"));
    let file = folder.join("level.tmx");
    let tmx = fs::read_to_string(&file).unwrap();
    fs::write(
        &file,
        tmx.replace(
            "<map ",
            &format!(r##"<map backgroundcolor="#000000" {attributes} "##),
        ),
    )
    .unwrap();
    let (assets, registry) = (ochre_testkit::assets(), ochre_testkit::registry());
    let level = assets.find_level(file.to_str().unwrap()).unwrap();
    let map = ochre_level::inspect(&assets, registry, &level)
        .unwrap()
        .level
        .map;
    let mut screen = show(folder, map.clone(), Vec::new());
    let scene = Scene {
        tick: Tick(milliseconds * 60 / 1000),
        ..Scene::empty(map)
    };
    screen
        .app
        .world_mut()
        .write_message(Simulated(Arc::new(scene)));
    screen.settle();
    screen.picture().unwrap()
}

fn objects(attributes: &str, objects: &[&str]) -> String {
    let objects = String::from_iter(objects.iter().map(|object| format!("<object {object}/>")));
    format!("<objectgroup {attributes}>{objects}</objectgroup>")
}

#[cfg(target_os = "linux")]
#[test]
fn each_look_agrees_with_tiled() {
    let flipped = Vec::from_iter((0..8).flat_map(|flips| {
        [
            (1 + 2 * flips as usize, 1, 2 | flips << 29),
            (
                1 + 2 * flips as usize,
                4 + flips as usize % 2 * 4,
                11 | flips << 29,
            ),
        ]
    }));
    let crowded = layer(
        "a",
        "",
        &[
            (3, 4, 11),
            (4, 4, 11),
            (3, 5, 11),
            (4, 3, 2),
            (5, 4, 3),
            (4, 5, 4),
        ],
    );
    let row = layer("a", "", &[(1, 1, 1), (2, 1, 2), (3, 1, 4), (5, 1, 21)]);
    let styled = |style: &str| row.replace("<layer ", &format!("<layer {style} "));
    let stacked = [
        r#"gid="11" x="50" y="90" width="24" height="40""#,
        r#"gid="11" x="60" y="80" width="24" height="40""#,
        r#"gid="2" x="90" y="80" visible="0""#,
    ];
    let turned = |degrees| {
        format!(
            r#"gid="11" x="{}" y="90" width="48" height="80" rotation="{degrees}""#,
            80 + degrees / 2
        )
    };
    let image = |attributes: &str| {
        format!(
            r#"<imagelayer {attributes}><image source="tall.png" width="24" height="40"/></imagelayer>"#
        )
    };
    // Each name, the map's attributes, its layers, and the time.
    let exact = [
        (
            "flips and offsets",
            "",
            layer("a", "", &flipped)
                + &objects(
                    "",
                    &[
                        r#"gid="2147483659" x="250" y="190" width="48" height="40""#,
                        r#"gid="22" x="30" y="170" width="32" height="32""#,
                        r#"gid="4" x="99" y="180""#,
                    ],
                ),
            0,
        ),
        (
            "animation",
            "",
            row.clone() + &objects("", &[r#"gid="4" x="99" y="180""#]),
            500,
        ),
        ("animation, round again", "", row.clone(), 900),
        ("right-down", "", crowded.clone(), 0),
        ("left-up", r#"renderorder="left-up""#, crowded, 0),
        ("top-down and hidden", "", objects("", &stacked), 0),
        ("by index", "", objects(r#"draworder="index""#, &stacked), 0),
        (
            "quarter turns",
            "",
            objects("", &[&turned(90), &turned(180), &turned(270)]),
            0,
        ),
        (
            "repeats",
            "",
            image(r#"repeatx="1""#) + &image(r#"repeaty="1""#),
            0,
        ),
        (
            "tint",
            "",
            format!(
                r##"<group tintcolor="#ffc080">{}</group>{}"##,
                styled(r##"tintcolor="#80ff80""##),
                objects(r##"tintcolor="#ff8000""##, &stacked)
            ),
            0,
        ),
    ];
    let mut found = Vec::from_iter(exact.map(|(name, attributes, body, time)| {
        (name, disagreement(attributes, &body, time, 8), 0.0)
    }));
    // The two round the edges of a turned picture differently.
    found.push((
        "any angle",
        disagreement("", &objects("", &[&turned(30)]), 0, 8),
        0.1,
    ));
    found.push((
        "opacity",
        disagreement("", &styled(r#"opacity="0.5""#), 0, 8),
        0.0,
    ));
    assert!(
        found.iter().all(|(_, share, allowed)| share <= allowed),
        "{found:#?}"
    );
}

/// Tiled 1.8 knows neither of these, and its rasterizer has no view.
#[test]
fn render_size_and_the_parallax_origin_are_as_tileds_manual_gives_them() {
    let folder = tempfile::tempdir().unwrap();
    let painted = |attributes: &str, body: &str| {
        let picture = game_picture(folder.path(), attributes, body, 0);
        let pixels = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0[..3] != [0; 3]);
        pixels.fold(
            [u32::MAX, u32::MAX, 0, 0],
            |[left, top, right, bottom], (x, y, _)| {
                [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
            },
        )
    };
    let wide = |fill| {
        format!(
            r#"<tileset firstgid="31" tilewidth="32" tileheight="16" tilerendersize="grid" fillmode="{fill}"><image source="grid.png"/></tileset>{}"#,
            layer("a", "", &[(2, 2, 31)])
        )
    };
    assert_eq!(painted("", &wide("stretch")), [32, 32, 48, 48]);
    assert_eq!(painted("", &wide("preserve-aspect-fit")), [32, 36, 48, 44]);
    let slow = layer("a", "", &[(2, 2, 1)]).replace("<layer ", r#"<layer parallaxx="0.5" "#);
    assert_eq!(painted(r#"parallaxoriginx="160""#, &slow), [32, 32, 48, 48]);
    assert_eq!(painted(r#"parallaxoriginx="120""#, &slow), [52, 32, 68, 48]);
}
