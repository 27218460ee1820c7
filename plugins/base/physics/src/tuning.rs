//! The numbers of `assets/tuning/movement.ron`, which explains each of them.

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

#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveTuning {
    pub size: Size,
    pub crouched_size: Size,
    pub run_speed: Speed,
    pub crawl_speed: Speed,
    pub climb_speed: Speed,
    pub top_down_speed: Speed,
    pub ground_accel: Accel,
    pub air_accel: Accel,
    pub gravity: Accel,
    pub max_fall_speed: Speed,
    pub jump_speed: Speed,
    pub released_jump_speed: Speed,
    pub hang_speed: Speed,
    pub coyote_ticks: u8,
    pub jump_buffer_ticks: u8,
    pub corner_pixels: u8,
    pub jetpack: JetpackTuning,
    pub lander: LanderTuning,
}

#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JetpackTuning {
    pub fuel: Ticks,
    pub refuel_rate: u8,
    pub thrust: Accel,
    pub max_rise_speed: Speed,
    pub steering: Accel,
}

#[derive(Clone, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanderTuning {
    pub size: Size,
    pub fuel: Ticks,
    pub pad_refuel_rate: u8,
    pub gravity: Accel,
    pub thrust: Accel,
    pub max_speed: Speed,
    pub turn_degrees: u8,
    pub safe_speed: Speed,
    pub safe_tilt_degrees: u8,
    pub crash_damage: u8,
}
