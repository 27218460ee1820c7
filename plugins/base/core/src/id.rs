//! Identities that are the same on every peer.

use std::ops::{Index, IndexMut};

use bevy_ecs::component::Component;
use derive_more::Display;
use serde::{Deserialize, Serialize};

/// The most players in a match, bots included.
pub const MAX_PLAYERS: usize = 32;

/// A player's place in a match, below [`MAX_PLAYERS`].
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Display,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[serde(try_from = "u8", into = "u8")]
pub struct Slot(u8);

impl Slot {
    /// Slot 0.
    pub const FIRST: Slot = Slot(0);

    /// None from [`MAX_PLAYERS`] up.
    pub fn new(index: usize) -> Option<Self> {
        (index < MAX_PLAYERS).then_some(Self(index as u8))
    }

    /// Every slot in order, whether or not anyone is in it.
    pub fn all() -> impl DoubleEndedIterator<Item = Slot> + Clone {
        (0..MAX_PLAYERS as u8).map(Slot)
    }

    /// Counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u8> for Slot {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::new(index.into()).ok_or("slots run from 0 to 31")
    }
}

impl From<Slot> for u8 {
    fn from(slot: Slot) -> u8 {
        slot.0
    }
}

impl<T> Index<Slot> for [T; MAX_PLAYERS] {
    type Output = T;

    fn index(&self, slot: Slot) -> &T {
        &self.as_slice()[slot.index()]
    }
}

impl<T> IndexMut<Slot> for [T; MAX_PLAYERS] {
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.as_mut_slice()[slot.index()]
    }
}

/// A set of slots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Slots(u32);

impl Slots {
    /// Every slot, whether or not anyone is in it.
    pub const ALL: Slots = Slots(u32::MAX);

    /// Whether `slot` is in the set.
    pub fn contains(self, slot: Slot) -> bool {
        self.0 >> slot.0 & 1 == 1
    }

    /// Adds `slot`, if it is not there already.
    pub fn insert(&mut self, slot: Slot) {
        self.0 |= 1 << slot.0;
    }

    /// Its slots, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Slot> + Clone {
        Slot::all().filter(move |slot| self.contains(*slot))
    }
}

impl FromIterator<Slot> for Slots {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> Self {
        Self(slots.into_iter().fold(0, |bits, slot| bits | 1 << slot.0))
    }
}

/// A level's place in a match's content. The level that the match starts on is the default.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct LevelId(pub u16);

/// An object's place in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub u32);

/// Names an entity of the simulation within one level. State holds these and never an `Entity`,
/// which differs between peers and after a rollback.
///
/// Players come first, then the level's objects, then whatever is spawned in play.
#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[component(immutable)]
pub struct SimId(pub u32);

impl SimId {
    const FIRST_OBJECT: u32 = MAX_PLAYERS as u32;
    /// The lowest id of what is spawned in play. Those of a level's objects are all below it.
    pub const FIRST_SPAWNED: SimId = SimId(1 << 20);

    /// The player that it names, if it names one.
    #[inline]
    pub fn slot(self) -> Option<Slot> {
        Slot::new(self.0 as usize)
    }

    /// The level's object that it names, if it names one.
    pub fn object(self) -> Option<ObjectId> {
        let placed = (Self::FIRST_OBJECT..Self::FIRST_SPAWNED.0).contains(&self.0);
        placed.then(|| ObjectId(self.0 - Self::FIRST_OBJECT))
    }
}

impl From<Slot> for SimId {
    fn from(slot: Slot) -> Self {
        Self(slot.0.into())
    }
}

impl From<ObjectId> for SimId {
    fn from(object: ObjectId) -> Self {
        Self(Self::FIRST_OBJECT + object.0)
    }
}
