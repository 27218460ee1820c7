//! Dusk over the dunes and the crashed port: orange sandstone under a violet sky.

use super::{
    backdrop::{
        HEIGHT, ParallaxArt, ParallaxPicture, WIDTH, clouds, curve, ridge, rough, sky, stand, stars,
    },
    fittings,
    materials::{self, Trim},
    nature,
    shapes::{Solids, Tones, silhouette, tiles},
    tileset::{Prop, TilesetArt},
};
use crate::art::{
    canvas::Pixmap,
    palette::{CLEAR, DUSK, FIRE, ICE, INK, OCHRE, STEEL},
};

const METAL: Tones = [STEEL[0], STEEL[1], STEEL[2]];
const HULL: Tones = [STEEL[1], STEEL[2], STEEL[3]];
const SAND: Tones = [OCHRE[3], OCHRE[4], OCHRE[5]];

pub fn tileset() -> TilesetArt {
    let stone = [OCHRE[0], OCHRE[1], OCHRE[2]];
    let sandstone = [OCHRE[0], OCHRE[1], OCHRE[2], OCHRE[3]];
    TilesetArt {
        terrains: [
            materials::rock(sandstone, Some(SAND), 5),
            materials::framed(
                [STEEL[1], STEEL[2], STEEL[3], STEEL[4]],
                Trim::Lights(OCHRE[2], OCHRE[4]),
                materials::plates([STEEL[1], STEEL[2], STEEL[3]]),
            ),
            materials::cave([DUSK[1], DUSK[2], DUSK[3]]),
            materials::bordered(
                [INK, STEEL[1]],
                materials::plates([DUSK[0], STEEL[0], STEEL[1]]),
            ),
            materials::overhead(
                [OCHRE[3], OCHRE[4]],
                materials::rock(sandstone, None, 2),
                materials::courses([OCHRE[0], OCHRE[2], OCHRE[3]], 4),
            ),
            materials::soil(stone),
            materials::bordered([STEEL[0], STEEL[2]], materials::plates(METAL)),
        ],
        fixtures: [STEEL[2], STEEL[4], STEEL[5]],
        props: [
            nature::props([OCHRE[1], OCHRE[2], OCHRE[3]], [OCHRE[1], OCHRE[1]], stone),
            fittings::props(METAL, [OCHRE[1], OCHRE[3], FIRE[3]]),
            props(),
        ]
        .concat(),
    }
}

fn props() -> Vec<Prop> {
    vec![
        ("wreck", wreck()),
        (
            "drift",
            tiles(2, 1, |canvas| {
                canvas.facet(&[(0, 17), (12, 12), (18, 11), (24, 14), (32, 17)], SAND)
            }),
        ),
        (
            "scrub",
            tiles(1, 1, |canvas| {
                for (x, y) in [(2, 10), (5, 7), (9, 5), (12, 8), (14, 11)] {
                    canvas.line((8, 16), (x, y), OCHRE[1]);
                    canvas.set(x, y, DUSK[4]);
                }
            }),
        ),
        (
            "windsock",
            tiles(2, 3, |canvas| {
                canvas.slab([3, 4, 2, 44], HULL);
                canvas.paint([5, 5, 22, 12], |x, y| match (y - x * x / 90, x / 5 % 2) {
                    (row, _) if row < x / 10 || row > 7 - x / 8 => CLEAR,
                    (_, 0) => OCHRE[2],
                    _ => STEEL[4],
                });
            }),
        ),
        (
            "solar_panel",
            tiles(2, 2, |canvas| {
                canvas.slab([15, 20, 3, 12], METAL);
                canvas.paint([0, 9, 32, 14], |x, y| match x - (13 - y) / 2 {
                    ..0 | 25.. => CLEAR,
                    across if across % 6 == 0 || y % 13 == 0 || y == 6 => STEEL[2],
                    across if across + y < 12 => ICE[1],
                    _ => ICE[0],
                });
            }),
        ),
        (
            "rover",
            tiles(3, 2, |canvas| {
                canvas.line((9, 14), (6, 2), STEEL[3]);
                canvas.facet(
                    &[
                        (3, 25),
                        (4, 14),
                        (22, 14),
                        (25, 8),
                        (37, 8),
                        (45, 19),
                        (44, 25),
                    ],
                    HULL,
                );
                canvas.facet(
                    &[(27, 16), (28, 10), (36, 10), (40, 16)],
                    [ICE[0], ICE[0], ICE[1]],
                );
                canvas.rect(4, 19, 40, 2, OCHRE[2]);
                for x in [9, 23, 38] {
                    canvas.disc(x, 27, 5, STEEL[0]);
                    canvas.disc(x, 27, 2, STEEL[2]);
                }
            }),
        ),
    ]
}

