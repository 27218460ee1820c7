//! Exact geometry, against slow and obvious answers.

use std::collections::BTreeSet;

use ochre_core::{Aabb, Angle, Cell, Fx, Segment, V2, px, stable_hash};

/// A point near the origin. Half of them are on the lines of an 8 px grid, where the edge cases are.
fn point(seed: (u32, u8)) -> V2 {
    let [x, y] = [0, 1].map(|axis| {
        let roll = stable_hash(&(seed, axis));
        match roll >> 63 {
            0 => px((roll % 17) as i32 * 8 - 64),
            _ => Fx::from_bits((roll % (128 << 12)) as i32) - px(64),
        }
    });
    V2::new(x, y)
}

#[test]
fn a_segment_visits_exactly_the_cells_that_it_touches() {
    let size = V2::px(16, 8);
    for seed in 0..2000 {
        let segment = Segment::new(point((seed, 0)), point((seed, 1)));
        let near = Aabb::point(V2::ZERO).grown(px(96)).cells(size);
        let touched: BTreeSet<Cell> = near
            .filter(|cell| segment.touches(cell.bounds(size)).is_some())
            .collect();
        assert_eq!(
            BTreeSet::from_iter(segment.cells(size)),
            touched,
            "{segment:?}"
        );
    }
}

#[test]
fn every_angle_is_the_direction_of_its_own_vector() {
    for angle in (0..Angle::STEPS).map(Angle::from_steps) {
        assert_eq!(Angle::of(angle.vector(px(1000))), angle);
    }
}
