//! What the members of a match agree on.

use std::{cmp::Reverse, fmt};

use serde::{Deserialize, Serialize};

use crate::StateId;

/// A machine's identity. It outlasts connections and restarts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MachineId(pub [u8; 8]);

impl fmt::Display for MachineId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", u64::from_be_bytes(self.0))
    }
}

/// Names an epoch, and the proposal that led to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EpochId {
    /// Grows with each proposal. The two sides of a partition may use the same numbers.
    pub number: u32,
    /// The coordinator who proposed it.
    pub by: MachineId,
}

/// A machine that plays. Members order by seniority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Member {
    /// The number of the epoch that let it in.
    pub since: u32,
    /// Who it is.
    pub id: MachineId,
}

/// A stretch of a match with one roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Epoch<T> {
    /// Its name.
    pub id: EpochId,
    /// Who plays, most senior first.
    pub members: Vec<Member>,
    /// The state that play starts from. A lobby has none.
    pub start: Option<StateId>,
    /// The ticks of the games that this party has already played to their end.
    pub earlier: u32,
    /// A member who has that state.
    pub source: MachineId,
    /// The members whose own state was outvoted.
    pub desyncs: Vec<Desync>,
    /// Whatever else the game needs agreed, such as who sits where.
    pub config: T,
}

/// A member whose confirmed ticks differed from the majority's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Desync {
    /// The outvoted member.
    pub machine: MachineId,
    /// The first tick known to differ.
    pub tick: u32,
}

/// Of two sides of a partition that have both played on, the one of lower rank rejoins the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Rank {
    size: usize,
    senior: Reverse<Option<Member>>,
}

impl<T> Epoch<T> {
    /// The members' identities, most senior first.
    pub fn machines(&self) -> impl Iterator<Item = MachineId> + Clone {
        self.members.iter().map(|member| member.id)
    }

    /// Whether `machine` is a member.
    pub fn includes(&self, machine: MachineId) -> bool {
        self.machines().any(|id| id == machine)
    }

    pub(crate) fn member(&self, machine: MachineId) -> Option<Member> {
        let mut members = self.members.iter().copied();
        members.find(|member| member.id == machine)
    }

    pub(crate) fn rank(&self) -> Rank {
        Rank {
            size: self.members.len(),
            senior: Reverse(self.members.first().copied()),
        }
    }

    /// Whether an honest coordinator could have made this epoch.
    pub(crate) fn is_well_formed(&self) -> bool {
        let once = |machine| self.machines().filter(|&id| id == machine).count() == 1;
        self.members.len() <= 64
            && self.members.is_sorted()
            && self.machines().all(once)
            && self.includes(self.source)
            && self.includes(self.id.by)
    }
}
