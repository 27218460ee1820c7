//! Keeps feet on sloping ground.

use ochre_core::{Aabb, Axis, Fx, V2, px};

use crate::{Body, Platforms, Surroundings};

/// The pixels that a walker rises or sinks for each one sideways. Steeper ground is a wall.
const STEEPEST: i32 = 2;

impl Surroundings<'_> {
    /// Whether a body is within a step of `distance` of any shaped tile.
    #[inline]
    pub fn is_near_slope(&self, body: &Body, distance: Fx) -> bool {
        self.terrain
            .meets_shapes(body.bounds().grown(distance.abs() + px(1)))
    }

    /// Moves a body that is on the ground sideways, up or down with the ground. Returns the part of
    /// `distance` that a wall stopped it from going.
    pub fn follow_ground(&self, body: &mut Body, distance: Fx) -> Fx {
        let mut left = distance;
        while left != 0 {
            let step = left.clamp(px(-1), px(1));
            let stepped = (0..=STEEPEST).find_map(|rise| {
                let mut moved = *body;
                let stopped = self.shift(&mut moved, Axis::Y, px(-rise), Platforms::Ignore)
                    || self.shift(&mut moved, Axis::X, step, Platforms::Ignore);
                (!stopped).then_some(moved)
            });
            let Some(stepped) = stepped else { break };
            *body = stepped;
            left -= step;
            let drop = self.sweep(body.bounds(), Axis::Y, px(STEEPEST + 1), Platforms::Hold);
            if drop <= px(STEEPEST) {
                body.at.y += drop;
            }
        }
        left
    }

    /// Whether a walker would still have ground under it after going `distance` sideways.
    pub fn has_ground_ahead(&self, body: &Body, distance: Fx) -> bool {
        let ahead = body.bounds().shifted(V2::along(Axis::X, distance));
        let below = Aabb {
            max: ahead.max + V2::along(Axis::Y, distance.abs() * STEEPEST),
            ..ahead
        };
        self.supports(ahead, Platforms::Hold)
            || self.is_near_slope(body, distance) && self.terrain.overlaps_wall(below)
    }
}
