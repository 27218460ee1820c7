//! What nodes say to each other.

use serde::{Deserialize, Serialize};

use crate::{Epoch, EpochId, HashLog, Places, StateId, epoch::Rank};

/// A message from one node to another. The sender repeats it for as long as it matters.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum EpochMessage<T> {
    /// From the coordinator: stop playing and vote.
    Propose(EpochId),
    /// To the coordinator: what this member had confirmed when it stopped.
    Vote(EpochId, Vote),
    /// The sender's epoch. It starts its members, and informs those outside.
    Epoch(Box<Epoch<T>>),
    /// To the leader of the log: go on to this epoch, without a stop.
    Amend(Box<Epoch<T>>),
}

/// A member's vote on where the next epoch starts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vote {
    pub(crate) hash_log: HashLog,
    /// It has played since it joined. A newcomer's hashes may be stale, or from another side.
    pub(crate) can_vote: bool,
}

/// Where a node stands. Every node sends one on each of its links, several times a second.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beacon {
    /// Grows with each beacon, so that one overtaken on the way is ignored.
    pub(crate) serial: u16,
    /// The run that the sender is in or follows, and the number of its epoch.
    pub(crate) epoch: Option<(EpochId, u32)>,
    /// The number of the newest proposal that it has answered.
    pub(crate) promised: u32,
    pub(crate) membership: Membership,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Membership {
    /// Sender and receiver are both members of the sender's epoch.
    Together {
        /// A recent confirmed state, for finding desyncs.
        check: Option<StateId>,
        /// The members that the sender hears, where not all are linked to each other.
        hears: Places,
        /// The sender's usual round trip to the others, in milliseconds.
        ping: u16,
        /// The sender asks for a new run.
        renew: bool,
    },
    /// The sender is a member and the receiver is not. Its side is described once that is stable.
    Apart(Option<PartitionSide>),
    /// The sender is no member.
    Outside {
        /// It takes the receiver's word for what the match is.
        following: bool,
        /// It asks for a seat.
        wants_seat: bool,
    },
    /// The sender has left for good.
    Left,
}

/// One side of a partition, as a member describes it to a machine of the other.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PartitionSide {
    pub rank: Rank,
    /// How many ticks it has played, in all of its games.
    pub played: u32,
    /// It has played on while the receiver's side did not. Only the sender judges that, so that
    /// the two cannot judge it differently.
    pub outplays: bool,
}
