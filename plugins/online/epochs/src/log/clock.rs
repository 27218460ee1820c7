//! The match's time. The leader keeps it, and everyone else follows.

use std::time::Duration;

use crate::TICKS_PER_SECOND;

/// An error of more ticks than this is put right at once.
const JUMP: f64 = 15.0;
/// A smaller one is put right by running faster or slower, by at most this share.
const SLEW: f64 = 0.1;
/// A reading counts for one to two times this.
const READING_PERIOD: Duration = Duration::from_millis(500);

pub(super) fn ticks_in(time: Duration) -> f64 {
    time.as_secs_f64() * f64::from(TICKS_PER_SECOND)
}

#[derive(Clone, Default)]
pub(super) struct MatchClock {
    /// The tick that is due on every screen, with the share of the next that has passed.
    pub ticks: f64,
    pub running: bool,
    /// The furthest ahead that the upstream clock has been read, in this period and the last. A
    /// packet can only be late, so the furthest is the truest.
    errors: [Option<f64>; 2],
    period_began: Duration,
}

impl MatchClock {
    pub fn stopped_at(ticks: f64) -> Self {
        Self {
            ticks,
            ..Self::default()
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if self.running {
            self.ticks += ticks_in(elapsed);
        }
    }

    /// Takes a reading of the upstream clock, with the time of its journey added.
    pub fn read(&mut self, ticks: f64, running: bool, now: Duration) {
        if self.running != running {
            self.errors = [None; 2];
        } else if now > self.period_began + READING_PERIOD {
            self.errors = [None, self.errors[0]];
            self.period_began = now;
        }
        self.running = running;
        let error = ticks - self.ticks;
        self.errors[0] = Some(self.errors[0].map_or(error, |it| it.max(error)));
    }

    /// Moves towards the readings.
    pub fn steer(&mut self, elapsed: Duration) {
        let Some(error) = self.errors.into_iter().flatten().reduce(f64::max) else {
            return;
        };
        let most = SLEW * ticks_in(elapsed);
        let step = if error.abs() > JUMP {
            error
        } else {
            (error * most).clamp(-most, most)
        };
        self.ticks += step;
        self.errors
            .iter_mut()
            .flatten()
            .for_each(|error| *error -= step);
    }

    /// Makes this the clock that the others follow.
    pub fn lead(&mut self, running: bool) {
        self.running = running;
        self.errors = [None; 2];
    }
}
