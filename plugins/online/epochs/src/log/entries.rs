//! The log itself: one entry for each tick, which says whose input counts.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::Places;

/// Whose input does not count on a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Attendance {
    /// Their input did not come in time. They go on holding what they held, as was predicted.
    pub missing: Places,
    /// Those of the missing who have been given up on. They stand still.
    pub away: Places,
}

/// One leader's time in office.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Term {
    /// The epoch's number. Each epoch is agreed on by its own hubs.
    pub epoch: u32,
    /// Counts the changes of leader within it.
    pub round: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub term: Term,
    pub attendance: Attendance,
    /// Another epoch begins after this tick. No entry follows until this one is committed.
    pub ends_epoch: bool,
}

/// Of two logs, the one with the greater tip holds every committed entry that the other does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tip {
    pub epoch: u32,
    /// Of the last entry, if the epoch has one.
    pub round: Option<u32>,
    /// The tick after the last entry.
    pub end: u32,
}

/// So many equal entries in a row.
pub(super) type Span = (u16, Entry);

pub(super) struct Entries {
    /// The tick of the oldest entry that is kept.
    pub floor: u32,
    /// The entries before this tick are final.
    pub committed: u32,
    all: VecDeque<Entry>,
}

impl Entries {
    pub fn starting_at(tick: u32) -> Self {
        Self {
            floor: tick,
            committed: tick,
            all: VecDeque::new(),
        }
    }

    pub fn end(&self) -> u32 {
        self.floor + self.all.len() as u32
    }

    pub fn get(&self, tick: u32) -> Option<Entry> {
        self.all
            .get(tick.checked_sub(self.floor)? as usize)
            .copied()
    }

    pub fn last(&self) -> Option<Entry> {
        self.all.back().copied()
    }

    /// Whether the last entry ends the epoch, and has yet to be committed.
    pub fn is_closed(&self) -> bool {
        self.committed < self.end() && self.last().is_some_and(|it| it.ends_epoch)
    }

    /// Makes `entry` the last, on a tick from `committed` to `end`.
    pub fn put(&mut self, tick: u32, entry: Entry) {
        self.all.truncate((tick - self.floor) as usize);
        self.all.push_back(entry);
    }

    pub fn forget_before(&mut self, tick: u32) {
        while self.floor < tick {
            self.all.pop_front();
            self.floor += 1;
        }
    }

    /// The entries from `tick` to the end of its epoch, in at most `most` spans.
    pub fn spans_from(&self, tick: u32, most: usize) -> Vec<Span> {
        let mut spans = Vec::<Span>::new();
        for entry in (tick..self.end()).map_while(|tick| self.get(tick)) {
            let full = spans.len() == most;
            match spans.last_mut() {
                Some((_, last)) if last.ends_epoch => break,
                Some((length, last)) if *last == entry => *length += 1,
                _ if full => break,
                _ => spans.push((1, entry)),
            }
        }
        spans
    }
}
