//! The state as bytes, for joiners, replay keyframes and checkpoints.

use std::{cmp::Ordering, sync::Arc};

use bevy_ecs::prelude::*;
use bevy_ggrs_snapshots::SnapshotDecodeError;
use ochre_core::Tick;
use serde::{Deserialize, Serialize};

use super::{Section, store};
use crate::Now;

/// Equal states give equal bytes. They begin with the [`rules_hash`](crate::rules_hash), which is
/// their version.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Snapshot(pub Arc<[u8]>);

/// Why a [`Snapshot`] was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SnapshotError {
    /// It begins with another [`rules_hash`](crate::rules_hash).
    #[error("the snapshot was made by another version of the rules")]
    OtherRules,
    /// Holds the name of the part that could not be read, or whose values are impossible.
    #[error("the snapshot is damaged at its {0}")]
    Damaged(&'static str),
}

impl Snapshot {
    /// Of the present tick.
    pub fn take(world: &mut World) -> Self {
        Self(store(world).encode().into())
    }

    /// Of the present tick, or of one of the last 80 that GGRS saved.
    pub fn take_at(world: &mut World, tick: Tick) -> Option<Self> {
        match tick.cmp(&world.resource::<Now>().0) {
            Ordering::Less => Some(Self(store(world).encode_frame(tick.0)?.into())),
            Ordering::Equal => Some(Self::take(world)),
            Ordering::Greater => None,
        }
    }

    /// Loads every entity, and the resources of the `wanted` sections. Nothing changes unless all
    /// of the bytes can be read.
    pub fn apply(
        &self,
        world: &mut World,
        wanted: impl Fn(Section) -> bool,
    ) -> Result<(), SnapshotError> {
        store(world)
            .decode_sections(&self.0, Section::by_id(wanted))
            .map_err(|error| match error {
                SnapshotDecodeError::OtherVersion => SnapshotError::OtherRules,
                SnapshotDecodeError::Damaged(part) => SnapshotError::Damaged(part),
            })
    }
}
