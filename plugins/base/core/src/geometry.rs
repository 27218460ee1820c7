//! Fixed-point numbers, vectors and boxes.

use std::ops::{Index, IndexMut, Mul};

use derive_more::{Add, AddAssign, Neg, Sub, SubAssign};
use serde::{Deserialize, Serialize};

/// A number of pixels, to 1/4096 and within ±524,288.
pub type Fx = fixed::types::I20F12;

/// A whole number of pixels.
pub const fn px(pixels: i32) -> Fx {
    Fx::from_bits(pixels * Fx::ONE.to_bits())
}

/// Moves `value` towards `target` by at most `step`.
#[inline]
pub fn approach(value: Fx, target: Fx, step: Fx) -> Fx {
    value + (target - value).clamp(-step.abs(), step.abs())
}

/// Picks one part of a [`V2`], by indexing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Grows to the right.
    X,
    /// Grows downwards.
    Y,
}

impl Axis {
    /// X and then Y, the order in which bodies are moved.
    pub const BOTH: [Axis; 2] = [Axis::X, Axis::Y];

    /// The axis at right angles to this one.
    #[inline]
    pub fn other(self) -> Axis {
        match self {
            Axis::X => Axis::Y,
            Axis::Y => Axis::X,
        }
    }
}

/// A position, size or velocity.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Add,
    AddAssign,
    Sub,
    SubAssign,
    Neg,
    Serialize,
    Deserialize,
)]
pub struct V2 {
    /// In pixels, to the right.
    pub x: Fx,
    /// In pixels, downwards.
    pub y: Fx,
}

impl V2 {
    /// The origin, or no movement.
    pub const ZERO: V2 = V2::px(0, 0);

    /// From pixels that may have fractions.
    pub const fn new(x: Fx, y: Fx) -> Self {
        Self { x, y }
    }

    /// From whole pixels.
    pub const fn px(x: i32, y: i32) -> Self {
        Self::new(px(x), px(y))
    }

    /// A step of `distance` along one axis.
    #[inline]
    pub fn along(axis: Axis, distance: Fx) -> Self {
        let mut step = Self::ZERO;
        step[axis] = distance;
        step
    }

    /// The exact square of the length, in units that only suit comparing.
    #[inline]
    pub fn length_squared(self) -> i64 {
        let (x, y) = (i64::from(self.x.to_bits()), i64::from(self.y.to_bits()));
        x * x + y * y
    }

    /// Rounded down. It takes a square root, so compare with [`is_within`](Self::is_within).
    #[inline]
    pub fn length(self) -> Fx {
        Fx::from_bits(self.length_squared().isqrt() as i32)
    }

    /// Whether its length is at most `distance`, exactly.
    #[inline]
    pub fn is_within(self, distance: Fx) -> bool {
        self.length_squared() <= V2::new(distance, Fx::ZERO).length_squared()
    }

    /// Multiplies by `numerator / denominator`, rounding towards zero so that no direction gains.
    #[inline]
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        let scale = |part: Fx| {
            let bits = (i64::from(part.to_bits()) * numerator).checked_div(denominator);
            Fx::from_bits(bits.unwrap_or(0) as i32)
        };
        Self::new(scale(self.x), scale(self.y))
    }

    /// The same direction at another length. Zero stays zero.
    #[inline]
    pub fn with_length(self, length: Fx) -> Self {
        self.scaled(length.to_bits().into(), self.length().to_bits().into())
    }

    /// Shortened to `length`, if it is longer.
    #[inline]
    pub fn capped(self, length: Fx) -> Self {
        if self.is_within(length) {
            self
        } else {
            self.with_length(length)
        }
    }

    /// Moves straight towards `target` by at most `step`.
    #[inline]
    pub fn approach(self, target: V2, step: Fx) -> Self {
        self + (target - self).capped(step)
    }
}

impl Mul<i32> for V2 {
    type Output = V2;

    #[inline]
    fn mul(self, factor: i32) -> V2 {
        V2::new(self.x * factor, self.y * factor)
    }
}

impl Index<Axis> for V2 {
    type Output = Fx;

    #[inline]
    fn index(&self, axis: Axis) -> &Fx {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
        }
    }
}

impl IndexMut<Axis> for V2 {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut Fx {
        match axis {
            Axis::X => &mut self.x,
            Axis::Y => &mut self.y,
        }
    }
}

/// A column and a row of some grid.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Add,
    Sub,
    Serialize,
    Deserialize,
)]
pub struct Cell {
    /// The column, counted to the right from 0.
    pub x: i32,
    /// The row, counted downwards from 0.
    pub y: i32,
}

impl Cell {
    /// Column `x` of row `y`. It need not be within any grid.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that is `index` along `axis` and `lane` across it.
    #[inline]
    pub fn along(axis: Axis, index: i32, lane: i32) -> Self {
        match axis {
            Axis::X => Self::new(index, lane),
            Axis::Y => Self::new(lane, index),
        }
    }

