//! What the members of a match agree on.

use std::{cmp::Reverse, fmt};

use serde::{Deserialize, Serialize};

use crate::{Place, Places, StateId};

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
    /// Its short name.
    pub place: Place,
    /// Unless it is a hub itself: its hub, and its standby.
    pub uplinks: [Place; 2],
}

/// Where in a match an epoch begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// The tick.
    pub tick: u32,
    /// The hash of its state, if play stopped there. Otherwise it was agreed before it was played.
    pub hash: Option<u64>,
}

impl Start {
    /// The state that play stopped at.
    pub fn state(self) -> Option<StateId> {
        let Self { tick, hash } = self;
        Some(StateId { tick, hash: hash? })
    }
}

impl From<StateId> for Start {
    fn from(StateId { tick, hash }: StateId) -> Self {
        Self {
            tick,
            hash: Some(hash),
        }
    }
}

/// A stretch of a match with one roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Epoch<T> {
    /// Its name.
    pub id: EpochId,
    /// The epoch that play last stopped for. A *run* is that one, and all that follow it in play.
    pub run: EpochId,
    /// Who plays, most senior first.
    pub members: Vec<Member>,
    /// The members that link to each other and agree on the log. They lead it in this order.
    pub hubs: Vec<Place>,
    /// The member that does what the game needs one machine for, such as playing the bots.
    pub worker: Place,
    /// Where play starts. A lobby has no start.
    pub start: Option<Start>,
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
    senior: Reverse<Option<(u32, MachineId)>>,
}

impl<T> Epoch<T> {
    /// A lobby, whose only member is the one that named it.
    pub(crate) fn alone(id: EpochId, config: T) -> Self {
        let place = Place::default();
        Self {
            id,
            run: id,
            members: vec![Member {
                since: id.number,
                id: id.by,
                place,
                uplinks: [place; 2],
            }],
            hubs: vec![place],
            worker: place,
            start: None,
            earlier: 0,
            source: id.by,
            desyncs: Vec::new(),
            config,
        }
    }
    /// The members' identities, most senior first.
    pub fn machines(&self) -> impl Iterator<Item = MachineId> + Clone {
        self.members.iter().map(|member| member.id)
    }

    /// Whether `machine` is a member.
    pub fn includes(&self, machine: MachineId) -> bool {
        self.machines().any(|id| id == machine)
    }

    /// The member that `machine` is.
    pub fn member(&self, machine: MachineId) -> Option<Member> {
        let mut members = self.members.iter().copied();
        members.find(|member| member.id == machine)
    }

    /// The member in `place`.
    pub fn member_at(&self, place: Place) -> Option<Member> {
        let mut members = self.members.iter().copied();
        members.find(|member| member.place == place)
    }

    /// The tick that it starts from, or 0 in a lobby.
    pub fn first_tick(&self) -> u32 {
        self.start.map_or(0, |start| start.tick)
    }

    pub(crate) fn places(&self) -> Places {
        self.members.iter().map(|member| member.place).collect()
    }

    pub(crate) fn hub_places(&self) -> Places {
        self.hubs.iter().copied().collect()
    }

    /// Whether `places` are most of the hubs, or half of them with the first. Any two quorums
    /// share a hub.
    pub(crate) fn is_quorum(&self, places: Places) -> bool {
        let weight =
            2 * (places & self.hub_places()).len() + usize::from(places.contains(self.hubs[0]));
        weight > self.hubs.len()
    }

    /// Whether this can be the next epoch after `earlier`, with no stop between them.
    pub(crate) fn follows(&self, earlier: &Self) -> bool {
        let is_known = |member: &Member| match earlier.member(member.id) {
            Some(old) => (old.since, old.place) == (member.since, member.place),
            None => member.since == self.id.number && !earlier.places().contains(member.place),
        };
        self.run == earlier.run
            && earlier.id.number.checked_add(1) == Some(self.id.number)
            && self.members.iter().all(is_known)
    }

    pub(crate) fn rank(&self) -> Rank {
        Rank {
            size: self.members.len(),
            senior: Reverse(self.members.first().map(|it| (it.since, it.id))),
        }
    }

    /// Whether an honest coordinator could have made this epoch.
    pub(crate) fn is_well_formed(&self) -> bool {
        let once = |machine| self.machines().filter(|&id| id == machine).count() == 1;
        let (places, hubs) = (self.places(), self.hub_places());
        let is_linked = |member: &Member| member.uplinks.iter().all(|&it| hubs.contains(it));
        places.len() == self.members.len()
            && (hubs & places).len() == self.hubs.len()
            && self.members.iter().all(is_linked)
            && places.contains(self.worker)
            && self.first_tick() < u32::MAX / 4
            && self.members.is_sorted()
            && self.machines().all(once)
            && self.includes(self.source)
            && self.includes(self.id.by)
    }
}
