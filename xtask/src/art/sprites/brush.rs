//! Shapes that are lit from the top left, and pictures spelt in letters.

use crate::art::{
    canvas::Pixmap,
    palette::{CLEAR, Colour, DUSK, FIRE, ICE, INK, MOSS, OCHRE, STEEL, WHITE},
};

pub type Point = (i32, i32);

/// Marks the pixels that take a player's or a key's colour, until a sheet splits them off.
/// Translucent pixels are paint too.
pub const PAINT_ALPHA: u8 = 254;
pub const PAINT: [Colour; 3] = [paint(STEEL[3]), paint(STEEL[4]), paint(WHITE)];

const fn paint([red, green, blue, _]: Colour) -> Colour {
    [red, green, blue, PAINT_ALPHA]
}

/// A picture from rows of letters, each ramp from dark to light. A dot is clear.
pub fn spell(rows: &str) -> Pixmap {
    let ramps: [(&str, &[Colour]); 8] = [
        ("#W", &[INK, WHITE]),
        ("012345", &STEEL),
        ("abcdef", &OCHRE),
        ("hijkl", &ICE),
        ("mnop", &MOSS),
        ("rstu", &FIRE),
        ("vwxyz", &DUSK),
        ("ABC", &PAINT),
    ];
    let key: Vec<_> = ramps
        .iter()
        .flat_map(|(letters, ramp)| letters.chars().zip(ramp.iter().copied()))
        .collect();
    Pixmap::from_rows(&rows.split_whitespace().collect::<Vec<_>>(), &key)
}

/// The colour of `ramp` at `level`, which runs from 0 to 1.
pub fn shade(ramp: &[Colour], level: f32) -> Colour {
    ramp[((level * ramp.len() as f32) as usize).min(ramp.len() - 1)]
}

impl Pixmap {
    /// Draws the picture that [`spell`] makes of `rows`.
    pub fn stamp(&mut self, x: i32, y: i32, rows: &str) {
        self.blit(&spell(rows), x, y);
    }

    /// A box with cut corners, from a ramp of shadow, face and highlight.
    pub fn plate(&mut self, x: i32, y: i32, width: i32, height: i32, ramp: &[Colour]) {
        let plate = Pixmap::from_fn(width, height, |across, down| {
            let side = across == 0 || across == width - 1;
            let end = down == 0 || down == height - 1;
            match (side, end) {
                (true, true) => CLEAR,
                (false, false) => ramp[1],
                _ if across == 0 || down == 0 => ramp[2],
                _ => ramp[0],
            }
        });
        self.blit(&plate, x, y);
    }

    /// A lit ellipsoid that fills a box.
    pub fn ball(&mut self, x: i32, y: i32, width: i32, height: i32, ramp: &[Colour]) {
        let ball = Pixmap::radial(width, height, |across, down| {
            let depth = (1.0 - across * across - down * down).sqrt();
            shade(ramp, 0.25 - 0.3 * across - 0.42 * down + 0.42 * depth)
        });
        self.blit(&ball, x, y);
    }

    /// An ellipse, coloured by each pixel's place in it from -1 to 1.
    pub fn radial(width: i32, height: i32, colour: impl Fn(f32, f32) -> Colour) -> Self {
        let unit = |at: i32, span: i32| (2 * at + 1 - span) as f32 / span as f32;
        Self::from_fn(width, height, |x, y| {
            let (across, down) = (unit(x, width), unit(y, height));
            if across.hypot(down) < 1.0 {
                colour(across, down)
            } else {
                CLEAR
            }
        })
    }

    /// A thick line through `joints`, with `light` along its upper left.
    pub fn limb(&mut self, joints: &[Point], thickness: i32, dark: Colour, light: Colour) {
        for (colour, size) in [(dark, thickness), (light, thickness - 1)] {
            for (pair, at) in joints
                .windows(2)
                .flat_map(|pair| (0..size * size).map(move |at| (pair, at)))
            {
                let moved = |(x, y): Point| {
                    let back = thickness / 2;
                    (x + at % size - back, y + at / size - back)
                };
                self.line(moved(pair[0]), moved(pair[1]), colour);
            }
        }
    }

    pub fn mapped(&self, colour: impl Fn(Colour) -> Colour) -> Self {
        Self::from_fn(self.width, self.height, |x, y| colour(self.get(x, y)))
    }

    /// Replaces each colour of `from` with the one at its place in `to`.
    pub fn recoloured(&self, from: &[Colour], to: &[Colour]) -> Self {
        self.mapped(|old| {
            let place = from.iter().position(|colour| *colour == old);
            place.map_or(old, |place| to[place])
        })
    }

    pub fn shifted(&self, right: i32, down: i32) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(x - right, y - down)
        })
    }

    /// Turned anticlockwise about a corner between pixels.
    pub fn turned(&self, degrees: f32, (x0, y0): Point) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self::from_fn(self.width, self.height, |x, y| {
            let (across, down) = ((x - x0) as f32 + 0.5, (y - y0) as f32 + 0.5);
            self.get(
                x0 + (across * cos - down * sin).floor() as i32,
                y0 + (across * sin + down * cos).floor() as i32,
            )
        })
    }

    /// The picture with its reflection below it.
    pub fn reflected(&self) -> Self {
        let height = 2 * self.height;
        Self::from_fn(self.width, height, |x, y| {
            self.get(x, y.min(height - 1 - y))
        })
    }

    /// In the middle of a larger canvas.
    pub fn centred(&self, width: i32, height: i32) -> Self {
        let mut larger = Self::new(width, height);
        larger.blit(self, (width - self.width) / 2, (height - self.height) / 2);
        larger
    }

    /// One pixel larger all round, with an outline there.
    pub fn inked(&self) -> Self {
        self.centred(self.width + 2, self.height + 2).outlined(INK)
    }

    /// Draws `other` with an outline that parts it from what is beneath.
    pub fn overlay(&mut self, other: &Pixmap, x: i32, y: i32) {
        self.blit(&other.inked(), x - 1, y - 1);
    }
}

/// A canvas of this size after `draw` has worked on it.
pub fn drawn(width: i32, height: i32, draw: impl FnOnce(&mut Pixmap)) -> Pixmap {
    let mut canvas = Pixmap::new(width, height);
    draw(&mut canvas);
    canvas
}

/// Slanted warning stripes.
pub fn stripes(width: i32, height: i32) -> Pixmap {
    Pixmap::from_fn(width, height, |x, y| {
        [FIRE[3], STEEL[0]][((x + y) / 4 % 2) as usize]
    })
}
