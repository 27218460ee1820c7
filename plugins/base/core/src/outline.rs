//! Areas that are not upright boxes.

use std::sync::Arc;

use crate::{Aabb, Fx, Segment, V2};

/// A polygon, which may be concave or cross itself. Cheap to clone.
///
/// ```
/// use ochre_core::{Aabb, Outline, V2};
///
/// let ramp = Outline::new([V2::px(0, 16), V2::px(16, 16), V2::px(16, 0)]).unwrap();
/// assert!(ramp.contains(V2::px(12, 12)));
/// assert!(!ramp.overlaps(Aabb { min: V2::px(0, 0), max: V2::px(6, 6) }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Outline {
    corners: Arc<[V2]>,
    hull: Aabb,
}

impl Outline {
    /// None if the corners span no area.
    pub fn new(corners: impl IntoIterator<Item = V2>) -> Option<Self> {
        let corners: Arc<[V2]> = corners.into_iter().collect();
        let hull = (corners.iter().copied().map(Aabb::point)).reduce(Aabb::union)?;
        (hull.size().x > 0 && hull.size().y > 0).then_some(Self { corners, hull })
    }

    /// The smallest box that holds it.
    pub fn hull(&self) -> Aabb {
        self.hull
    }

    /// The same outline, moved.
    pub fn shifted(&self, by: V2) -> Self {
        Self {
            corners: self.corners.iter().map(|corner| *corner + by).collect(),
            hull: self.hull.shifted(by),
        }
    }

    /// Whether a point is inside it.
    pub fn contains(&self, point: V2) -> bool {
        self.crossings(point.x).filter(|y| *y < point.y).count() % 2 == 1
    }

    /// Whether it meets the inside of a box.
    pub fn overlaps(&self, bounds: Aabb) -> bool {
        let inside = bounds.grown(-Fx::DELTA);
        let touches = |edge: Segment| edge.touches(inside).is_some();
        self.hull.overlaps(bounds) && (self.edges().any(touches) || self.contains(bounds.centre()))
    }

    /// Its parts of the upright strip from `left` to `right`, as they are at the strip's middle.
    pub fn strip(&self, left: Fx, right: Fx) -> Vec<Aabb> {
        let mut heights: Vec<_> = self.crossings(left + (right - left) / 2).collect();
        heights.sort_unstable();
        let part = |&[top, bottom]: &[Fx; 2]| Aabb {
            min: V2::new(left, top),
            max: V2::new(right, bottom),
        };
        heights.as_chunks().0.iter().map(part).collect()
    }

    fn edges(&self) -> impl Iterator<Item = Segment> {
        let ends = self.corners.iter().cycle().skip(1);
        (self.corners.iter().zip(ends)).map(|(from, to)| Segment::new(*from, *to))
    }

    /// The heights at which an upright line crosses its edges.
    fn crossings(&self, x: Fx) -> impl Iterator<Item = Fx> {
        let crossed = self
            .edges()
            .filter(move |edge| (edge.from.x <= x) != (edge.to.x <= x));
        crossed.map(move |Segment { from, to }| {
            let [part, whole] = [x, to.x].map(|x| (x - from.x).to_bits().into());
            from.y + (to - from).scaled(part, whole).y
        })
    }
}
