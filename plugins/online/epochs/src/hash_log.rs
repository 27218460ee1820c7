//! The hashes of a machine's latest confirmed ticks.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// Names one state of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateId {
    /// The tick that it follows.
    pub tick: u32,
    /// Its hash.
    pub hash: u64,
}

/// The hashes of a run of confirmed ticks, up to the newest.
///
/// ```
/// use ochre_epochs::{HashLog, StateId};
///
/// let mut log = HashLog::default();
/// assert_eq!(log.last(), None);
/// log.push(StateId { tick: 7, hash: 0xa });
/// log.push(StateId { tick: 8, hash: 0xb });
/// assert_eq!(log.last(), Some(StateId { tick: 8, hash: 0xb }));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HashLog {
    newest: u32,
    /// Newest first.
    hashes: VecDeque<u64>,
}

impl HashLog {
    /// Members that are not away are closer together than this, so their logs overlap.
    pub const LENGTH: usize = 64;
    /// Members compare the hashes of ticks that are a multiple of this.
    pub const CHECK_EVERY: u32 = 15;

    /// Records the next confirmed tick. Any other tick starts the log afresh.
    pub fn push(&mut self, state_id: StateId) {
        if self.newest.checked_add(1) != Some(state_id.tick) {
            self.hashes.clear();
        }
        self.newest = state_id.tick;
        self.hashes.push_front(state_id.hash);
        self.hashes.truncate(Self::LENGTH);
    }

    /// The newest confirmed state.
    pub fn last(&self) -> Option<StateId> {
        self.at(self.newest)
    }

    pub(crate) fn at(&self, tick: u32) -> Option<StateId> {
        let hash = *self.hashes.get(self.newest.checked_sub(tick)? as usize)?;
        Some(StateId { tick, hash })
    }

    pub(crate) fn last_check(&self) -> Option<StateId> {
        self.at(self.newest - self.newest % Self::CHECK_EVERY)
    }

    /// Whether playing on from `other` can have led to this log.
    pub(crate) fn extends(&self, other: &HashLog) -> bool {
        other
            .last()
            .is_some_and(|theirs| match self.at(theirs.tick) {
                Some(ours) => ours == theirs,
                None => theirs.tick < self.newest,
            })
    }

    /// The earliest tick that both logs hold with different hashes.
    pub(crate) fn first_difference(&self, other: &HashLog) -> Option<u32> {
        let oldest = self.newest.saturating_sub(Self::LENGTH as u32);
        (oldest..=self.newest)
            .find(|&tick| matches!((self.at(tick), other.at(tick)), (Some(a), Some(b)) if a != b))
    }
}
