//! The colony's hardware, which every area has in its own colours.

use super::{
    shapes::{Solids, Tones, tiles},
    tileset::Prop,
};
use crate::art::{
    canvas::{Pixmap, noise},
    palette::{CLEAR, Colour, INK, WHITE},
};

/// Props of `metal`, whose lamps and screens shine in `glow`.
pub fn props(metal: Tones, glow: Tones) -> Vec<Prop> {
    [
        structure(metal),
        panelling(metal, glow[0]),
        lamps(metal, glow),
        machines(metal, glow),
    ]
    .concat()
}

fn structure(metal @ [dark, mid, light]: Tones) -> Vec<Prop> {
    let pipe = tiles(1, 1, |canvas| {
        canvas.tube([0, 5, 16, 6], metal);
        canvas.slab([6, 4, 3, 8], metal);
    });
    vec![
        (
            "post",
            tiles(1, 1, |canvas| canvas.truss([4, 0, 8, 16], metal)),
        ),
        (
            "girder",
            tiles(1, 1, |canvas| canvas.truss([0, 0, 16, 8], metal)),
        ),
        ("riser", Pixmap::from_fn(16, 16, |x, y| pipe.get(y, x))),
        ("pipe", pipe),
        (
            "chain",
            tiles(1, 1, |canvas| {
                canvas.paint([7, 0, 3, 16], |x, y| match (x, y % 4) {
                    (1, 0 | 3) => light,
                    (0 | 2, 1 | 2) => mid,
                    _ => CLEAR,
                })
            }),
        ),
        (
            "railing",
            tiles(1, 1, |canvas| {
                canvas.rect(0, 11, 16, 1, mid);
                canvas.slab([7, 7, 2, 9], metal);
                canvas.rect(0, 6, 16, 1, light);
            }),
        ),
        (
            "cable",
            tiles(3, 1, |canvas| {
                canvas.cable([0, 0, 48, 13], mid);
                canvas.cable([8, 0, 30, 7], light);
            }),
        ),
        (
            "crates",
            tiles(2, 2, |canvas| {
                for (x, y, size) in [(1, 18, 14), (16, 20, 12), (5, 7, 11)] {
                    canvas.slab([x, y, size, size], metal);
                    canvas.rect(x + 2, y + 2, size - 4, size - 4, dark);
                    canvas.line((x + 2, y + size - 3), (x + size - 3, y + 2), mid);
                    canvas.line((x + 2, y + 2), (x + size - 3, y + size - 3), mid);
                }
            }),
        ),
        (
            "grate",
            tiles(1, 1, |canvas| {
                canvas.slab([1, 2, 14, 12], metal);
                canvas.paint([3, 4, 10, 8], |_, y| if y % 2 == 0 { INK } else { mid });
            }),
        ),
        (
            "roundel",
            tiles(4, 4, |canvas| {
                canvas.paint([0, 0, 64, 64], |x, y| {
                    let (across, down) = ((2 * x - 63).abs(), (2 * y - 63).abs());
                    let ring = (52..60).contains(&(across * across + down * down).isqrt())
                        && across.min(down) > 6;
                    let letter = down < 26 && across < 22 && (across > 14 || down < 4);
                    if (ring || letter) && !noise(x, y, 2).is_multiple_of(9) {
                        light
                    } else {
                        CLEAR
                    }
                })
            }),
        ),
    ]
}

/// What breaks up a long back wall.
fn panelling(metal @ [dark, mid, _]: Tones, paint: Colour) -> Vec<Prop> {
    let pilaster = tiles(1, 1, |canvas| {
        canvas.paint([2, 0, 12, 16], |x, y| match x {
            0 | 10 | 11 => INK,
            1 | 9 => mid,
            3 | 7 if y % 8 == 3 => mid,
            _ => dark,
        })
    });
    let mut capital = pilaster.clone();
    capital.facet(&[(0, 0), (16, 0), (16, 3), (13, 7), (3, 7), (0, 3)], metal);
    let dado = tiles(1, 1, |canvas| {
        canvas.paint([0, 0, 16, 16], |x, y| match y {
            0 => mid,
            1..=3 => paint,
            4 => INK,
            7..=13 if x % 8 == 3 => INK,
            _ => dark,
        })
    });
    vec![("pilaster", pilaster), ("capital", capital), ("dado", dado)]
}

fn lamps(metal @ [_, mid, light]: Tones, glow: Tones) -> Vec<Prop> {
    let shade = |canvas: &mut Pixmap, x: i32, y: i32| {
        canvas.facet(
            &[(x, y + 4), (x + 2, y), (x + 8, y), (x + 10, y + 4)],
            metal,
        );
        canvas.rect(x + 2, y + 4, 6, 2, glow[2]);
        canvas.rect(x + 4, y + 4, 2, 1, WHITE);
    };
    vec![
        (
            "lamp",
            tiles(1, 1, |canvas| {
                canvas.rect(7, 0, 1, 6, light);
                shade(canvas, 3, 5);
            }),
        ),
        (
            "lamp_post",
            tiles(1, 3, |canvas| {
                canvas.slab([2, 3, 2, 45], metal);
                canvas.slab([1, 40, 5, 8], metal);
                canvas.rect(2, 2, 9, 1, light);
                shade(canvas, 5, 3);
            }),
        ),
        ("mast", mast(metal, glow[2])),
        (
            "arrow",
            tiles(1, 1, |canvas| {
                canvas.slab([1, 3, 14, 10], metal);
                canvas.rect(3, 7, 6, 2, glow[1]);
                canvas.facet(&[(8, 4), (13, 8), (8, 12)], [glow[1]; 3]);
                canvas.rect(7, 13, 2, 3, mid);
            }),
        ),
    ]
}

