//! The keys that take each craft towards a point.

use ochre_core::{Angle, Buttons, Fx, V2, px};
use ochre_physics::Stance;

use crate::{
    atlas::Craft,
    rules::Physics,
    sim_body::{SimBody, keys},
};

const MAX_TILT: i32 = Angle::steps_in(62);
/// Each craft wants the speed that would get it to its aim in this many ticks.
const JETPACK_APPROACH_TICKS: i32 = 7;
const LANDER_APPROACH_TICKS: i32 = 16;
/// A lander leans fully for an error in speed that takes this many ticks of thrust to mend.
const FULL_TILT_TICKS: i32 = 10;
/// A jetpack stays on the ground unless its aim is higher than this.
const JETPACK_TAKE_OFF_RISE: Fx = px(8);
/// A lander stays on the ground unless it has further to go than this.
const LANDER_TAKE_OFF_DISTANCE: Fx = px(8);
/// From above, a smaller offset is not worth a key.
const TOP_DOWN_SLACK: Fx = px(2);

#[derive(Clone, Copy)]
pub struct Bearing {
    pub towards: V2,
    pub to_corner: Fx,
    pub to_end: Fx,
    /// It is over its landing place.
    pub settles: bool,
}

impl Craft {
    /// The room that a smoothed line leaves on each side of the craft.
    pub(super) fn clearance(self) -> Fx {
        match self {
            Craft::TopDown => px(1),
            Craft::Jetpack => px(3),
            Craft::Lander => px(9),
        }
    }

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
    pub(super) fn keys(self, bearing: Bearing, sim: &SimBody, physics: Physics) -> Buttons {
        match (self, sim.motor.stance) {
            (Craft::Lander, Stance::Piloting(nose)) => pilot(bearing, nose, sim, physics),
            (Craft::Jetpack, _) => jet(bearing, sim, physics),
            _ => {
                // Five twelfths is the tangent of half the angle between two of the eight ways.
                let way = bearing.towards;
                keys(
                    way,
                    (way.x.abs().max(way.y.abs()) * 5 / 12).max(TOP_DOWN_SLACK),
                )
            }
        }
    }
}

#[inline]
pub fn dot(a: V2, b: V2) -> i64 {
    i64::from(a.x.to_bits()) * i64::from(b.x.to_bits())
        + i64::from(a.y.to_bits()) * i64::from(b.y.to_bits())
}

fn jet(bearing: Bearing, sim: &SimBody, physics: Physics) -> Buttons {
    let tuning = physics.tuning;
    let wanted = V2::new(
        bearing.towards.x / JETPACK_APPROACH_TICKS,
        bearing.towards.y / JETPACK_APPROACH_TICKS,
    )
    .capped(tuning.jetpack.max_rise_speed.0);
    let velocity = sim.body.velocity;
    // With no key down it slows, so a key is held whenever it is not already too fast that way.
    let presses = (wanted.x - velocity.x).signum() == wanted.x.signum();
    let side = keys(
        V2::new(if presses { wanted.x } else { Fx::ZERO }, Fx::ZERO),
        px(1) / 8,
    );
    let thrusts = match sim.has_footing() {
        true => bearing.towards.y < -JETPACK_TAKE_OFF_RISE && !sim.held.contains(Buttons::JUMP),
        false => !bearing.settles && velocity.y > wanted.y - tuning.gravity.0,
    };
    side | if thrusts {
        Buttons::JUMP
    } else {
        Buttons::empty()
    }
}

fn pilot(bearing: Bearing, nose: Angle, sim: &SimBody, physics: Physics) -> Buttons {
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
    let wanted = V2::new(
        bearing.towards.x / LANDER_APPROACH_TICKS,
        bearing.towards.y / LANDER_APPROACH_TICKS,
    )
    .capped(speed);
    let error = wanted - sim.body.velocity;

    let lean = i64::from(error.x.to_bits()) * i64::from(MAX_TILT)
        / i64::from((lander.thrust.0 * FULL_TILT_TICKS).to_bits().max(1));
    let limit = if bearing.settles {
        Angle::steps_in(lander.safe_tilt_degrees.into()) / 2
    } else {
        MAX_TILT
    };
    let turn = nose.steps_to(Angle::UP.turned(-lean.clamp((-limit).into(), limit.into()) as i32));
    let half_step = Angle::steps_in(lander.turn_degrees.into()) / 2;
    let mut held = keys(V2::px(-turn, 0), px(half_step));
    let takes_off =
        sim.motor.grounded && !bearing.settles && bearing.to_end > LANDER_TAKE_OFF_DISTANCE;
    held.set(
        Buttons::JUMP,
        takes_off || dot(error, nose.vector(Fx::ONE)) > 0,
    );
    held
}
