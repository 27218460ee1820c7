//! Time, and the units in which tuning files are written.

use std::ops::{Add, Sub};

use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::{Fx, px};

/// The rate of the simulation, whatever that of the display.
pub const TICKS_PER_SECOND: u32 = 60;

/// A moment of a match: the number of ticks run so far.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Display,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(transparent)]
pub struct Tick(pub u32);

/// A length of time.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Display,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(transparent)]
pub struct Ticks(pub u32);

impl Ticks {
    /// No time: a timer that has run out.
    pub const ZERO: Ticks = Ticks(0);

    /// That many whole seconds, or the longest time if they do not fit.
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds.saturating_mul(TICKS_PER_SECOND))
    }

    /// Whether a timer has run out.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Minutes and whole seconds: `12:07`.
    pub fn as_clock(self) -> String {
        let seconds = self.0 / TICKS_PER_SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    /// Runs a timer down by one tick, and says whether it is now at zero.
    #[inline]
    pub fn count_down(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        self.is_zero()
    }

    /// Adds one tick, and never wraps round.
    #[inline]
    pub fn count_up(&mut self) {
        self.0 = self.0.saturating_add(1);
    }
}

impl Add<Ticks> for Tick {
    type Output = Tick;

    fn add(self, later: Ticks) -> Tick {
        Tick(self.0.saturating_add(later.0))
    }
}

impl Sub for Tick {
    type Output = Ticks;

    /// The time since `earlier`, or zero if that is yet to come.
    fn sub(self, earlier: Tick) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }
}

/// Written in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "u16")]
pub struct Length(pub Fx);

/// Written in pixels a second, and held in pixels a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "u16")]
pub struct Speed(pub Fx);

/// Written in pixels a second squared, and held in pixels a tick squared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "u16")]
pub struct Accel(pub Fx);

impl From<u16> for Length {
    fn from(pixels: u16) -> Self {
        Self(px(pixels.into()))
    }
}

impl From<u16> for Speed {
    fn from(per_second: u16) -> Self {
        Self(px(per_second.into()) / TICKS_PER_SECOND as i32)
    }
}

impl From<u16> for Accel {
    fn from(per_second_squared: u16) -> Self {
        Self(Speed::from(per_second_squared).0 / TICKS_PER_SECOND as i32)
    }
}
