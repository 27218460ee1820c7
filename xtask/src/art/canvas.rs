//! A picture in memory, with the few drawing operations that pixel art needs.

use std::{fs, path::Path};

use anyhow::{Context, Result};

use super::palette::{CLEAR, Colour};

/// Drawing outside a canvas does nothing, and reading there gives [`CLEAR`].
#[derive(Clone)]
pub struct Pixmap {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Colour>,
}

impl Pixmap {
    pub fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| CLEAR)
    }

    pub fn from_fn(width: i32, height: i32, colour: impl Fn(i32, i32) -> Colour) -> Self {
        let pixels = (0..width * height)
            .map(|at| colour(at % width, at / width))
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    /// One character per pixel. Characters that `key` lacks are clear.
    pub fn from_rows(rows: &[&str], key: &[(char, Colour)]) -> Self {
        let width = rows
            .iter()
            .map(|row| row.chars().count())
            .max()
            .unwrap_or(0);
        Self::from_fn(width as i32, rows.len() as i32, |x, y| {
            let mark = rows[y as usize].chars().nth(x as usize);
            key.iter()
                .find(|(name, _)| Some(*name) == mark)
                .map_or(CLEAR, |(_, colour)| *colour)
        })
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> Colour {
        self.index(x, y).map_or(CLEAR, |index| self.pixels[index])
    }

    pub fn set(&mut self, x: i32, y: i32, colour: Colour) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = colour;
        }
    }

    pub fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Colour) {
        for row in y..y + height {
            for column in x..x + width {
                self.set(column, row, colour);
            }
        }
    }

    pub fn line(&mut self, from: (i32, i32), to: (i32, i32), colour: Colour) {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let steps = across.abs().max(down.abs()).max(1);
        for step in 0..=steps {
            let along = |span: i32| (2 * span * step + steps).div_euclid(2 * steps);
            self.set(from.0 + along(across), from.1 + along(down), colour);
        }
    }

    pub fn disc(&mut self, x: i32, y: i32, radius: i32, colour: Colour) {
        for down in -radius..=radius {
            let reach = (radius * radius + radius / 2 - down * down).isqrt();
            self.rect(x - reach, y + down, 2 * reach + 1, 1, colour);
        }
    }

    /// Draws the pixels of `other` that are not clear, with its top left corner at `x`, `y`.
    pub fn blit(&mut self, other: &Pixmap, x: i32, y: i32) {
        for (at, &colour) in (0..)
            .zip(&other.pixels)
            .filter(|(_, colour)| **colour != CLEAR)
        {
            self.set(x + at % other.width, y + at / other.width, colour);
        }
    }

    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(self.width - 1 - x, y)
        })
    }

    /// Fills the clear pixels that share an edge with a drawn one.
    pub fn outlined(&self, colour: Colour) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)];
            let touches = beside
                .iter()
                .any(|(dx, dy)| self.get(x + dx, y + dy) != CLEAR);
            if self.get(x, y) == CLEAR && touches {
                colour
            } else {
                self.get(x, y)
            }
        })
    }

    /// Writes a PNG, creating its folder.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        write(path, bytes)
    }
}

/// Writes a file, creating its folder.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// A well-mixed number for each place and `seed`, so that textures are the same on every run.
pub fn noise(x: i32, y: i32, seed: u32) -> u32 {
    [x as u32, y as u32, seed]
        .iter()
        .fold(0x9e37_79b9_u32, |hash, part| {
            let hash = (hash ^ part).wrapping_mul(0x85eb_ca6b);
            (hash ^ (hash >> 15))
                .wrapping_mul(0xc2b2_ae35)
                .rotate_left(13)
        })
}
