//! Parallax layers that repeat sideways, and the file that lists them.

use std::{f32::consts::TAU, fmt::Write, path::Path};

use anyhow::Result;

use super::shapes::{dither, recoloured, upside_down};
use crate::art::{
    canvas::{Pixmap, noise, write},
    palette::{CLEAR, Colour},
};

pub const WIDTH: i32 = 960;
pub const HEIGHT: i32 = 360;

pub struct ParallaxPicture {
    pub picture: Pixmap,
    /// The share of the camera's sideways motion that it follows.
    pub parallax: f32,
    /// Pixels a second.
    pub drift: f32,
}

impl ParallaxPicture {
    pub fn still(picture: Pixmap, parallax: f32) -> Self {
        Self {
            picture,
            parallax,
            drift: 0.0,
        }
    }
}

pub struct ParallaxArt {
    pub ambient: &'static str,
    /// Back to front. The first is opaque.
    pub layers: Vec<ParallaxPicture>,
}

impl ParallaxArt {
    pub fn save(&self, name: &str, folder: &Path) -> Result<()> {
        let [red, green, blue, _] = self.layers[0].picture.get(0, 0);
        let mut ron = format!(
            "(\n    sky: \"#{red:02x}{green:02x}{blue:02x}\",\n    ambient: {},\n    layers: [\n",
            self.ambient
        );
        for (
            index,
            ParallaxPicture {
                picture,
                parallax,
                drift,
            },
        ) in self.layers.iter().enumerate()
        {
            let image = format!("{name}_{index}.png");
            picture.save(&folder.join(&image))?;
            let rise = parallax / 4.0;
            writeln!(
                ron,
                "        (image: {image:?}, parallax: ({parallax:?}, {rise:?}), drift: {drift:?}),"
            )?;
        }
        write(&folder.join(format!("{name}.ron")), ron + "    ],\n)\n")
    }
}

/// A smooth curve between 0 and 1 with `knots` turning points, which joins up across [`WIDTH`].
pub fn curve(x: i32, knots: i32, seed: u32) -> f32 {
    let at = x.rem_euclid(WIDTH) * knots;
    let knot = |index: i32| (noise(index % knots, 0, seed) % 1000) as f32 / 1000.0;
    let ease = 0.5 - 0.5 * ((at % WIDTH) as f32 / WIDTH as f32 * TAU / 2.0).cos();
    knot(at / WIDTH) * (1.0 - ease) + knot(at / WIDTH + 1) * ease
}

/// A [`curve`] with finer ones on top.
pub fn rough(x: i32, knots: i32, seed: u32) -> f32 {
    0.72 * curve(x, knots, seed)
        + 0.2 * curve(x, knots * 3, seed + 1)
        + 0.08 * curve(x, knots * 9, seed + 2)
}

/// Bands of colour, each from its row down, whose borders waver and are dithered.
pub fn sky(bands: &[(i32, Colour)]) -> Pixmap {
    Pixmap::from_fn(WIDTH, HEIGHT, |x, y| {
        let reached = |top: i32| {
            dither(
                x,
                y,
                ((y - top) as f32 + 8.0 * curve(x, 5, top as u32)) / 22.0,
            )
        };
        bands
            .iter()
            .rev()
            .find(|(top, _)| reached(*top))
            .unwrap_or(&bands[0])
            .1
    })
}

/// Scatters stars above the row `lowest`, thinning out towards it.
pub fn stars(sky: &mut Pixmap, lowest: u32, [dim, bright]: [Colour; 2]) {
    for star in 0..170 {
        let row = |seed| noise(star, seed, 5) % lowest;
        let (x, y) = (
            (noise(star, 0, 5) % WIDTH as u32) as i32,
            3 + row(1).min(row(2)) as i32,
        );
        if star % 19 == 0 {
            sky.rect(x - 1, y, 3, 1, dim);
            sky.rect(x, y - 1, 1, 3, dim);
        }
        sky.set(x, y, if star % 19 % 5 == 0 { bright } else { dim });
    }
}

/// Land below the row `top(x)`. Slopes that face left catch the `light`.
pub fn ridge(top: impl Fn(i32) -> f32, body: Colour, light: Colour) -> Pixmap {
    let tops: Vec<f32> = (0..WIDTH).map(top).collect();
    let top = |x: i32| tops[x.rem_euclid(WIDTH) as usize];
    Pixmap::from_fn(WIDTH, HEIGHT, |x, y| {
        let depth = y as f32 - top(x);
        let along = x - depth as i32 / 2;
        let facing = (top(along - 4) - top(along + 4)).clamp(0.0, 9.0);
        if depth < 0.0 {
            CLEAR
        } else if depth < 1.0
            || dither(x, y, (facing * 3.5 - depth) / 20.0 * facing.min(0.5) * 1.2) && y % 4 != 3
        {
            light
        } else {
            body
        }
    })
}

/// A cavern's floor and roof, each `reach` rows deep at most, with spires that sometimes meet.
pub fn cavern(reach: f32, seed: u32, body: Colour, light: Colour) -> Pixmap {
    let half = |seed: u32| {
        ridge(
            |x| {
                let spire = (curve(x, 44, seed) * curve(x, 13, seed + 1)).powi(2);
                let pillar = ((curve(x, 11, seed / 10) - 0.72).max(0.0) * 4.0).powi(3);
                (HEIGHT as f32 - 20.0 - reach * (rough(x, 7, seed) + 0.9 * spire) - 200.0 * pillar)
                    .max(150.0)
            },
            body,
            body,
        )
    };
    let is_ledge = |x: i32, y: i32| noise((x + y * 5) % WIDTH / 8, y, seed).is_multiple_of(45);
    let mut rock = half(seed);
    rock.blit(&upside_down(&half(seed + 5)), 0, 0);
    Pixmap::from_fn(WIDTH, HEIGHT, |x, y| {
        let inner = (4..HEIGHT - 4).contains(&y);
        match rock.get(x, y) {
            CLEAR => CLEAR,
            _ if inner && rock.get((x + WIDTH - 2) % WIDTH, y - 1) == CLEAR => light,
            _ if inner
                && is_ledge(x, y)
                && (rock.get(x, y - 26) == CLEAR || rock.get(x, y + 26) == CLEAR) =>
            {
                light
            }
            _ => body,
        }
    })
}

/// Long thin clouds between two rows.
pub fn clouds(top: i32, bottom: i32, [under, body]: [Colour; 2], seed: u32) -> Pixmap {
    let mut layer = Pixmap::new(WIDTH, HEIGHT);
    for cloud in 0..9 {
        let pick = |part, span: i32| (noise(cloud, part, seed) % span as u32) as i32;
        let (x, y) = (cloud * WIDTH / 9 + pick(0, 60), top + pick(1, bottom - top));
        for streak in 0..4 {
            let (width, height) = (40 + pick(2 + streak, 90), 3 + pick(6 + streak, 4));
            let mut puff = Pixmap::new(width, height);
            puff.ball(0, 0, width, height, &[body]);
            stand(&mut layer, &puff, x + pick(10 + streak, 70), y - streak * 3);
        }
    }
    recoloured(&layer, |x, y, _| {
        if layer.get(x, y + 1) == CLEAR {
            under
        } else {
            body
        }
    })
}

/// Draws a picture with its bottom left corner at `x`, `y`, wrapping round the layer's sides.
pub fn stand(layer: &mut Pixmap, picture: &Pixmap, x: i32, y: i32) {
    for shift in [0, WIDTH] {
        layer.blit(picture, x - shift, y - picture.height);
    }
}
