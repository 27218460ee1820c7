//! What props do to the bodies on and in them: carry, push, crush, slow or let slip.

use ochre_core::{Aabb, Axis, Fx, V2, px};

use crate::{Body, Occupant, Platforms, Surface, Surroundings};

/// The most that a lift moves in a tick.
pub const MAX_CARRIER_SPEED: Fx = px(8);

/// What the props around a body mean for its own next move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// A moving prop left it no room.
    pub crushed: bool,
    /// How far its middle is under water, if it is.
    pub depth: Option<Fx>,
    /// The speed of a wind that blows up or down against gravity, downwards.
    pub draught: Fx,
    slippery: bool,
}

impl Conditions {
    /// What is left of an acceleration along the ground.
    #[inline]
    pub fn grip(&self, usual: Fx) -> Fx {
        if self.slippery { usual / 10 } else { usual }
    }

    /// What is left of a speed on foot.
    #[inline]
    pub fn pace(&self, usual: Fx) -> Fx {
        if self.depth.is_some() {
            usual * 5 / 8
        } else {
            usual
        }
    }

    /// The speed that a falling body tends to. An updraught makes it negative.
    #[inline]
    pub fn fall_speed(&self, usual: Fx) -> Fx {
        match self.depth {
            _ if self.draught < 0 => self.draught,
            Some(_) => usual / 8,
            None => usual + self.draught,
        }
    }
}

impl Surroundings<'_> {
    /// Lets lifts, belts and winds carry or push a body.
    #[inline]
    pub fn ride(&self, body: &mut Body) -> Conditions {
        let mut conditions = Conditions::default();
        let near = body.bounds().grown(MAX_CARRIER_SPEED * 2);
        let mut has_effects = false;
        self.props.overlapping(near).for_each(|prop| {
            has_effects |= !matches!(prop.presence.surface, Surface::Solid | Surface::OneWay);
            if prop.velocity != V2::ZERO {
                conditions.crushed |= self.follow(body, prop);
            }
        });
        if has_effects {
            self.drift(body, &mut conditions);
        }
        conditions
    }

    /// Where two belts or two winds meet, only one of them counts.
    fn drift(&self, body: &mut Body, conditions: &mut Conditions) {
        let (bounds, centre) = (body.bounds(), body.centre());
        let middle = Aabb {
            min: centre,
            max: centre + V2::new(Fx::DELTA, Fx::DELTA),
        };
        let (mut belt, mut wind) = (V2::ZERO, V2::ZERO);
        let (mut is_submerged, mut waterline) = (false, centre.y);
        for prop in self.props.overlapping(bounds.grown(Fx::DELTA)) {
            let is_on =
                bounds.max.y == prop.bounds.min.y && bounds.overlaps_along(Axis::X, prop.bounds);
            let is_in = prop.bounds.overlaps(middle);
            match prop.presence.surface {
                Surface::Belt(current) if is_on => belt = current.velocity(),
                Surface::Wind(current) if is_in => wind = current.velocity(),
                Surface::Ice => conditions.slippery |= is_on,
                Surface::Slick => conditions.slippery |= is_in,
                Surface::Water if prop.bounds.overlaps_along(Axis::X, middle) => {
                    is_submerged |= is_in;
                    waterline = waterline.min(prop.bounds.min.y);
                }
                _ => {}
            }
        }
        conditions.depth = is_submerged.then_some(centre.y - waterline);
        let mut across = belt.x + wind.x;
        if !self.gravity {
            self.shift(body, Axis::Y, wind.y, Platforms::Ignore);
        } else {
            conditions.draught = wind.y;
            if self.is_near_slope(body, across) && self.supports(bounds, Platforms::Hold) {
                across = self.follow_ground(body, across);
            }
        }
        self.shift(body, Axis::X, across, Platforms::Ignore);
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
