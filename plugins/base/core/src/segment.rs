//! Exact tests of line segments against boxes and grids.
//!
//! Boxes and cells are closed here: a segment that only grazes one still touches it. That is what
//! stops a line from slipping between two tiles that meet at a corner.

use std::cmp::Ordering;

use crate::{Aabb, Axis, Cell, Fx, V2};

/// A straight line between two points, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    /// The end that is [`Along::START`].
    pub from: V2,
    /// The end that is [`Along::END`].
    pub to: V2,
}

/// How far along a segment something lies, as an exact fraction.
#[derive(Clone, Copy, Debug)]
pub struct Along {
    numerator: i64,
    denominator: i64,
}

/// Where a segment first touches a box.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// How far along. [`Segment::at`] gives the point.
    pub along: Along,
    /// The axis of the face that it crossed; none if it began in the box.
    pub face: Option<Axis>,
}

impl Along {
    /// None of the way.
    pub const START: Along = Along {
        numerator: 0,
        denominator: 1,
    };
    /// All of the way.
    pub const END: Along = Along {
        numerator: 1,
        denominator: 1,
    };
}

impl Ord for Along {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.numerator * other.denominator).cmp(&(other.numerator * self.denominator))
    }
}

impl PartialOrd for Along {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Along {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Along {}

impl Segment {
    /// The two ends may be the same point.
    pub fn new(from: V2, to: V2) -> Self {
        Self { from, to }
    }

    /// A box that overlaps whatever the segment touches.
    #[inline]
    pub fn hull(self) -> Aabb {
        Aabb::point(self.from)
            .union(Aabb::point(self.to))
            .grown(Fx::DELTA)
    }

    /// The point that far along, rounded towards the start.
    pub fn at(self, along: Along) -> V2 {
        self.from + (self.to - self.from).scaled(along.numerator, along.denominator)
    }

    /// Where it first touches `bounds`, if it does.
    ///
    /// ```
    /// use ochre_core::{Aabb, Axis, Segment, V2};
    ///
    /// let wall = Aabb { min: V2::px(40, 0), max: V2::px(56, 16) };
    /// let shot = Segment::new(V2::px(0, 8), V2::px(100, 8));
    /// let contact = shot.touches(wall).unwrap();
    /// assert_eq!(shot.at(contact.along), V2::px(40, 8));
    /// assert_eq!(contact.face, Some(Axis::X));
    /// ```
    #[inline]
    pub fn touches(self, bounds: Aabb) -> Option<Contact> {
        let mut entry = Contact {
            along: Along::START,
            face: None,
        };
        let mut exit = Along::END;
        for axis in Axis::BOTH {
            let offset = |point: V2| i64::from((point[axis] - self.from[axis]).to_bits());
            let (span, low, high) = (offset(self.to), offset(bounds.min), offset(bounds.max));
            if span.min(0) > high || span.max(0) < low {
                return None;
            }
            if span != 0 {
                let (near, far) = if span > 0 { (low, high) } else { (-high, -low) };
                let along = |numerator| Along {
                    numerator,
                    denominator: span.abs(),
                };
                if along(near) > entry.along {
                    entry = Contact {
                        along: along(near),
                        face: Some(axis),
                    };
                }
                exit = exit.min(along(far));
            }
        }
        (entry.along <= exit).then_some(entry)
    }

    /// Every cell of `size` that the segment touches, in the order that it reaches them. The work
    /// follows its length, not the area that it spans.
    #[inline]
    pub fn cells(self, size: V2) -> impl Iterator<Item = Cell> {
        let step = self.to - self.from;
        let major = if step.x.abs() >= step.y.abs() {
            Axis::X
        } else {
            Axis::Y
        };
        // Mirror the grid so that the segment runs forwards on both axes.
        let [ahead, across] = [major, major.other()].map(|axis| {
            let sign = if step[axis] < 0 { -1 } else { 1 };
            let bits = |point: V2| i64::from(point[axis].to_bits());
            Mirrored {
                start: sign * bits(self.from),
                span: sign * bits(step),
                cell: bits(size),
                sign,
            }
        });
        let run = ahead.span.max(1);
        touched(ahead.start, ahead.start + ahead.span, ahead.cell).flat_map(move |index| {
            // Where the segment enters and leaves this strip, multiplied by `run` to stay whole.
            let crossing = |edge: i64| {
                let travelled = (edge * ahead.cell - ahead.start).clamp(0, ahead.span);
                across.start * run + across.span * travelled
            };
            touched(crossing(index), crossing(index + 1), across.cell * run)
                .map(move |lane| Cell::along(major, ahead.restore(index), across.restore(lane)))
        })
    }
}

#[derive(Clone, Copy)]
struct Mirrored {
    start: i64,
    span: i64,
    cell: i64,
    sign: i64,
}

impl Mirrored {
    fn restore(self, index: i64) -> i32 {
        (if self.sign < 0 { -1 - index } else { index }) as i32
    }
}

/// The closed intervals of width `cell` that the closed interval `low..=high` touches.
#[inline]
fn touched(low: i64, high: i64, cell: i64) -> std::ops::Range<i64> {
    (low - 1).div_euclid(cell)..high.div_euclid(cell) + 1
}
