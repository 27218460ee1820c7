//! What one member's log says to another's, on every tick.

use serde::{Deserialize, Serialize};

use super::{
    entries::{Span, Term, Tip},
    inputs::PackedInputs,
};
use crate::{Epoch, Places};

/// The parts of a tick in which times are sent.
pub(super) const SUBTICKS: f64 = 8.0;

/// All that one member's log has for another's. It may be lost, repeated or overtaken.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LogDatagram<T> {
    /// Tells one run of epochs from another.
    pub(super) run: [u8; 3],
    /// Grows with each datagram to the same member.
    pub(super) serial: u8,
    pub(super) status: LogStatus,
    /// For each member that the receiver may send inputs of, the first tick that the sender lacks.
    pub(super) needs: (Places, Vec<u16>),
    /// The sender's entries from the receiver's last, or if that differs from its last committed.
    pub(super) spans: (i32, Vec<Span>),
    pub(super) inputs: PackedInputs,
    /// The epoch that the last of those entries leads to. It is large, so it comes now and then.
    pub(super) next: Option<Box<(Term, Epoch<T>)>>,
}

/// Where a member's log stands. All other ticks in a datagram count from `committed`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct LogStatus {
    pub committed: u32,
    /// It acknowledges no entry of an earlier term any more.
    pub term: Term,
    /// How many rounds on it would like to be, having lost faith in the leader.
    pub wish: u8,
    pub last_round: Option<u32>,
    /// How many entries it holds that are not committed, with all of their inputs.
    pub uncommitted: u16,
    /// Its match clock, in [`SUBTICKS`].
    pub clock: i32,
    pub running: bool,
    /// How long its packets take to reach the leader, in [`SUBTICKS`].
    pub distance: u16,
    /// The members whose inputs it sends unasked: itself, and a hub's leaves.
    pub carries: Places,
    /// The members whose inputs it asks for besides.
    pub wants: Places,
    /// The members that it knows to be connected, and those of them whose game is not running.
    pub heard: Places,
    pub busy: Places,
}

impl LogStatus {
    pub fn tip(&self) -> Tip {
        Tip {
            epoch: self.term.epoch,
            round: self.last_round,
            end: self.committed.saturating_add(self.uncommitted.into()),
        }
    }
}
