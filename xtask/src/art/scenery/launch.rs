//! The launch complex: concrete and red steel against a burning dawn.

use super::{
    backdrop::{HEIGHT, ParallaxArt, ParallaxPicture, WIDTH, clouds, ridge, rough, sky, stand},
    fittings,
    materials::{self, Trim},
    nature,
    shapes::{Solids, Tones, silhouette, tiles},
    tileset::{Prop, TilesetArt},
};
use crate::art::{
    canvas::{Pixmap, noise},
    palette::{CLEAR, Colour, DUSK, FIRE, INK, OCHRE, STEEL},
};

const METAL: Tones = [STEEL[0], STEEL[1], STEEL[2]];
const PAINTED: Tones = [STEEL[2], STEEL[3], STEEL[4]];

pub fn tileset() -> TilesetArt {
    let basalt = [STEEL[0], STEEL[1], STEEL[2], STEEL[3]];
    let stripes = Trim::Stripes(FIRE[3], STEEL[0]);
    TilesetArt {
        terrains: [
            materials::rock(basalt, Some(PAINTED), 2),
            materials::framed(
                [STEEL[1], STEEL[2], STEEL[3], STEEL[4]],
                stripes,
                materials::courses([STEEL[1], STEEL[2], STEEL[3]], 8),
            ),
            materials::cave([DUSK[0], OCHRE[0], OCHRE[1]]),
            materials::bordered([INK, OCHRE[0]], materials::plates([INK, DUSK[0], OCHRE[0]])),
            materials::overhead(
                [FIRE[0], OCHRE[2]],
                materials::plates([DUSK[0], OCHRE[0], OCHRE[1]]),
                materials::courses([STEEL[1], STEEL[3], STEEL[4]], 4),
            ),
            materials::soil(METAL),
            materials::bordered(
                [STEEL[0], OCHRE[3]],
                materials::plates([DUSK[0], STEEL[0], STEEL[1]]),
            ),
        ],
        fixtures: [STEEL[2], STEEL[4], STEEL[5]],
        props: [
            nature::props([STEEL[1], STEEL[2], STEEL[3]], [STEEL[1], STEEL[1]], METAL),
            fittings::props(METAL, [OCHRE[0], OCHRE[2], FIRE[2]]),
            props(),
        ]
        .concat(),
    }
}

fn props() -> Vec<Prop> {
    vec![
        (
            "gantry",
            tiles(2, 2, |canvas| {
                let mut tall = Pixmap::new(32, 64);
                tall.truss([0, 0, 32, 64], [FIRE[0], FIRE[0], OCHRE[2]]);
                canvas.blit(&tall, 0, 0);
                canvas.blit(&tall, -1, 0);
                canvas.rect(0, 0, 32, 2, FIRE[0]);
            }),
        ),
        ("sphere", sphere()),
        ("booster", booster()),
        (
            "cone",
            tiles(1, 1, |canvas| {
                canvas.facet(
                    &[(4, 16), (7, 6), (9, 6), (12, 16)],
                    [OCHRE[2], OCHRE[3], OCHRE[3]],
                );
                canvas.rect(6, 10, 4, 2, STEEL[5]);
                canvas.rect(3, 15, 10, 1, OCHRE[1]);
            }),
        ),
        (
            "barrier",
            tiles(2, 1, |canvas| {
                canvas.slab([5, 5, 2, 11], METAL);
                canvas.slab([25, 5, 2, 11], METAL);
                canvas.paint([2, 6, 28, 4], |x, y| {
                    if (x + y) % 8 < 4 { FIRE[0] } else { STEEL[3] }
                });
            }),
        ),
        (
            "banner",
            tiles(2, 3, |canvas| {
                canvas.facet(
                    &[(6, 2), (26, 2), (26, 46), (16, 39), (6, 46)],
                    [OCHRE[0], FIRE[0], FIRE[0]],
                );
                for y in [9, 17, 25] {
                    let chevron = [
                        (10, y + 5),
                        (16, y),
                        (22, y + 5),
                        (22, y + 8),
                        (16, y + 3),
                        (10, y + 8),
                    ];
                    canvas.facet(&chevron, [OCHRE[3]; 3]);
                }
                canvas.slab([3, 0, 26, 3], METAL);
            }),
        ),
    ]
}

