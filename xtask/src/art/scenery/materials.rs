//! What terrains are made of. A material gives the colour of each pixel of each shape.

use super::terrain::{SurfaceSide, TILE, TileOutline};
use crate::art::{
    canvas::noise,
    palette::{CLEAR, Colour, DUSK, INK},
};

pub type Material = Box<dyn Fn(TileOutline, i32, i32) -> Colour>;

/// The centre of the stone that a pixel belongs to. Stones that cross a tile's border are the
/// same in every variant, so that any two tiles join.
fn stone(x: i32, y: i32, variant: u32, squash: i32) -> (i32, i32) {
    let jitter = |seed, span: u32| (noise(seed, 0, variant) % span) as i32;
    let shared = [(0, 1), (9, -1), (-1, 9)]
        .into_iter()
        .flat_map(|(x, y)| [(x, y), (x + TILE, y), (x, y + TILE), (x + TILE, y + TILE)]);
    let own = [
        (5 + jitter(1, 5), 5 + jitter(2, 2)),
        (6 + jitter(3, 5), 10 + jitter(4, 2)),
    ];
    shared
        .chain(own.into_iter().take(1 + variant as usize % 2))
        .min_by_key(|(across, down)| (across - x).pow(2) * 2 + (down - y).pow(2) * squash)
        .unwrap_or_default()
}

/// -1 in the crack at the foot of a stone, 1 along its lit top, 0 elsewhere.
fn relief(x: i32, y: i32, variant: u32, squash: i32) -> i32 {
    let other =
        |across, down| stone(x + across, y + down, variant, squash) != stone(x, y, variant, squash);
    if other(0, 1) || other(1, 0) {
        -1
    } else {
        i32::from(other(0, -1))
    }
}

/// Rises and falls between 0 and 2 along a tile, and is 1 at both ends.
fn wave(along: i32, variant: u32) -> i32 {
    if (2..TILE - 2).contains(&along) {
        (noise((along + 1) / 3, 7, variant) % 3) as i32
    } else {
        1
    }
}

/// The depth below a ragged surface. Tops stay level, since feet stand on them.
fn ragged_depth(shape: TileOutline, x: i32, y: i32, cut: i32) -> i32 {
    let bite = match shape.edge(x, y).side {
        SurfaceSide::Top => 0,
        SurfaceSide::Bottom => wave(x, shape.variant),
        SurfaceSide::Left | SurfaceSide::Right => wave(y, shape.variant) / 2,
    };
    shape.bevelled_depth(x, y, cut) - bite
}

/// Stones that darken with depth, in `ramp` (core first), under a `crust` (shadow first).
/// `squash` above 2 flattens the stones and below 2 makes them tall.
pub fn rock(ramp: [Colour; 4], crust: Option<[Colour; 3]>, squash: i32) -> Material {
    Box::new(move |shape, x, y| {
        let depth = ragged_depth(shape, x, y, 2);
        let foot = 3 + wave(x, shape.variant);
        match (depth, crust.zip(shape.below_top(y))) {
            (..0, _) => return CLEAR,
            (_, Some((crust, 0))) => return crust[2],
            (0, _) => return INK,
            (_, Some((crust, row))) if row < foot => return crust[1],
            (_, Some((crust, row))) if row == foot => return crust[0],
            (_, Some((_, row))) if row == foot + 1 => return ramp[1],
            _ => {}
        }
        let centre = stone(x, y, shape.variant, squash);
        let relief = relief(x, y, shape.variant, squash);
        if shape.is_inner() {
            let own = (5..12).contains(&centre.0) && (5..8).contains(&centre.1);
            let lit = relief == 1 || (relief == 0 && shape.variant > 5);
            return ramp[usize::from(own && shape.variant > 0 && lit)];
        }
        let edge = shape.edge(centre.0, centre.1);
        let light = match edge.side {
            SurfaceSide::Top => 4,
            SurfaceSide::Bottom => -3,
            _ => 0,
        };
        let tone = match edge.depth - light {
            _ if edge.depth > 13 => 0,
            ..=4 => 2 + relief,
            5..=9 => 1 + relief,
            _ => 1 + relief.min(0),
        };
        ramp[tone as usize]
    })
}

/// What runs along the top of a built wall.
#[derive(Clone, Copy)]
pub enum Trim {
    Stripes(Colour, Colour),
    Lights(Colour, Colour),
    Bolts,
}

/// A bevelled frame round `infill`, in `ramp` (darkest first).
pub fn framed(ramp: [Colour; 4], trim: Trim, infill: Material) -> Material {
    Box::new(move |shape, x, y| {
        let side = shape.edge(x, y).side;
        let along = if matches!(side, SurfaceSide::Top | SurfaceSide::Bottom) {
            x
        } else {
            y
        };
        let shade = usize::from(matches!(side, SurfaceSide::Bottom | SurfaceSide::Right));
        match (shape.bevelled_depth(x, y, 1), side, trim) {
            (..0, ..) => CLEAR,
            (0, SurfaceSide::Top, _) => ramp[3],
            (0 | 6, ..) => INK,
            (2..=4, SurfaceSide::Top, Trim::Stripes(a, b)) => {
                if (x + y) % 8 < 4 {
                    a
                } else {
                    b
                }
            }
            (3, SurfaceSide::Top, Trim::Lights(dim, lit)) => {
                if (5..11).contains(&x) {
                    lit
                } else {
                    dim
                }
            }
            (1, ..) => ramp[3 - shade],
            (5, ..) => ramp[1 - shade],
            (2..=4, ..) if along == TILE - 1 && shape.variant % 2 == 0 => ramp[1 - shade],
            (3, ..) if along % 8 == 3 => ramp[0],
            (2..=4, ..) => ramp[2 - shade],
            _ => infill(shape, x, y),
        }
    })
}

