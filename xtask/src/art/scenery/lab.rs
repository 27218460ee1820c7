//! The ice lab: blue glacier and white panels under the polar night.

use super::{
    backdrop::{
        HEIGHT, ParallaxArt, ParallaxPicture, WIDTH, cavern, curve, ridge, rough, sky, stand, stars,
    },
    fittings,
    materials::{self, Trim},
    nature,
    shapes::{Solids, Tones, dither, recoloured, tiles},
    tileset::{Prop, TilesetArt},
};
use crate::art::{
    canvas::{Pixmap, noise},
    palette::{CLEAR, DUSK, ICE, INK, MOSS, OCHRE, STEEL, WHITE},
};

const METAL: Tones = [STEEL[1], STEEL[2], STEEL[3]];
const FROST: Tones = [ICE[1], ICE[2], ICE[3]];
const SNOW: Tones = [ICE[3], ICE[4], WHITE];

pub fn tileset() -> TilesetArt {
    let ground = [STEEL[0], ICE[0], ICE[1]];
    let tiling = [STEEL[0], STEEL[1], STEEL[2]];
    TilesetArt {
        terrains: [
            materials::rock([ICE[0], ICE[1], ICE[2], ICE[3]], Some(SNOW), 1),
            materials::framed(
                [STEEL[2], STEEL[3], STEEL[4], STEEL[5]],
                Trim::Lights(ICE[2], ICE[4]),
                materials::plates(METAL),
            ),
            materials::cave([STEEL[0], ICE[0], ICE[1]]),
            materials::bordered(
                [INK, STEEL[1]],
                materials::courses([DUSK[0], STEEL[0], ICE[0]], 8),
            ),
            materials::overhead(
                [STEEL[3], STEEL[5]],
                materials::rock([DUSK[0], ICE[0], ICE[1], ICE[2]], None, 2),
                materials::plates([STEEL[2], STEEL[3], STEEL[4]]),
            ),
            materials::soil(ground),
            materials::bordered([STEEL[0], ICE[1]], materials::plates(tiling)),
        ],
        fixtures: [STEEL[3], STEEL[5], WHITE],
        props: [
            nature::props(FROST, [ICE[1], ICE[1]], ground),
            fittings::props(tiling, [ICE[0], ICE[2], ICE[4]]),
            props(),
        ]
        .concat(),
    }
}

fn props() -> Vec<Prop> {
    vec![
        ("crystal", nature::crystals(1, FROST)),
        ("crystals", nature::crystals(2, FROST)),
        (
            "drift",
            tiles(2, 1, |canvas| canvas.ball(2, 10, 28, 16, &SNOW)),
        ),
        ("vat", vat(true)),
        ("broken_vat", vat(false)),
        (
            "servers",
            tiles(2, 3, |canvas| {
                for (left, top) in [(1, 6), (16, 13)] {
                    canvas.slab([left, top, 15, 48 - top], [STEEL[0], STEEL[1], STEEL[2]]);
                    canvas.paint([left + 2, top + 3, 11, 42 - top], |x, y| {
                        match (y % 4, noise(x + left, y, 1) % 9) {
                            (3, _) => STEEL[1],
                            (1, 0) => MOSS[2],
                            (1, 1) => ICE[2],
                            _ => INK,
                        }
                    });
                }
            }),
        ),
        (
            "bench",
            tiles(2, 2, |canvas| {
                for (x, height, liquid) in [(4, 8, MOSS[1]), (11, 6, DUSK[3]), (22, 10, ICE[2])] {
                    canvas.facet(
                        &[
                            (x, 22),
                            (x + 2, 22 - height),
                            (x + 4, 22 - height),
                            (x + 6, 22),
                        ],
                        [STEEL[2]; 3],
                    );
                    canvas.rect(x + 1, 19, 4, 3, liquid);
                }
                for area in [[3, 24, 2, 8], [19, 24, 10, 8], [1, 22, 30, 3]] {
                    canvas.slab(area, METAL);
                }
            }),
        ),
        (
            "leviathan",
            tiles(7, 3, |canvas| {
                for rib in 0..11 {
                    let (x, y, length) = (
                        28 + rib * 7,
                        12 + (rib - 4) * (rib - 4) / 3,
                        21 - (rib - 3_i32).abs() * 2,
                    );
                    canvas.ball(x, y, 7, 5, &[ICE[1]]);
                    canvas.facet(&[(x + 1, y), (x + 6, y - 6), (x + 5, y)], [ICE[1]; 3]);
                    canvas.facet(
                        &[
                            (x + 2, y + 4),
                            (x + 5, y + 4),
                            (x + 3, y + length),
                            (x - 2, y + length + 5),
                        ],
                        [ICE[1]; 3],
                    );
                }
                canvas.facet(
                    &[(1, 26), (12, 14), (27, 14), (28, 28), (8, 38), (18, 27)],
                    [ICE[1], ICE[1], ICE[2]],
                );
                canvas.disc(17, 20, 2, ICE[0]);
            }),
        ),
    ]
}

