//! The mine: violet rock and timber, in a cavern lit by green crystal.

use super::{
    backdrop::{HEIGHT, ParallaxArt, ParallaxPicture, WIDTH, cavern, sky, stand},
    fittings,
    materials::{self, Trim},
    nature,
    shapes::{Solids, Tones, silhouette, tiles, upside_down},
    tileset::{Prop, TilesetArt},
};
use crate::art::{
    canvas::{Pixmap, noise},
    palette::{CLEAR, DUSK, FIRE, INK, MOSS, OCHRE, STEEL},
};

const TIMBER: Tones = [OCHRE[0], OCHRE[1], OCHRE[2]];
const METAL: Tones = [STEEL[0], STEEL[1], STEEL[2]];
const CRYSTAL: Tones = [MOSS[0], MOSS[1], MOSS[2]];

pub fn tileset() -> TilesetArt {
    let planks = [DUSK[0], OCHRE[0], OCHRE[1]];
    let ground = [DUSK[0], DUSK[1], DUSK[2]];
    TilesetArt {
        terrains: [
            materials::rock(
                [DUSK[1], DUSK[2], DUSK[3], DUSK[4]],
                Some([MOSS[0], MOSS[1], MOSS[2]]),
                3,
            ),
            materials::framed(
                [OCHRE[0], OCHRE[1], OCHRE[2], OCHRE[3]],
                Trim::Bolts,
                materials::courses(TIMBER, 4),
            ),
            materials::cave([STEEL[0], STEEL[1], STEEL[2]]),
            materials::bordered([DUSK[0], OCHRE[0]], materials::courses(planks, 4)),
            materials::overhead(
                [DUSK[3], DUSK[4]],
                materials::rock([DUSK[0], DUSK[1], DUSK[2], DUSK[3]], None, 2),
                materials::courses([DUSK[0], DUSK[2], DUSK[3]], 4),
            ),
            materials::soil(ground),
            materials::bordered([DUSK[0], OCHRE[1]], materials::courses(planks, 4)),
        ],
        fixtures: [OCHRE[2], OCHRE[3], OCHRE[4]],
        props: [
            nature::props([DUSK[2], DUSK[3], DUSK[4]], [DUSK[0], DUSK[2]], ground),
            fittings::props(TIMBER, [OCHRE[1], OCHRE[3], FIRE[3]]),
            props(),
        ]
        .concat(),
    }
}

fn props() -> Vec<Prop> {
    vec![
        ("crystal", nature::crystals(1, CRYSTAL)),
        ("crystals", nature::crystals(2, CRYSTAL)),
        (
            "hanging_crystal",
            upside_down(&nature::crystals(1, CRYSTAL)),
        ),
        (
            "vein",
            tiles(2, 1, |canvas| {
                for (x, y, size) in [(5, 9, 3), (13, 6, 4), (20, 10, 2), (26, 5, 3)] {
                    canvas.facet(
                        &[(x - size, y), (x, y - size), (x + size, y), (x, y + size)],
                        [MOSS[0], MOSS[0], MOSS[1]],
                    );
                }
            }),
        ),
        (
            "mushrooms",
            tiles(1, 1, |canvas| {
                for (x, y, width) in [(1, 6, 9), (9, 10, 6)] {
                    canvas.rect(x + width / 2, y, 1, 10, STEEL[3]);
                    canvas.ball(x, y, width, 4, &[MOSS[1], MOSS[2], MOSS[3]]);
                }
            }),
        ),
        (
            "rails",
            tiles(1, 1, |canvas| {
                canvas.paint([0, 13, 16, 3], |x, y| match y {
                    0 => STEEL[3],
                    _ if x % 8 < 4 => OCHRE[1],
                    _ => CLEAR,
                })
            }),
        ),
        (
            "cart",
            tiles(2, 2, |canvas| {
                canvas.ball(5, 9, 22, 12, &[DUSK[1], DUSK[2], DUSK[3]]);
                canvas.blit(&nature::crystals(1, CRYSTAL), 10, 4);
                canvas.facet(&[(3, 16), (29, 16), (26, 28), (6, 28)], METAL);
                canvas.slab([2, 15, 28, 3], METAL);
                for x in [10, 22] {
                    canvas.disc(x, 28, 3, STEEL[2]);
                    canvas.disc(x, 28, 1, INK);
                }
            }),
        ),
        (
            "drill",
            tiles(6, 3, |canvas| {
                canvas.paint([58, 10, 38, 30], |x, y| match (x + y / 3) % 7 {
                    _ if (2 * y - 29).abs() > 30 - x * 30 / 38 => CLEAR,
                    0 | 1 => STEEL[0],
                    _ => {
                        if y < 13 {
                            STEEL[3]
                        } else {
                            STEEL[2]
                        }
                    }
                });
                canvas.tube([10, 1, 5, 14], METAL);
                canvas.facet(
                    &[
                        (4, 38),
                        (4, 14),
                        (24, 14),
                        (28, 5),
                        (48, 5),
                        (58, 14),
                        (58, 38),
                    ],
                    TIMBER,
                );
                canvas.facet(
                    &[(31, 17), (32, 8), (46, 8), (52, 17)],
                    [STEEL[0], MOSS[0], MOSS[1]],
                );
                canvas.paint(
                    [8, 20, 16, 9],
                    |x, _| if x % 3 == 0 { OCHRE[0] } else { CLEAR },
                );
                canvas.slab([2, 35, 58, 13], [INK, STEEL[0], STEEL[2]]);
                for x in (9..58).step_by(11) {
                    canvas.disc(x, 41, 4, STEEL[1]);
                    canvas.set(x, 41, STEEL[3]);
                }
            }),
        ),
        ("headframe", headframe()),
    ]
}