/// Square plates in `[seam, plate, glint]`; a few have a vent, a dent or a label.
pub fn plates([seam, plate, glint]: [Colour; 3]) -> Material {
    Box::new(move |shape, x, y| {
        let middle = (4..11).contains(&x) && (4..11).contains(&y);
        match if shape.is_inner() { shape.variant } else { 0 } {
            _ if x == TILE - 1 || y == TILE - 1 => seam,
            1 if middle && y % 2 == 0 => seam,
            2 if middle && (x + y == 14 || x + y == 11) => glint,
            3 if y == 11 && (3..9).contains(&x) && x != 6 => glint,
            4..=5 if x % 10 == 2 && y % 10 == 2 => glint,
            6 if y == 7 => seam,
            7 if x == 7 => seam,
            _ => plate,
        }
    })
}

/// Courses `height` pixels tall in `[joint, face, glint]`: planks when low, blocks when tall.
pub fn courses([joint, face, glint]: [Colour; 3], height: i32) -> Material {
    Box::new(move |shape, x, y| {
        let course = y / height;
        let end = (course * 8 + 3) % TILE;
        let luck = noise(course, 3, shape.variant);
        let ends_here = height > 4 || luck.is_multiple_of(3);
        if y % height == height - 1 || (x == end && ends_here) {
            joint
        } else if y % height == 0 && luck % 4 == 1 && (end + 1..end + 5).contains(&x) {
            glint
        } else {
            face
        }
    })
}

/// Faint stones in `[crack, stone, rim]` with a ragged edge, for the backs of caves.
pub fn cave([crack, face, rim]: [Colour; 3]) -> Material {
    Box::new(move |shape, x, y| {
        let relief = relief(x, y, shape.variant, 6);
        let centre = stone(x, y, shape.variant, 6);
        let own = (4..13).contains(&centre.0) && (4..13).contains(&centre.1);
        let lit = matches!(shape.edge(x, y).side, SurfaceSide::Top | SurfaceSide::Left);
        let depth =
            ragged_depth(shape, x, y, 9) - shape.below_top(y).map_or(0, |_| wave(x, shape.variant));
        match depth {
            ..0 => CLEAR,
            0 => {
                if lit {
                    rim
                } else {
                    face
                }
            }
            _ if shape.edge(centre.0, centre.1).depth < 11 && relief >= 0 => face,
            _ if own && shape.variant > 0 && relief + shape.variant as i32 / 6 >= 1 => face,
            _ => crack,
        }
    })
}

/// The dark heart of a mass of rock, to lay over its core on a scenery layer.
pub fn depths() -> Material {
    Box::new(|shape, x, y| {
        let centre = stone(x, y, shape.variant, 4);
        let own = (5..12).contains(&centre.0) && (5..8).contains(&centre.1);
        match (
            shape.bevelled_depth(centre.0, centre.1, 6),
            relief(x, y, shape.variant, 4),
        ) {
            (..3, -1) if shape.edge(x, y).depth > 1 => DUSK[0],
            (..3, _) => CLEAR,
            (3..=12, 0..) => DUSK[0],
            (_, 0..) if own && shape.variant > 0 => DUSK[0],
            _ => INK,
        }
    })
}

/// `infill` inside a plain border of `[line, band]`.
pub fn bordered([line, band]: [Colour; 2], infill: Material) -> Material {
    Box::new(move |shape, x, y| match shape.edge(x, y).depth {
        0 | 3 => line,
        1 | 2 => band,
        _ => infill(shape, x, y),
    })
}

/// Open ground from above, in `[hollow, ground, crest]`.
pub fn soil([hollow, ground, crest]: [Colour; 3]) -> Material {
    Box::new(move |shape, x, y| {
        let luck = noise(0, 0, shape.variant);
        let (across, down) = (x - 5 - (luck % 6) as i32, y - 3 - (luck / 8 % 9) as i32);
        let ripple = down - across * across / 9;
        match shape.variant {
            _ if ragged_depth(shape, x, y, 7) < 0 => CLEAR,
            1..=3 if across.abs() < 5 && ripple == 0 => crest,
            4..=5 if across.abs() < 2 && down == 0 => crest,
            4..=5 if (0..3).contains(&across) && down == 1 => hollow,
            6..=7 if noise(x, y, shape.variant).is_multiple_of(50) => hollow,
            _ => ground,
        }
    })
}

/// A wall from above: a `top` within a `rim` (inner line first), and a `front` towards the viewer.
pub fn overhead(rim: [Colour; 2], top: Material, front: Material) -> Material {
    const FACE: i32 = 9;
    Box::new(move |shape, x, y| {
        let edge = shape.raised_edge(x, y, FACE);
        match edge.depth {
            _ if shape.edge(x, y).depth == 0 => INK,
            ..0 => front(shape, x, y),
            0 if edge.side != SurfaceSide::Bottom => INK,
            0 | 1 => rim[1],
            2 => rim[0],
            _ => top(shape, x, y),
        }
    })
}
