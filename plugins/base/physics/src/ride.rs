//! How moving props carry, push and crush.

use ochre_core::{Axis, Fx, px};

use crate::{Body, Occupant, Platforms, Surroundings};

/// The most that a lift moves in a tick.
pub const MAX_CARRIER_SPEED: Fx = px(8);

impl Surroundings<'_> {
    /// Lets the props that have just moved carry or push a body. Returns whether it was crushed.
    #[inline]
    pub fn ride(&self, body: &mut Body) -> bool {
        let mut crushed = false;
        self.props
            .overlapping(body.bounds().grown(MAX_CARRIER_SPEED * 2))
            .for_each(|prop| {
                if prop.velocity != Default::default() {
                    crushed |= self.follow(body, prop);
                }
            });
        crushed
    }

    fn follow(&self, body: &mut Body, prop: &Occupant) -> bool {
        let bounds = body.bounds();
        let before = prop.bounds.shifted(-prop.velocity);
        let solid = prop.is_solid();
        let from_above = self.gravity && bounds.max.y <= before.min.y && body.velocity.y >= 0;
        let reached = bounds.max.y == before.min.y || bounds.max.y > prop.bounds.min.y;
        if from_above && reached && bounds.overlaps_along(Axis::X, before) {
            self.shift(
                body,
                Axis::Y,
                prop.bounds.min.y - bounds.max.y,
                Platforms::Hold,
            );
            self.shift(body, Axis::X, prop.velocity.x, Platforms::Hold);
        } else if solid && bounds.overlaps(prop.bounds) {
            let axis = if bounds.overlaps_along(Axis::X, before) {
                Axis::Y
            } else {
                Axis::X
            };
            let push = match prop.velocity[axis] > 0 {
                true => prop.bounds.max[axis] - bounds.min[axis],
                false => prop.bounds.min[axis] - bounds.max[axis],
            };
            self.shift(body, axis, push, Platforms::Ignore);
        }
        solid && body.bounds().overlaps(prop.bounds)
    }
}
