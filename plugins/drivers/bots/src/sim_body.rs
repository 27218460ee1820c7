//! A copy of a player's body, to try moves on.

use ochre_core::{Buttons, Fx, V2, px};
use ochre_physics::{Body, Motor, MoveTuning, Moved, Stance, Surroundings, step};

#[derive(Clone, Copy, Debug)]
pub struct SimBody {
    pub body: Body,
    pub motor: Motor,
    pub held: Buttons,
    /// A spring threw it on the last tick.
    pub sprang: bool,
}

impl SimBody {
    pub fn new(body: Body, motor: Motor) -> Self {
        Self {
            body,
            motor,
            held: Buttons::empty(),
            sprang: false,
        }
    }

    #[inline]
    pub fn step(&mut self, held: Buttons, tuning: &MoveTuning, around: &Surroundings) -> Moved {
        let moved = step(&mut self.body, &mut self.motor, held.into(), tuning, around);
        (self.held, self.sprang) = (held, moved.sprang);
        moved
    }

    /// To a bot, water is a ladder that goes every way.
    #[inline]
    pub fn is_climbing(&self) -> bool {
        matches!(self.motor.stance, Stance::Climbing | Stance::Swimming)
    }

    #[inline]
    pub fn has_footing(&self) -> bool {
        self.motor.grounded || self.is_climbing()
    }

    /// The key that brings it to rest at `x`.
    #[inline]
    pub fn towards(&self, x: Fx, tuning: &MoveTuning) -> Buttons {
        let accel = if self.motor.grounded {
            tuning.ground_accel
        } else {
            tuning.air_accel
        };
        let speed = self.body.velocity.x;
        let braking = speed
            .saturating_mul(speed.abs())
            .checked_div(accel.0 * 2)
            .unwrap_or_default();
        keys(
            V2::new((x - self.body.at.x).saturating_sub(braking), Fx::ZERO),
            px(3) / 2,
        )
    }
}

/// The direction keys for each part of `way` that exceeds `slack`.
#[inline]
pub fn keys(way: V2, slack: Fx) -> Buttons {
    let mut held = Buttons::empty();
    held.set(Buttons::LEFT, way.x < -slack);
    held.set(Buttons::RIGHT, way.x > slack);
    held.set(Buttons::UP, way.y < -slack);
    held.set(Buttons::DOWN, way.y > slack);
    held
}
