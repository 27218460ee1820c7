//! These use the real renderer, in software where there is no GPU.

use std::{fs, path::Path, sync::Arc};

use bevy::prelude::*;
use image::{Rgba, RgbaImage};
use ochre_core::{DrawLayer, V2};
use ochre_files::GameAssets;
use ochre_hot_reload::{FileWatcher, POLL_INTERVAL};
use ochre_scene::{Scene, Simulated, Thing};
use ochre_sprites::Offscreen;
use ochre_tiled::Map;

use super::{map_in, thing};
use ochre_testkit::assets;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];

/// Shows a map of 20 × 12 tiles at a scale of 1, with only the assets in `folder`.
pub fn show(folder: &Path, map: Arc<Map>, things: Vec<Thing>) -> Offscreen {
    let assets = GameAssets {
        folder: Some(folder.into()),
        ..assets()
    };
    let mut screen =
        Offscreen::new(UVec2::new(320, 192), |app| _ = app.insert_resource(assets)).unwrap();
    screen
        .app
        .world_mut()
        .write_message(Simulated(Arc::new(Scene {
            things,
            ..Scene::empty(map)
        })));
    screen.settle();
    screen
}

/// Tiles are given by column, row and id.
pub fn layer(name: &str, inner: &str, tiles: &[(usize, usize, u32)]) -> String {
    let mut cells = vec!["0".to_owned(); 20 * 12];
    tiles
        .iter()
        .for_each(|(x, y, id)| cells[y * 20 + x] = id.to_string());
    let cells = cells.join(",");
    format!(
        r#"<layer name="{name}" width="20" height="12">{inner}<data encoding="csv">{cells}</data></layer>"#
    )
}

fn save_sheet(folder: &Path, name: &str, colour: [u8; 4]) {
    let file = folder.join("sprites").join(name);
    fs::create_dir_all(folder.join("sprites")).unwrap();
    RgbaImage::from_pixel(16, 16, Rgba(colour))
        .save(file.with_extension("png"))
        .unwrap();
    let description = r#"(cell: (16, 16), origin: (8, 16), parts: [Body], clips: {"idle": ()})"#;
    fs::write(file.with_extension("ron"), description).unwrap();
}

#[test]
fn tiles_of_any_tileset_are_drawn_exactly_and_flipped_as_tiled_flips_them() {
    let folder = tempfile::tempdir().unwrap();
    let pattern = |x: u32, y: u32| Rgba([(x * 6) as u8, (y * 6) as u8, 255, 255]);
    RgbaImage::from_fn(39, 22, pattern)
        .save(folder.path().join("spaced.png"))
        .unwrap();
    RgbaImage::from_fn(12, 26, pattern)
        .save(folder.path().join("odd.tga"))
        .unwrap();
    let tilesets = r#"
        <tileset firstgid="1" tilewidth="16" tileheight="16" margin="3" spacing="1" tilecount="2" columns="2">
            <image source="spaced.png" width="39" height="22"/></tileset>
        <tileset firstgid="3" tilewidth="12" tileheight="26" tilecount="1" columns="0">
            <tile id="0"><image source="odd.tga" width="12" height="26"/></tile></tileset>"#;
    // Each kind's row and id, and its corner and size in its picture.
    let kinds = [(2, 2, [20, 3], [16, 16]), (6, 3, [0, 0], [12, 26])];
    let cases = || {
        kinds
            .into_iter()
            .flat_map(|kind| (0..8_u32).map(move |flips| (kind, flips)))
    };
    let tiles: Vec<_> = cases()
        .map(|((row, id, ..), flips)| (2 + 2 * flips as usize, row, id | flips << 29))
        .collect();
    let map = map_in(
        folder.path(),
        [20, 12],
        &(tilesets.to_owned() + &layer("solid", "", &tiles)),
    );
    let picture = show(folder.path(), map, Vec::new()).picture().unwrap();

    for ((row, _, [left, top], [across, down]), flips) in cases() {
        let [diagonal, vertical, horizontal] = [1, 2, 4].map(|bit| flips & bit != 0);
        let (width, height) = if diagonal {
            (down, across)
        } else {
            (across, down)
        };
        for (x, y) in (0..width * height).map(|at| (at % width, at / width)) {
            let u = if horizontal { width - 1 - x } else { x };
            let v = if vertical { height - 1 - y } else { y };
            let (u, v) = if diagonal { (v, u) } else { (u, v) };
            let drawn = picture.get_pixel(32 + 32 * flips + x, 16 * (row as u32 + 1) - height + y);
            let error = drawn
                .0
                .iter()
                .zip(pattern(left + u, top + v).0)
                .map(|(one, other)| one.abs_diff(other));
            assert!(
                error.max() <= Some(1),
                "row {row}, flips {flips:03b}, pixel {x},{y}: {drawn:?}"
            );
        }
    }
}

