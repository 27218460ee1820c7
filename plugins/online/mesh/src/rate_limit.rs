//! Limits on rates.

use std::time::{Duration, Instant};

/// A token bucket: it allows a burst, and after it a steady rate.
#[derive(Clone, Debug)]
pub struct RateLimit {
    burst: u32,
    /// The time in which one unit comes back.
    refill: Duration,
    /// When all that was spent will have come back.
    full_at: Option<Instant>,
}

impl RateLimit {
    /// A full bucket of `burst` units, of which one comes back every `refill`.
    pub const fn new(burst: u32, refill: Duration) -> Self {
        Self {
            burst,
            refill,
            full_at: None,
        }
    }

    /// Spends `units` if that many are left, and tells whether it did.
    pub fn spend(&mut self, units: usize, now: Instant) -> bool {
        let allowed = self.has(units, now);
        if allowed {
            self.full_at = Some(now + self.debt(now) + self.refill * units as u32);
        }
        allowed
    }

    pub(crate) fn has(&self, units: usize, now: Instant) -> bool {
        let spare = (self.burst as usize).checked_sub(units);
        spare.is_some_and(|spare| self.debt(now) <= self.refill * spare as u32)
    }

    pub(crate) fn is_full(&self, now: Instant) -> bool {
        self.debt(now).is_zero()
    }

    fn debt(&self, now: Instant) -> Duration {
        self.full_at.map_or(Duration::ZERO, |at| at - now)
    }
}