    /// Its place in row-by-row order, if it is within a grid of that size.
    #[inline]
    pub fn index_in(self, columns: i32, rows: i32) -> Option<usize> {
        let inside = (0..columns).contains(&self.x) && (0..rows).contains(&self.y);
        inside.then(|| (self.y * columns + self.x) as usize)
    }

    /// The cell that holds `point`, where cells measure `size`.
    #[inline]
    pub fn at(point: V2, size: V2) -> Self {
        let index = |axis| match (point[axis].to_bits(), size[axis].to_bits()) {
            (bits, side) if side.cast_unsigned().is_power_of_two() => bits >> side.trailing_zeros(),
            (bits, side) => bits.div_euclid(side),
        };
        Self::new(index(Axis::X), index(Axis::Y))
    }

    /// The box that it covers, where cells measure `size`.
    #[inline]
    pub fn bounds(self, size: V2) -> Aabb {
        let min = V2::new(size.x * self.x, size.y * self.y);
        Aabb {
            min,
            max: min + size,
        }
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Aabb {
    /// The top left corner.
    pub min: V2,
    /// The bottom right corner.
    pub max: V2,
}

impl Aabb {
    /// The box of `size` whose bottom centre is `foot`.
    ///
    /// ```
    /// use ochre_core::{Aabb, V2};
    ///
    /// let bounds = Aabb::standing(V2::px(100, 50), V2::px(10, 22));
    /// assert_eq!(bounds.min, V2::px(95, 28));
    /// assert_eq!(bounds.max, V2::px(105, 50));
    /// ```
    #[inline]
    pub fn standing(foot: V2, size: V2) -> Self {
        let min = V2::new(foot.x - (size.x >> 1), foot.y - size.y);
        Self {
            min,
            max: min + size,
        }
    }

    /// A box with no area.
    #[inline]
    pub fn point(at: V2) -> Self {
        Self { min: at, max: at }
    }

    /// Its width and height.
    #[inline]
    pub fn size(self) -> V2 {
        self.max - self.min
    }

    /// Its middle, rounded towards the top left.
    #[inline]
    pub fn centre(self) -> V2 {
        self.min + V2::new(self.size().x >> 1, self.size().y >> 1)
    }

    /// The bottom centre.
    #[inline]
    pub fn foot(self) -> V2 {
        V2::new(self.centre().x, self.max.y)
    }

    /// The same box, moved.
    #[inline]
    pub fn shifted(self, by: V2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// With every edge moved out by `margin`, or in if that is negative.
    #[inline]
    pub fn grown(self, margin: Fx) -> Self {
        let margin = V2::new(margin, margin);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Aabb) -> Self {
        Self {
            min: V2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: V2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// The part that lies within `limits`. It has no area if there is none.
    pub fn clipped(self, limits: Aabb) -> Self {
        let clip = |at: V2| {
            V2::new(
                at.x.clamp(limits.min.x, limits.max.x),
                at.y.clamp(limits.min.y, limits.max.y),
            )
        };
        Self {
            min: clip(self.min),
            max: clip(self.max),
        }
    }

    /// Whether their insides meet. Boxes that only share an edge do not overlap.
    ///
    /// It makes all four comparisons, which in a crowd is far cheaper than guessing at each.
    #[inline]
    pub fn overlaps(self, other: Aabb) -> bool {
        self.overlaps_along(Axis::X, other) & self.overlaps_along(Axis::Y, other)
    }

    /// Whether their spans on one axis share more than an end.
    #[inline]
    pub fn overlaps_along(self, axis: Axis, other: Aabb) -> bool {
        (self.min[axis] < other.max[axis]) & (other.min[axis] < self.max[axis])
    }

    /// The shortest step from this box to `other`: zero if they touch.
    #[inline]
    pub fn gap_to(self, other: Aabb) -> V2 {
        let gap = |axis| {
            (other.min[axis] - self.max[axis]).max(Fx::ZERO)
                + (other.max[axis] - self.min[axis]).min(Fx::ZERO)
        };
        V2::new(gap(Axis::X), gap(Axis::Y))
    }

    /// The first and last cells of `size` that the box's inside meets.
    #[inline]
    pub fn corner_cells(self, size: V2) -> (Cell, Cell) {
        (
            Cell::at(self.min, size),
            Cell::at(self.max - V2::new(Fx::DELTA, Fx::DELTA), size),
        )
    }

    /// Every cell of `size` that the box's inside meets, row by row.
    #[inline]
    pub fn cells(self, size: V2) -> impl Iterator<Item = Cell> {
        let (first, last) = self.corner_cells(size);
        (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Cell::new(x, y)))
    }
}