#[test]
fn things_are_drawn_before_or_behind_the_map_by_their_layer() {
    let folder = tempfile::tempdir().unwrap();
    let tiles = RgbaImage::from_fn(48, 16, |x, _| Rgba([RED, GREEN, BLUE][x as usize / 16]));
    tiles.save(folder.path().join("tiles.png")).unwrap();
    save_sheet(folder.path(), "crate", YELLOW);
    let column = |x, id| [1, 3, 5].map(|y| (x, y, id));
    let body = [
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="3" columns="3">
            <image source="tiles.png" width="48" height="16"/></tileset>"#,
        &layer("back", "", &column(1, 1)),
        &layer("solid", "", &column(3, 2)),
        &layer(
            "front",
            r#"<properties><property name="layer" value="foreground"/></properties>"#,
            &column(5, 3),
        ),
    ];
    let expected = [
        (DrawLayer::Background, [YELLOW, GREEN, BLUE]),
        (DrawLayer::Foreground, [YELLOW, YELLOW, BLUE]),
        (DrawLayer::Shots, [YELLOW, YELLOW, YELLOW]),
    ];
    let centre = |index: u32| [24 + index % 3 * 32, 24 + index / 3 * 32];
    let things = (0..9).map(|index| {
        let [x, y] = centre(index).map(|at| at as f32);
        Thing {
            layer: expected[index as usize / 3].0,
            size: V2::px(16, 16),
            ..thing(100 + index, "crate", [x, y + 8.0])
        }
    });
    let map = map_in(folder.path(), [20, 12], &body.concat());
    let picture = show(folder.path(), map, things.collect())
        .picture()
        .unwrap();
    let drawn: Vec<_> = (0..9)
        .map(centre)
        .map(|[x, y]| picture.get_pixel(x, y).0)
        .collect();
    assert_eq!(drawn, expected.map(|(_, colours)| colours).concat());
}

#[test]
fn a_saved_sprite_shows_and_a_broken_one_is_named_while_the_last_good_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    save_sheet(folder, "crate", RED);
    fs::write(folder.join("sprites/crate.ron"), "(cell: ").unwrap();
    let mut screen = show(
        folder,
        map_in(folder, [20, 12], ""),
        vec![thing(100, "crate", [40.0, 40.0])],
    );
    let mut look = || {
        screen.draw(POLL_INTERVAL);
        let watcher = screen.app.world().resource::<FileWatcher>();
        let errors = watcher.errors().map(|error| error.file.clone());
        (
            screen.picture().unwrap().get_pixel(40, 32).0,
            errors.collect::<Vec<_>>(),
        )
    };
    assert_eq!(look().1, ["sprites/crate.ron"]);
    save_sheet(folder, "crate", RED);
    assert_eq!(look(), (RED, vec![]));

    fs::write(folder.join("sprites/crate.png"), "half a picture").unwrap();
    assert_eq!(look(), (RED, vec!["sprites/crate.png".into()]));
    save_sheet(folder, "new", GREEN);
    fs::rename(
        folder.join("sprites/new.png"),
        folder.join("sprites/crate.png"),
    )
    .unwrap();
    assert_eq!(look(), (GREEN, vec![]));
}