/// A fuel store on legs.
fn sphere() -> Pixmap {
    tiles(4, 4, |canvas| {
        canvas.line((10, 40), (52, 63), STEEL[1]);
        canvas.line((52, 40), (10, 63), STEEL[1]);
        canvas.slab([27, 1, 10, 5], METAL);
        canvas.ball(6, 4, 52, 52, &[STEEL[1], STEEL[2], STEEL[3]]);
        canvas.rect(6, 28, 52, 4, FIRE[0]);
        for x in [8, 30, 53] {
            canvas.slab([x, 32, 3, 32], METAL);
        }
    })
}

fn booster() -> Pixmap {
    tiles(2, 7, |canvas| {
        canvas.facet(
            &[
                (0, 112),
                (2, 94),
                (16, 76),
                (30, 94),
                (32, 112),
                (24, 104),
                (8, 104),
            ],
            [OCHRE[0], FIRE[0], OCHRE[2]],
        );
        canvas.facet(&[(10, 112), (13, 102), (19, 102), (22, 112)], METAL);
        canvas.ball(7, 2, 18, 50, &[OCHRE[0], FIRE[0], OCHRE[2]]);
        canvas.tube([7, 22, 18, 83], PAINTED);
        for y in [30, 58, 62, 92] {
            canvas.rect(7, y, 18, 2, STEEL[1]);
        }
    })
}

/// Service towers with their arms out, on a skyline whose foot is the row `ground`.
fn towers(count: i32, width: i32, ground: i32, body: Colour, beacon: Colour) -> Pixmap {
    let mut layer = Pixmap::new(WIDTH, HEIGHT);
    for tower in 0..count {
        let pick = |part, span: i32| (noise(tower, part, width as u32) % span as u32) as i32;
        let height = width * (5 + pick(0, 4));
        let mut picture = Pixmap::new(width * 5, height + 14);
        picture.truss([0, 14, width, height], [body; 3]);
        picture.rect(width / 3, 14, width / 3, height, body);
        picture.rect(width / 2, 2, 1, 12, body);
        picture.rect(width / 2, 0, 1, 2, beacon);
        for arm in 0..1 + pick(1, 3) {
            picture.truss(
                [0, 14 + arm * width * 3 / 2, width * (3 - arm.min(1)), 6],
                [body; 3],
            );
        }
        picture.rect(width * 3 - 3, 20, 1, width, body);
        picture.rect(
            0,
            height + 14 - width,
            width * (2 + pick(2, 3)),
            width,
            body,
        );
        let picture = if pick(3, 2) == 0 {
            picture.mirrored()
        } else {
            picture
        };
        stand(
            &mut layer,
            &picture,
            tower * WIDTH / count + pick(4, 50),
            ground,
        );
    }
    layer.rect(0, ground, WIDTH, HEIGHT, body);
    layer
}

pub fn backdrop() -> ParallaxArt {
    let dawn = sky(&[
        (0, DUSK[0]),
        (10, OCHRE[0]),
        (50, OCHRE[1]),
        (105, OCHRE[2]),
        (175, OCHRE[3]),
    ]);
    let volcano = |x: i32| {
        let cone = (1.0 - (x - 420).abs() as f32 / 300.0).clamp(0.0, 0.82);
        236.0 - 100.0 * cone * cone - 16.0 * rough(x, 12, 6)
    };
    let mut pads = towers(5, 14, 258, OCHRE[0], OCHRE[4]);
    for (x, picture) in [
        (110, booster()),
        (320, sphere()),
        (520, booster()),
        (700, sphere()),
        (890, booster()),
    ] {
        stand(&mut pads, &silhouette(&picture, OCHRE[0], OCHRE[0]), x, 260);
    }
    let mut yard = towers(3, 24, 305, DUSK[0], FIRE[1]);
    yard.paint([0, 286, WIDTH, 19], |x, y| {
        if y < 4 || y == 8 || x % 40 < 3 {
            DUSK[0]
        } else {
            CLEAR
        }
    });
    ParallaxArt {
        ambient: "Steam",
        layers: vec![
            ParallaxPicture::still(dawn, 0.0),
            ParallaxPicture {
                picture: clouds(45, 130, [OCHRE[2], OCHRE[1]], 7),
                parallax: 0.04,
                drift: -5.0,
            },
            ParallaxPicture::still(ridge(volcano, OCHRE[1], OCHRE[2]), 0.08),
            ParallaxPicture::still(pads, 0.2),
            ParallaxPicture::still(yard, 0.4),
        ],
    }
}