/// The winding gear over a shaft.
fn headframe() -> Pixmap {
    tiles(4, 7, |canvas| {
        canvas.paint([14, 1, 37, 37], |x, y| {
            let (across, down) = (x - 18, y - 18);
            match (across * across + down * down).isqrt() {
                18.. => CLEAR,
                15.. | ..4 => STEEL[2],
                _ if across * down == 0 || across.abs() == down.abs() => STEEL[1],
                _ => CLEAR,
            }
        });
        canvas.rect(15, 20, 1, 92, STEEL[1]);
        for (top, foot) in [(27, 2), (33, 56)] {
            canvas.facet(
                &[(top, 18), (top + 5, 18), (foot + 6, 112), (foot, 112)],
                TIMBER,
            );
        }
        for (y, reach) in [(42, 18), (66, 19), (90, 25)] {
            canvas.slab([32 - reach, y, 2 * reach, 4], TIMBER);
        }
    })
}

pub fn backdrop() -> ParallaxArt {
    let mut glow = sky(&[(0, STEEL[0]), (70, MOSS[0])]);
    for spark in 0..90 {
        glow.set(
            (noise(spark, 0, 3) % WIDTH as u32) as i32,
            90 + (noise(spark, 1, 3) % 170) as i32,
            MOSS[1],
        );
    }
    let mut far = Pixmap::new(WIDTH, HEIGHT);
    for (x, size) in [(40, 5), (250, 7), (330, 4), (560, 6), (780, 5)] {
        stand(
            &mut far,
            &nature::crystals(size, [STEEL[1], MOSS[1], MOSS[1]]),
            x,
            300,
        );
    }
    far.blit(&cavern(110.0, 40, STEEL[1], STEEL[1]), 0, 0);
    let mut works = Pixmap::new(WIDTH, HEIGHT);
    works.truss([0, 236, WIDTH, 10], [STEEL[0]; 3]);
    for x in (30..WIDTH).step_by(120) {
        works.truss([x, 246, 10, 110], [STEEL[0]; 3]);
        works.cable([x - 30, 60, 120, 50], STEEL[0]);
        works.rect(x + 29, 110, 2, 2, OCHRE[2]);
    }
    for x in [180, 690] {
        stand(
            &mut works,
            &silhouette(&headframe(), STEEL[0], STEEL[0]),
            x,
            237,
        );
    }
    works.blit(&cavern(85.0, 70, STEEL[0], STEEL[1]), 0, 0);
    ParallaxArt {
        ambient: "Drips",
        layers: vec![
            ParallaxPicture::still(glow, 0.04),
            ParallaxPicture::still(far, 0.12),
            ParallaxPicture::still(works, 0.24),
            ParallaxPicture::still(cavern(45.0, 120, DUSK[0], STEEL[0]), 0.44),
        ],
    }
}
