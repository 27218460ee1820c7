//! The keys that take each craft towards a point.

use ochre_core::{Angle, Buttons, Fx, V2, px};
use ochre_physics::Stance;

use crate::{
    atlas::Craft,
    puppet::{Puppet, keys},
    rules::Physics,
};

const MAX_TILT: i32 = Angle::steps_in(62);

#[derive(Clone, Copy)]
pub struct Bearing {
    pub towards: V2,
    pub to_corner: Fx,
    pub to_end: Fx,
    /// It is over its landing place.
    pub settles: bool,
}

impl Craft {
    /// How near a waypoint counts as passing it, and how far along its line the craft aims.
    #[inline]
    pub(super) fn tolerances(self) -> (Fx, Fx) {
        match self {
            Craft::TopDown => (px(3), px(14)),
            Craft::Jetpack => (px(7), px(24)),
            Craft::Lander => (px(12), px(36)),
        }
    }

    #[inline]
    pub(super) fn keys(self, bearing: Bearing, puppet: &Puppet, physics: Physics) -> Buttons {
        match (self, puppet.motor.stance) {
            (Craft::Lander, Stance::Piloting(nose)) => pilot(bearing, nose, puppet, physics),
            (Craft::Jetpack, _) => jet(bearing, puppet, physics),
            _ => {
                // Five twelfths is the tangent of half the angle between two of the eight ways.
                let way = bearing.towards;
                keys(way, (way.x.abs().max(way.y.abs()) * 5 / 12).max(px(2)))
            }
        }
    }
}

#[inline]
pub fn dot(a: V2, b: V2) -> i64 {
    i64::from(a.x.to_bits()) * i64::from(b.x.to_bits())
        + i64::from(a.y.to_bits()) * i64::from(b.y.to_bits())
}

fn jet(bearing: Bearing, puppet: &Puppet, physics: Physics) -> Buttons {
    let tuning = physics.tuning;
    let wanted = V2::new(bearing.towards.x / 7, bearing.towards.y / 7)
        .capped(tuning.jetpack.max_rise_speed.0);
    let velocity = puppet.body.velocity;
    // With no key down it slows, so a key is held whenever it is not already too fast that way.
    let presses = (wanted.x - velocity.x).signum() == wanted.x.signum();
    let side = keys(
        V2::new(if presses { wanted.x } else { Fx::ZERO }, Fx::ZERO),
        px(1) / 8,
    );
    let thrusts = match puppet.has_footing() {
        true => bearing.towards.y < px(-8) && !puppet.held.contains(Buttons::JUMP),
        false => !bearing.settles && velocity.y > wanted.y - tuning.gravity.0,
    };
    side | if thrusts {
        Buttons::JUMP
    } else {
        Buttons::empty()
    }
}

fn pilot(bearing: Bearing, nose: Angle, puppet: &Puppet, physics: Physics) -> Buttons {
    let lander = &physics.tuning.lander;
    let braking_from = |distance: Fx, speed: Fx| {
        let gained = (lander.gravity.0 * 3 / 4).saturating_mul(distance.max(Fx::ZERO));
        speed.saturating_mul(speed).saturating_add(gained).sqrt()
    };
    let speed = Craft::Lander
        .cruising_speed(physics)
        .0
        .min(braking_from(bearing.to_corner, lander.safe_speed.0 * 5 / 8))
        .min(braking_from(bearing.to_end, lander.safe_speed.0 / 4));
    let wanted = V2::new(bearing.towards.x / 16, bearing.towards.y / 16).capped(speed);
    let error = wanted - puppet.body.velocity;

    let lean = i64::from(error.x.to_bits()) * i64::from(MAX_TILT)
        / i64::from((lander.thrust.0 * 10).to_bits().max(1));
    let limit = if bearing.settles {
        Angle::steps_in(lander.safe_tilt_degrees.into()) / 2
    } else {
        MAX_TILT
    };
    let turn = nose.steps_to(Angle::UP.turned(-lean.clamp((-limit).into(), limit.into()) as i32));
    let half_step = Angle::steps_in(lander.turn_degrees.into()) / 2;
    let mut held = keys(V2::px(-turn, 0), px(half_step));
    let takes_off = puppet.motor.grounded && !bearing.settles && bearing.to_end > px(8);
    held.set(
        Buttons::JUMP,
        takes_off || dot(error, nose.vector(Fx::ONE)) > 0,
    );
    held
}
