//! Shaded solids from which props and skylines are put together.

use super::terrain::TILE;
use crate::art::{
    canvas::Pixmap,
    palette::{CLEAR, Colour},
};

/// Shadow, body and highlight. Light comes from the upper left.
pub type Tones = [Colour; 3];

/// A blank picture of whole tiles, drawn on by `draw`.
pub fn tiles(columns: i32, rows: i32, draw: impl FnOnce(&mut Pixmap)) -> Pixmap {
    let mut canvas = Pixmap::new(columns * TILE, rows * TILE);
    draw(&mut canvas);
    canvas
}

/// Whether a pixel is lit in an ordered dither that lights `share` (0 to 1) of them.
pub fn dither(x: i32, y: i32, share: f32) -> bool {
    const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    f32::from(ORDER[y as usize % 4][x as usize % 4]) + 0.5 < share * 16.0
}

/// Drawing operations that scenery needs beyond the canvas's own.
pub trait Solids {
    /// Colours the pixels of the box `[x, y, width, height]`, by their place within it.
    fn paint(&mut self, area: [i32; 4], colour: impl Fn(i32, i32) -> Colour);

    fn slab(&mut self, area @ [_, _, width, height]: [i32; 4], [dark, mid, light]: Tones) {
        self.paint(area, |x, y| {
            if y == 0 {
                light
            } else if x == width - 1 || y == height - 1 {
                dark
            } else {
                mid
            }
        });
    }

    /// A cylinder along the longer side of `area`.
    fn tube(&mut self, area @ [_, _, width, height]: [i32; 4], [dark, mid, light]: Tones) {
        self.paint(area, |x, y| {
            match if width > height {
                y * 10 / height
            } else {
                x * 10 / width
            } {
                1 | 2 => light,
                7.. => dark,
                _ => mid,
            }
        });
    }

    /// A lattice girder along the longer side of `area`.
    fn truss(&mut self, area @ [_, _, width, height]: [i32; 4], [dark, mid, light]: Tones) {
        let span = width.min(height);
        self.paint(area, |x, y| {
            let (along, across) = if width > height {
                (x % span, y)
            } else {
                (y % span, x)
            };
            if across == 0 {
                light
            } else if across == 1 || across == span - 1 {
                mid
            } else if along == across || along == span - 1 - across {
                dark
            } else {
                CLEAR
            }
        });
    }

    /// A polygon, lit along its top and shaded down its right.
    fn facet(&mut self, corners: &[(i32, i32)], [dark, mid, light]: Tones) {
        let inside = |x: i32, y: i32| {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = sides.filter(|(a, b)| {
                let at = || {
                    a.0 as f32 + (b.0 - a.0) as f32 * ((y - a.1) as f32 + 0.5) / (b.1 - a.1) as f32
                };
                (a.1 <= y) != (b.1 <= y) && x as f32 + 0.5 < at()
            });
            crossed.count() % 2 == 1
        };
        let most = |part: fn(&(i32, i32)) -> i32| corners.iter().map(part).max().unwrap_or(0);
        let (left, top) = (-most(|at| -at.0), -most(|at| -at.1));
        self.paint(
            [left, top, most(|at| at.0) - left, most(|at| at.1) - top],
            |x, y| {
                let (x, y) = (x + left, y + top);
                if !inside(x, y) {
                    CLEAR
                } else if !inside(x - 1, y - 1) && inside(x + 1, y) {
                    light
                } else if !inside(x + 3, y + 1) {
                    dark
                } else {
                    mid
                }
            },
        );
    }

    /// A line that sags between the top corners of `area`.
    fn cable(&mut self, area @ [_, _, width, height]: [i32; 4], colour: Colour) {
        let sag = |x: i32| 4 * (height - 1) * x * (width - x) / (width * width);
        self.paint(area, |x, y| {
            let (here, next) = (sag(x), sag(x + 1));
            if y == here || (here.min(next) + 1..here.max(next)).contains(&y) {
                colour
            } else {
                CLEAR
            }
        });
    }
}

impl Solids for Pixmap {
    fn paint(&mut self, [x, y, width, height]: [i32; 4], colour: impl Fn(i32, i32) -> Colour) {
        self.blit(&Pixmap::from_fn(width, height, colour), x, y);
    }
}

/// A picture with its drawn pixels recoloured by their place and colour.
pub fn recoloured(picture: &Pixmap, colour: impl Fn(i32, i32, Colour) -> Colour) -> Pixmap {
    Pixmap::from_fn(picture.width, picture.height, |x, y| {
        match picture.get(x, y) {
            CLEAR => CLEAR,
            drawn => colour(x, y, drawn),
        }
    })
}

/// A picture in one colour with a lit rim, as it looks from far away.
pub fn silhouette(picture: &Pixmap, body: Colour, rim: Colour) -> Pixmap {
    recoloured(picture, |x, y, _| {
        if picture.get(x, y - 1) == CLEAR && picture.get(x, y + 2) != CLEAR {
            rim
        } else {
            body
        }
    })
}

pub fn upside_down(picture: &Pixmap) -> Pixmap {
    Pixmap::from_fn(picture.width, picture.height, |x, y| {
        picture.get(x, picture.height - 1 - y)
    })
}
