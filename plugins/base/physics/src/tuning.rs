//! The numbers of `assets/tuning/movement.ron`.

use std::num::NonZeroU8;

use ochre_core::{Accel, Speed, Ticks, V2};
use serde::Deserialize;

/// A body's width and height in pixels.
#[derive(Clone, Copy, Debug, Hash, Deserialize)]
pub struct Size(NonZeroU8, NonZeroU8);

impl Size {
    /// The size in a level with or without gravity. From above, a body is as deep as it is wide.
    pub fn seen(self, gravity: bool) -> V2 {
        V2::px(
            self.0.get().into(),
            if gravity { self.1 } else { self.0 }.get().into(),
        )
    }
}

/// How players move.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveTuning {
    /// A player's body, upright.
    pub size: Size,
    /// A player's body, crouched.
    pub crouched_size: Size,
    /// The top speed sideways, on the ground or in the air.
    pub run_speed: Speed,
    /// The top speed while crouched.
    pub crawl_speed: Speed,
    /// The speed on a ladder.
    pub climb_speed: Speed,
    /// The top speed in any direction, in a level without gravity.
    pub top_down_speed: Speed,
    /// How fast a player on the ground speeds up, stops and turns.
    pub ground_accel: Accel,
    /// The same, in the air.
    pub air_accel: Accel,
    /// The pull on a body in the air.
    pub gravity: Accel,
    /// Gravity adds nothing beyond this.
    pub max_fall_speed: Speed,
    /// The upward speed with which a jump begins.
    pub jump_speed: Speed,
    /// Letting go of jump cuts the rise to this.
    pub released_jump_speed: Speed,
    /// Below this vertical speed, holding jump halves gravity.
    pub hang_speed: Speed,
    /// For how long after leaving a ledge a jump is still allowed.
    pub coyote_ticks: u8,
    /// For how long before landing a press of jump still counts.
    pub jump_buffer_ticks: u8,
    /// How far a body is nudged to slip round a corner that it clips.
    pub corner_pixels: u8,
    /// Flying with a jetpack.
    pub jetpack: JetpackTuning,
    /// Flying a lander.
    pub lander: LanderTuning,
}

/// The jetpack, which burns while jump is held in the air.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JetpackTuning {
    /// For how long a full tank burns.
    pub fuel: Ticks,
    /// The ticks of fuel regained on each tick on the ground.
    pub refuel_rate: u8,
    /// Upwards. It must exceed gravity to lift.
    pub thrust: Accel,
    /// Thrust adds nothing beyond this.
    pub max_rise_speed: Speed,
    /// The sideways acceleration while it burns.
    pub steering: Accel,
}

/// The lander, which turns, and thrusts along its nose.
#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanderTuning {
    /// The craft's body, which its pilot takes on.
    pub size: Size,
    /// For how long a full tank burns.
    pub fuel: Ticks,
    /// The ticks of fuel that a pad adds on each tick.
    pub pad_refuel_rate: u8,
    /// Its own, in place of the players'.
    pub gravity: Accel,
    /// Along its nose. It also brakes this hard on the ground.
    pub thrust: Accel,
    /// The top speed in any direction.
    pub max_speed: Speed,
    /// How far it turns on each tick.
    pub turn_degrees: u8,
    /// The hardest impact that does no damage.
    pub safe_speed: Speed,
    /// Landing further than this from upright halves the safe speed.
    pub safe_tilt_degrees: u8,
    /// The damage for each pixel a tick beyond the safe speed.
    pub crash_damage: u8,
}
