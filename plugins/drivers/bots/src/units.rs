//! The two currencies of planning: what a way costs the bot, and what thinking costs the machine.

use ochre_core::{Fx, Speed};
use ochre_nav::Cost;

/// The cost of one tick's delay.
pub const TICK: Cost = 100;

/// The cost of covering `distance` at `speed`.
#[inline]
pub fn travel(distance: Fx, speed: Speed) -> Cost {
    let cost =
        i64::from(distance.abs().to_bits()) * i64::from(TICK) / i64::from(speed.0.to_bits().max(1));
    cost.min(i64::from(Cost::MAX / 16)) as Cost
}

/// The work that may still be done in this tick, in steps of the movement function. A job that
/// overdraws it is finished, and later ticks repay the debt.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepBudget(i64);

impl StepBudget {
    pub fn renew(&mut self, allowance: u32) {
        self.0 = self.0.min(0) + i64::from(allowance);
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.0 -= steps as i64;
    }

    pub fn remains(self) -> bool {
        self.0 > 0
    }
}