/// A guyed aerial with a beacon.
pub fn mast(metal @ [_, mid, light]: Tones, beacon: Colour) -> Pixmap {
    tiles(3, 6, |canvas| {
        canvas.line((23, 34), (2, 95), mid);
        canvas.line((24, 34), (45, 95), mid);
        canvas.truss([20, 32, 8, 64], metal);
        canvas.slab([23, 4, 2, 28], metal);
        for (y, reach) in [(11, 4), (17, 7), (23, 5)] {
            canvas.rect(24 - reach, y, 2 * reach, 1, light);
        }
        canvas.slab([17, 31, 14, 3], metal);
        canvas.rect(23, 2, 2, 2, beacon);
    })
}

/// A radio dish that looks up and to the left.
pub fn dish(metal @ [dark, mid, light]: Tones) -> Pixmap {
    tiles(3, 4, |canvas| {
        canvas.facet(&[(17, 64), (25, 30), (31, 30), (39, 64)], metal);
        canvas.facet(&[(26, 60), (28, 44), (31, 60)], [dark; 3]);
        canvas.facet(
            &[(3, 33), (37, 3), (40, 15), (37, 27), (28, 35), (15, 37)],
            metal,
        );
        canvas.facet(
            &[(3, 33), (13, 19), (25, 8), (37, 3), (29, 17), (17, 28)],
            [mid, dark, light],
        );
        for foot in [(8, 28), (21, 19), (32, 7)] {
            canvas.line(foot, (9, 7), light);
        }
        canvas.disc(9, 7, 2, light);
    })
}

/// A habitat with a row of lit windows.
pub fn dome(metal @ [dark, _, _]: Tones, window: Colour) -> Pixmap {
    tiles(6, 3, |canvas| {
        canvas.slab([40, 1, 12, 6], metal);
        canvas.ball(4, 5, 84, 86, &metal);
        for rib in [14, 34] {
            canvas.cable(
                [46 - rib - 4, 8 + rib / 3 + rib * rib / 400, 2 * rib + 8, 4],
                dark,
            );
        }
        canvas.slab([3, 42, 86, 6], metal);
        canvas.slab([68, 27, 26, 21], metal);
        canvas.rect(76, 32, 11, 16, dark);
        canvas.rect(79, 29, 5, 1, window);
        for x in [16, 29, 42, 55] {
            canvas.rect(x - 1, 31, 9, 7, dark);
            canvas.rect(x, 32, 7, 4, if x == 42 { INK } else { window });
        }
    })
}

fn machines(metal @ [dark, mid, light]: Tones, glow: Tones) -> Vec<Prop> {
    let screen = move |canvas: &mut Pixmap, [x, y, width, height]: [i32; 4]| {
        canvas.slab([x, y, width, height], metal);
        canvas.paint([x + 2, y + 2, width - 4, height - 4], |across, down| {
            let text = down % 2 == 1
                && across > 0
                && across < 3 + (noise(x, down, 4) % (width as u32 - 7)) as i32;
            if text { glow[1] } else { INK }
        });
    };
    vec![
        (
            "screen",
            tiles(2, 1, |canvas| screen(canvas, [3, 1, 26, 15])),
        ),
        (
            "console",
            tiles(2, 2, |canvas| {
                screen(canvas, [3, 8, 16, 13]);
                screen(canvas, [19, 12, 11, 9]);
                canvas.slab([3, 23, 26, 9], metal);
                canvas.slab([1, 21, 30, 3], metal);
                canvas.paint(
                    [6, 26, 20, 1],
                    |x, _| if x % 3 == 0 { glow[0] } else { dark },
                );
            }),
        ),
        (
            "fan",
            tiles(2, 2, |canvas| {
                canvas.slab([1, 1, 30, 30], metal);
                canvas.disc(15, 15, 12, INK);
                for (x, y) in [(10, 3), (-3, 10), (-10, -3), (3, -10)] {
                    canvas.facet(
                        &[
                            (16, 16),
                            (16 + x, 16 + y),
                            (16 + x * 2 / 3 - y * 2 / 3, 16 + y * 2 / 3 + x * 2 / 3),
                        ],
                        [dark, mid, mid],
                    );
                }
                canvas.disc(15, 15, 2, light);
            }),
        ),
        (
            "window",
            tiles(3, 2, |canvas| {
                canvas.slab([2, 4, 44, 24], metal);
                canvas.paint([4, 6, 40, 19], |x, y| match (x + y) % 27 {
                    _ if x % 14 >= 12 => mid,
                    9..=12 | 15 => glow[1],
                    _ => glow[0],
                });
            }),
        ),
        (
            "tank",
            tiles(2, 3, |canvas| {
                canvas.ball(4, 3, 24, 14, &metal);
                canvas.tube([4, 10, 24, 34], metal);
                for y in [12, 38] {
                    canvas.slab([3, y, 26, 3], metal);
                }
                canvas.rect(18, 19, 3, 15, INK);
                canvas.rect(19, 25, 1, 8, glow[1]);
                canvas.slab([6, 44, 20, 4], [dark, dark, mid]);
            }),
        ),
        ("dish", dish(metal)),
        ("dome", dome(metal, glow[1])),
    ]
}