/// A specimen tank, or what is left when its specimen is out.
fn vat(whole: bool) -> Pixmap {
    tiles(2, 3, |canvas| {
        canvas.tube([6, 8, 20, 33], [MOSS[0], MOSS[0], MOSS[1]]);
        if whole {
            canvas.ball(11, 15, 10, 10, &[MOSS[1], MOSS[1], MOSS[2]]);
            for x in [12, 15, 19] {
                canvas.line((x, 23), (x + x % 3 - 1, 30 + x % 4), MOSS[1]);
            }
            canvas.rect(14, 19, 1, 2, MOSS[3]);
            canvas.rect(18, 19, 1, 2, MOSS[3]);
        } else {
            canvas.facet(
                &[
                    (6, 14),
                    (13, 19),
                    (17, 12),
                    (26, 18),
                    (26, 33),
                    (19, 29),
                    (14, 37),
                    (6, 30),
                ],
                [STEEL[0]; 3],
            );
        }
        canvas.tube([13, 0, 6, 7], METAL);
        canvas.slab([4, 4, 24, 5], METAL);
        canvas.slab([3, 40, 26, 8], METAL);
        canvas.rect(8, 43, 6, 2, if whole { MOSS[2] } else { OCHRE[2] });
    })
}

/// Curtains of light, brightest along their hem.
fn aurora() -> Pixmap {
    Pixmap::from_fn(WIDTH, HEIGHT, |x, y| {
        let above = 60.0 + 90.0 * curve(x, 6, 2) + 14.0 * curve(x, 23, 4) - y as f32;
        let length = (24.0 + 34.0 * curve(x, 120, 6)) * (0.3 + curve(x, 9, 11));
        let strength = if above < 0.0 {
            1.0 + above / 4.0
        } else {
            1.0 - above / length
        };
        if y < 2 {
            CLEAR
        } else if dither(x, y, strength * 2.0 - 1.2) {
            MOSS[1]
        } else if dither(x, y, strength * 2.0) {
            MOSS[0]
        } else {
            CLEAR
        }
    })
}

pub fn backdrop() -> ParallaxArt {
    let mut night = sky(&[(0, INK), (24, STEEL[0]), (105, ICE[0]), (150, ICE[1])]);
    stars(&mut night, 170, [STEEL[2], ICE[3]]);
    let peaks = |x| 170.0 + 130.0 * (rough(x, 11, 31) - 0.5).abs() + 12.0 * rough(x, 30, 2);
    let shelf = |x| 276.0 - 12.0 * (rough(x, 8, 17) * 4.0).floor() - 3.0 * curve(x, 60, 1);
    let mut station = Pixmap::new(WIDTH, HEIGHT);
    let dark = [STEEL[1]; 3];
    let skyline = [
        (60, fittings::dome(dark, ICE[2])),
        (165, fittings::dish(dark)),
        (400, fittings::mast(dark, ICE[2])),
        (610, fittings::dish(dark).mirrored()),
        (680, fittings::dome(dark, ICE[2])),
    ];
    for (x, picture) in skyline {
        let foot = shelf(x).max(shelf(x + picture.width)) as i32 + 2;
        let lit = recoloured(
            &picture,
            |_, _, colour| if colour == INK { STEEL[1] } else { colour },
        );
        stand(&mut station, &lit, x, foot);
    }
    station.blit(&ridge(shelf, STEEL[1], STEEL[2]), 0, 0);
    let seracs =
        |x| 325.0 - 40.0 * rough(x, 9, 5) - 50.0 * curve(x, 70, 9).powi(3) * curve(x, 7, 3);
    ParallaxArt {
        ambient: "Snow",
        layers: vec![
            ParallaxPicture::still(night, 0.0),
            ParallaxPicture {
                picture: aurora(),
                parallax: 0.02,
                drift: 2.0,
            },
            ParallaxPicture::still(ridge(peaks, ICE[0], ICE[1]), 0.08),
            ParallaxPicture::still(station, 0.2),
            ParallaxPicture::still(ridge(seracs, STEEL[0], STEEL[1]), 0.4),
        ],
    }
}

/// The backdrop of the levels that lie under the ice.
pub fn glacier() -> ParallaxArt {
    let mut far = Pixmap::new(WIDTH, HEIGHT);
    for (x, size) in [(110, 6), (200, 4), (470, 8), (730, 5)] {
        stand(
            &mut far,
            &nature::crystals(size, [STEEL[1], ICE[1], ICE[2]]),
            x,
            300,
        );
    }
    far.blit(&cavern(105.0, 210, STEEL[1], ICE[1]), 0, 0);
    ParallaxArt {
        ambient: "Snow",
        layers: vec![
            ParallaxPicture::still(sky(&[(0, STEEL[0]), (60, DUSK[1])]), 0.04),
            ParallaxPicture::still(far, 0.12),
            ParallaxPicture::still(cavern(80.0, 330, STEEL[0], ICE[1]), 0.24),
            ParallaxPicture::still(cavern(45.0, 450, DUSK[0], ICE[0]), 0.44),
        ],
    }
}
