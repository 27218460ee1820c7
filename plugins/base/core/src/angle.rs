//! Directions, from an integer sine table.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::{Facing, Fx, V2};

const TURN: i32 = 4096;
const QUARTER: i32 = TURN / 4;
const SINE_ONE: i64 = 1 << 30;

/// The first quarter of a sine wave, by its Taylor series.
static SINE: [i32; QUARTER as usize + 1] = {
    const HALF_PI: i64 = 1_686_629_713;
    let mut table = [SINE_ONE as i32; QUARTER as usize + 1];
    let mut step = 0;
    while step < QUARTER as usize {
        let x = HALF_PI * step as i64 / QUARTER as i64;
        let (mut term, mut sum, mut power) = (x, 0, 1);
        while term != 0 {
            sum += term;
            term = -term * x / SINE_ONE * x / SINE_ONE / ((power + 1) * (power + 2));
            power += 2;
        }
        table[step] = sum as i32;
        step += 1;
    }
    table
};

/// A direction in 4096ths of a turn: zero is right and a quarter turn is up.
///
/// ```
/// use ochre_core::{Angle, V2, px};
///
/// assert_eq!(Angle::RIGHT.turned(Angle::steps_in(90)), Angle::UP);
/// // Angles run anticlockwise, though y grows downwards.
/// assert_eq!(Angle::UP.vector(px(10)), V2::px(0, -10));
/// assert_eq!(Angle::of(V2::px(-3, 0)), Angle::LEFT);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "u16", into = "u16")]
pub struct Angle(u16);

impl Angle {
    /// The number of steps in a full turn.
    pub const STEPS: i32 = TURN;
    /// Along positive x.
    pub const RIGHT: Angle = Angle::from_steps(0);
    /// Along negative y, which is up the screen.
    pub const UP: Angle = Angle::from_steps(QUARTER);
    /// Along negative x.
    pub const LEFT: Angle = Angle::from_steps(2 * QUARTER);
    /// Along positive y, which is down the screen.
    pub const DOWN: Angle = Angle::from_steps(3 * QUARTER);

    /// That many steps anticlockwise from right. Any number wraps round.
    pub const fn from_steps(steps: i32) -> Self {
        Self(steps.rem_euclid(TURN) as u16)
    }

    /// Anticlockwise from right, and below [`STEPS`](Self::STEPS).
    pub const fn steps(self) -> i32 {
        self.0 as i32
    }

    /// The nearest whole number of steps in that many degrees.
    pub const fn steps_in(degrees: i32) -> i32 {
        (degrees * TURN + 180).div_euclid(360)
    }

    /// Turns anticlockwise.
    pub const fn turned(self, steps: i32) -> Self {
        Self::from_steps(self.steps() + steps)
    }

    /// The shorter way round to `other`, in steps anticlockwise.
    pub const fn steps_to(self, other: Angle) -> i32 {
        (other.steps() - self.steps() + TURN / 2).rem_euclid(TURN) - TURN / 2
    }

    /// The direction nearest to that of `vector`; right if it is zero.
    pub fn of(vector: V2) -> Self {
        let (across, up) = (
            i64::from(vector.x.to_bits()),
            -i64::from(vector.y.to_bits()),
        );
        let error = |step: usize| {
            i64::from(SINE[step]) * across.abs()
                - i64::from(SINE[QUARTER as usize - step]) * up.abs()
        };
        let mut low = 0;
        for half in (0..QUARTER.ilog2()).rev().map(|bit| 1 << bit) {
            low += select_unpredictable(error(low + half) < 0, half, 0);
        }
        let high = low + 1;
        let step = if -error(low) <= error(high) {
            low
        } else {
            high
        } as i32;
        let step = if across < 0 { 2 * QUARTER - step } else { step };
        Self::from_steps(if up < 0 { -step } else { step })
    }

    /// A step of `length` in this direction.
    #[inline]
    pub fn vector(self, length: Fx) -> V2 {
        let part = |angle: Angle| {
            Fx::from_bits((angle.sine() * i64::from(length.to_bits()) / SINE_ONE) as i32)
        };
        V2::new(part(self.turned(QUARTER)), -part(self))
    }

    /// The side that it points to; none for straight up or down.
    pub fn facing(self) -> Option<Facing> {
        Facing::of(self.vector(Fx::ONE).x)
    }

    #[inline]
    fn sine(self) -> i64 {
        let within_half = self.steps() % (2 * QUARTER);
        let height = i64::from(SINE[(QUARTER - (within_half - QUARTER).abs()) as usize]);
        if self.steps() < 2 * QUARTER {
            height
        } else {
            -height
        }
    }
}

impl From<u16> for Angle {
    fn from(steps: u16) -> Self {
        Self::from_steps(steps.into())
    }
}

impl From<Angle> for u16 {
    fn from(angle: Angle) -> Self {
        angle.0
    }
}
