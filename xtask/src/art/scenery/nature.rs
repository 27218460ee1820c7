//! Rocks, spires and craters, which every area has in its own colours.

use super::{
    shapes::{Solids, Tones, tiles, upside_down},
    tileset::Prop,
};
use crate::art::{
    canvas::{Pixmap, noise},
    palette::{CLEAR, Colour, INK},
};

/// `stone` stands on the ground, `buried` shows against the core of the rock, and `ground` lies
/// on a top-down floor.
pub fn props(stone: Tones, buried: [Colour; 2], ground: Tones) -> Vec<Prop> {
    let spires = |rows: i32| {
        tiles(1, rows, |canvas| {
            let foot = canvas.height;
            canvas.facet(&[(7, foot), (12, foot * 5 / 9), (16, foot)], stone);
            canvas.facet(
                &[(0, foot), (3, foot / 2), (5, 1), (8, foot / 2), (11, foot)],
                stone,
            );
        })
    };
    let buried_tones = [buried[0], buried[1], buried[1]];
    vec![
        (
            "shadow",
            tiles(1, 1, |canvas| canvas.rect(0, 0, 16, 5, INK)),
        ),
        (
            "pebbles",
            tiles(1, 1, |canvas| {
                boulders(canvas, &[(1, 7, 4), (10, 5, 3)], stone)
            }),
        ),
        (
            "stone",
            tiles(1, 1, |canvas| boulders(canvas, &[(2, 12, 7)], stone)),
        ),
        ("stalagmite", spires(1)),
        ("stalactite", upside_down(&spires(1))),
        ("long_stalactite", upside_down(&spires(2))),
        ("spire", spires(2)),
        (
            "boulder",
            tiles(2, 1, |canvas| {
                boulders(canvas, &[(3, 20, 13), (19, 11, 7)], stone)
            }),
        ),
        (
            "outcrop",
            tiles(3, 2, |canvas| {
                boulders(canvas, &[(10, 26, 29), (2, 18, 14), (29, 17, 10)], stone)
            }),
        ),
        (
            "buried_stones",
            tiles(2, 2, |canvas| {
                for [x, y, width, height] in [
                    [2, 6, 17, 11],
                    [17, 15, 12, 8],
                    [7, 20, 8, 6],
                    [22, 7, 5, 4],
                ] {
                    canvas.ball(x, y, width, height, &buried_tones);
                }
            }),
        ),
        (
            "strata",
            tiles(4, 1, |canvas| {
                for (x, y, width) in [(2, 4, 38), (20, 9, 42), (10, 13, 16)] {
                    canvas.cable([x, y, width, 3], buried[1]);
                }
            }),
        ),
        (
            "fossil",
            tiles(2, 2, |canvas| {
                for step in 3..27 {
                    let angle = step as f32 * 0.5;
                    let at = |share: f32| 16 + (share * angle * 0.85) as i32;
                    canvas.disc(at(angle.cos()), at(angle.sin()), step / 9, buried[1]);
                }
            }),
        ),
        (
            "crater",
            tiles(3, 2, |canvas| {
                canvas.ball(2, 2, 44, 28, &[ground[2]]);
                canvas.ball(4, 3, 41, 25, &[ground[0]]);
                canvas.ball(8, 8, 36, 20, &[ground[1]]);
            }),
        ),
        (
            "crack",
            tiles(2, 1, |canvas| {
                for pair in [
                    (1, 9),
                    (8, 6),
                    (13, 10),
                    (21, 7),
                    (19, 2),
                    (21, 7),
                    (30, 11),
                ]
                .windows(2)
                {
                    canvas.line(pair[0], pair[1], ground[0]);
                }
            }),
        ),
        (
            "gravel",
            tiles(2, 2, |canvas| {
                canvas.paint([2, 2, 28, 28], |x, y| {
                    let grain = |y: i32| noise(x / 2, y, 9).is_multiple_of(37);
                    if grain(y) {
                        ground[2]
                    } else if grain(y - 1) {
                        ground[0]
                    } else {
                        CLEAR
                    }
                })
            }),
        ),
    ]
}

/// Angular rocks along the bottom of a picture, each given by its left side, width and height.
fn boulders(canvas: &mut Pixmap, rocks: &[(i32, i32, i32)], tones: Tones) {
    let foot = canvas.height;
    for &(left, width, height) in rocks {
        let outline = [(0, 0), (1, 6), (3, 10), (6, 9), (9, 5), (10, 0)];
        canvas.facet(
            &outline.map(|(x, y)| (left + x * width / 10, foot - y * height / 10)),
            tones,
        );
        canvas.line(
            (left + width * 6 / 10, foot - height * 7 / 10),
            (left + width / 2, foot - height / 3),
            tones[0],
        );
    }
}

/// A cluster of shards that fills a square of `size` tiles.
pub fn crystals(size: i32, tones: Tones) -> Pixmap {
    tiles(size, size, |canvas| {
        for (root, tip, top) in [(6, 2, 8), (10, 14, 6), (8, 7, 1)] {
            let shard = [
                (root - 2, 16),
                (tip - 2, top + 3),
                (tip, top),
                (tip + 2, top + 3),
                (root + 2, 16),
            ];
            canvas.facet(&shard.map(|(x, y)| (x * size, y * size)), tones);
        }
    })
}