/// A freighter with its nose in the sand.
fn wreck() -> Pixmap {
    let level = tiles(13, 4, |ship| {
        ship.facet(&[(30, 24), (20, 0), (38, 0), (70, 24)], HULL);
        ship.facet(&[(24, 8), (22, 4), (42, 4), (48, 8)], [OCHRE[2]; 3]);
        for y in [23, 41] {
            ship.facet(&[(2, y), (22, y + 4), (22, y + 12), (2, y + 16)], METAL);
            ship.rect(2, y + 2, 2, 12, OCHRE[1]);
        }
        ship.tube([20, 20, 140, 40], HULL);
        ship.facet(
            &[
                (159, 20),
                (180, 24),
                (200, 38),
                (206, 52),
                (196, 60),
                (159, 60),
            ],
            HULL,
        );
        ship.facet(
            &[(166, 27), (180, 29), (191, 38), (166, 38)],
            [ICE[0], ICE[0], ICE[2]],
        );
        ship.rect(20, 42, 176, 3, OCHRE[2]);
        for x in (32..160).step_by(21) {
            ship.rect(x, 20, 1, 40, STEEL[1]);
            ship.disc(x + 10, 35, 3, STEEL[0]);
            ship.disc(x + 10, 35, 1, if x % 2 == 0 { OCHRE[4] } else { ICE[1] });
        }
        ship.facet(
            &[
                (92, 20),
                (128, 20),
                (122, 31),
                (126, 40),
                (112, 52),
                (104, 41),
                (96, 38),
            ],
            [INK, DUSK[0], INK],
        );
        for (x, length) in [(99, 18), (107, 24), (115, 13), (121, 9)] {
            ship.slab([x, 20, 2, length], HULL);
        }
        ship.facet(&[(44, 48), (84, 48), (60, 63), (34, 63)], METAL);
    });
    tiles(13, 6, |canvas| {
        canvas.paint([0, 0, 208, 96], |x, y| level.get(x, y - 6 - x / 5));
        let dune = [
            (20, 97),
            (44, 78),
            (62, 74),
            (96, 84),
            (140, 88),
            (178, 82),
            (194, 85),
            (208, 97),
        ];
        canvas.facet(&dune, [OCHRE[1], OCHRE[2], OCHRE[3]]);
    })
}

pub fn backdrop() -> ParallaxArt {
    let mut heavens = sky(&[
        (0, DUSK[0]),
        (10, DUSK[1]),
        (58, DUSK[2]),
        (108, DUSK[3]),
        (150, DUSK[4]),
    ]);
    stars(&mut heavens, 100, [DUSK[3], DUSK[4]]);
    heavens.disc(370, 178, 30, OCHRE[4]);
    heavens.disc(370, 178, 26, OCHRE[5]);
    heavens.ball(170, 52, 30, 26, &[DUSK[2], DUSK[3], DUSK[4]]);
    heavens.disc(188, 66, 3, DUSK[2]);
    heavens.ball(760, 40, 9, 8, &[DUSK[2], DUSK[3], DUSK[4]]);

    let mesa =
        |x| 222.0 - 44.0 * ((rough(x, 9, 3) - 0.5) * 7.0).clamp(0.0, 1.0) - 14.0 * rough(x, 16, 8);
    let mut port = Pixmap::new(WIDTH, HEIGHT);
    let dune = |x| 262.0 - 34.0 * curve(x, 8, 21);
    let skyline = [
        (90, wreck().mirrored()),
        (420, fittings::mast(METAL, INK)),
        (470, fittings::dome(METAL, INK)),
        (570, fittings::dish(METAL)),
        (810, fittings::mast(METAL, INK)),
    ];
    for (x, picture) in skyline {
        let foot = dune(x).max(dune(x + picture.width)) as i32 + 8;
        stand(&mut port, &silhouette(&picture, DUSK[2], DUSK[2]), x, foot);
    }
    port.blit(&ridge(dune, DUSK[2], DUSK[3]), 0, 0);
    ParallaxArt {
        ambient: "Dust",
        layers: vec![
            ParallaxPicture::still(heavens, 0.0),
            ParallaxPicture {
                picture: clouds(95, 150, [DUSK[4], DUSK[2]], 1),
                parallax: 0.04,
                drift: 3.0,
            },
            ParallaxPicture::still(ridge(mesa, DUSK[3], DUSK[4]), 0.08),
            ParallaxPicture::still(port, 0.2),
            ParallaxPicture::still(
                ridge(|x| 315.0 - 50.0 * curve(x, 6, 14), DUSK[1], DUSK[2]),
                0.4,
            ),
        ],
    }
}
