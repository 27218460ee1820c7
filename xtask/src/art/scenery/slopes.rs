//! Slopes, half tiles and thin walls, cut from a terrain's own material.

use super::{
    materials::Material,
    terrain::{TILE, TileOutline},
};
use crate::art::{
    canvas::Pixmap,
    palette::{CLEAR, INK},
};

/// A picture of whole tiles, and the polygon of each of those that has one, by its column in the
/// top row.
pub struct ShapedTiles {
    pub picture: Pixmap,
    pub polygons: Vec<(i32, &'static str)>,
}

/// Side by side: a steep slope, a gentle one of two tiles, a half tile and a thin wall. Beneath each
/// is the tile that joins it to the inside of the ground. Tiled flips them for the other way.
pub fn of(material: &Material) -> ShapedTiles {
    let [top, inner, upright] = [TileOutline::TOP, TileOutline::INNER, TileOutline::UPRIGHT];
    let picture = Pixmap::from_fn(5 * TILE, 2 * TILE, |across, y| {
        let x = across % TILE;
        let surface = match across / TILE {
            0 => TILE - 1 - x,
            1 | 2 => TILE - (across - TILE + 1) / 2,
            3 => TILE / 2,
            _ => {
                return match x {
                    _ if y >= TILE => CLEAR,
                    5 | 10 => INK,
                    6 | 7 => material(upright, x - 5, y),
                    8 | 9 => material(upright, x + 5, y),
                    _ => CLEAR,
                };
            }
        };
        match y - surface {
            ..0 => CLEAR,
            depth @ 0..TILE => material(top, x, depth),
            _ => material(inner, x, y % TILE),
        }
    });
    let polygons = [
        "0,16 16,16 16,0",
        "0,16 16,16 16,8",
        "0,16 16,16 16,0 0,8",
        "0,16 16,16 16,8 0,8",
        "5,16 11,16 11,0 5,0",
    ];
    ShapedTiles {
        picture,
        polygons: (0..).zip(polygons).collect(),
    }
}
