//! The hashes of a machine's latest confirmed ticks.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Names one state of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// The tick that it follows.
    pub tick: u32,
    /// Its hash.
    pub hash: u64,
}

/// The hashes of a run of confirmed ticks, up to the newest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    newest: u32,
    /// Newest first.
    hashes: VecDeque<u64>,
}

impl Trail {
    /// Members are never further apart than their prediction window and input delay, so trails
    /// of this many ticks overlap.
    pub const LENGTH: usize = 64;
    /// Members compare the hashes of ticks that are a multiple of this.
    pub const CHECK_EVERY: u32 = 15;

    /// Records the next confirmed tick. Any other tick starts the trail afresh.
    pub fn push(&mut self, stamp: Stamp) {
        if self.newest.checked_add(1) != Some(stamp.tick) {
            self.hashes.clear();
        }
        self.newest = stamp.tick;
        self.hashes.push_front(stamp.hash);
        self.hashes.truncate(Self::LENGTH);
    }

    /// The newest confirmed state.
    pub fn last(&self) -> Option<Stamp> {
        self.at(self.newest)
    }

    pub(crate) fn at(&self, tick: u32) -> Option<Stamp> {
        let hash = *self.hashes.get(self.newest.checked_sub(tick)? as usize)?;
        Some(Stamp { tick, hash })
    }

    pub(crate) fn last_check(&self) -> Option<Stamp> {
        self.at(self.newest - self.newest % Self::CHECK_EVERY)
    }

    /// Whether playing on from `other` can have led to this trail.
    pub(crate) fn extends(&self, other: &Trail) -> bool {
        other
            .last()
            .is_some_and(|stamp| self.at(stamp.tick) == Some(stamp))
    }

    /// The earliest tick that both trails hold with different hashes.
    pub(crate) fn first_difference(&self, other: &Trail) -> Option<u32> {
        let oldest = self.newest.saturating_sub(Self::LENGTH as u32);
        (oldest..=self.newest)
            .find(|&tick| matches!((self.at(tick), other.at(tick)), (Some(a), Some(b)) if a != b))
    }
}
