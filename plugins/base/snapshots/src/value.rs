//! What a game's types need in order to be stored.

use std::hash::Hash;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use stable_hasher::stable_hash;

/// A type that can be copied, hashed and serialised, as all registered state must be.
pub trait SnapshotValue:
    Clone + Hash + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T: Clone + Hash + Serialize + DeserializeOwned + Send + Sync + 'static> SnapshotValue for T {}

/// A component that names an entity on every peer and across rollbacks, which `Entity` does not.
///
/// The store holds exactly the entities that have one. No two may have the same at once.
pub trait SnapshotKey: SnapshotValue + Component + Copy + Ord {}

impl<T: SnapshotValue + Component + Copy + Ord> SnapshotKey for T {}

/// A [`SnapshotKey`] for a game that has none of its own. Hand the numbers out from a registered
/// resource, so that a frame that is run again gives the same ones.
#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[component(immutable)]
pub struct StableId(pub u32);

/// A group of types with a hash of its own, so that a desync can be traced to it. The game gives
/// the numbers their meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectionId(pub u8);

/// A hash that does not depend on the order of the rows, which differs between peers.
#[inline]
pub(crate) fn sum_of_hashes(rows: impl Iterator<Item = impl Hash>) -> u64 {
    rows.fold(0, |sum: u64, row| sum.wrapping_add(stable_hash(&row)))
}
