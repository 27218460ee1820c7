//! Notices that a bot is getting nowhere.

use ochre_core::{SimId, Tick, Ticks};
use ochre_nav::Cost;

use crate::{fight::Foe, units::TICK};

/// A smaller gain is not progress.
const MIN_PROGRESS: Cost = 8 * TICK;
/// Each stall of this length makes it one step bolder.
const BOLDER_EVERY: Ticks = Ticks(120);
const MAX_BOLDNESS: u32 = 8;

#[derive(Default)]
pub struct StallWatch {
    /// The least cost to the end of the leg so far.
    nearest: Option<Cost>,
    /// When it last got nearer, or hurt something.
    since: Tick,
    healths: Vec<(SimId, u16)>,
    /// How many times running it has got stuck.
    pub setbacks: u32,
}

impl StallWatch {
    pub fn begin_leg(&mut self, now: Tick) {
        (self.nearest, self.since) = (None, now);
    }

    pub fn note_remaining(&mut self, remaining: Cost, now: Tick) {
        let nearest = self.nearest.get_or_insert(remaining);
        if remaining + MIN_PROGRESS < *nearest {
            (*nearest, self.since, self.setbacks) =
                (remaining, now, self.setbacks.saturating_sub(1));
        }
    }

    pub fn note_wounds<'a>(&mut self, targets: impl Iterator<Item = &'a Foe>, now: Tick) {
        let healths: Vec<_> = targets.map(|target| (target.id, target.health)).collect();
        let is_hurt = |(id, health): &(SimId, u16)| {
            self.healths
                .iter()
                .any(|(same, before)| same == id && before > health)
        };
        if healths.iter().any(is_hurt) {
            (self.since, self.setbacks) = (now, 0);
        }
        self.healths = healths;
    }

    pub fn stalled_for(&self, now: Tick) -> Ticks {
        now - self.since
    }

    /// The longer it gets nowhere, the less it lets danger hold it back.
    pub fn boldness(&self, now: Tick) -> u32 {
        (self.stalled_for(now).0 / BOLDER_EVERY.0 + self.setbacks * 2).min(MAX_BOLDNESS)
    }
}
