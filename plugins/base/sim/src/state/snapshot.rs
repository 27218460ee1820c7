//! The state as bytes, for joiners, replay keyframes and checkpoints.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use ochre_core::{SimId, Tick};
use serde::{Deserialize, Serialize};

use super::{Page, Registry, Section, history::History, rules_hash, with_registry};
use crate::Now;

/// Equal states give equal bytes. They begin with the [`rules_hash`], which is their version.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Snapshot(pub Arc<[u8]>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SnapshotError {
    #[error("the snapshot was made by another version of the rules")]
    OtherRules,
    #[error("the snapshot is damaged at its {0}")]
    Damaged(&'static str),
}

impl Snapshot {
    /// Of the present tick.
    pub fn take(world: &mut World) -> Self {
        with_registry(world, |world, registry| registry.save(world, Page::SCRATCH));
        Self::of_page(world, Page::SCRATCH)
    }

    /// Of the present tick, or of one of the last 80 that GGRS saved.
    pub fn take_at(world: &mut World, tick: Tick) -> Option<Self> {
        match tick.cmp(&world.resource::<Now>().0) {
            std::cmp::Ordering::Less => world
                .resource::<History>()
                .find(tick)
                .map(|page| Self::of_page(world, page)),
            std::cmp::Ordering::Equal => Some(Self::take(world)),
            std::cmp::Ordering::Greater => None,
        }
    }

    /// Loads every entity, and the resources of the `wanted` sections. Nothing changes unless all
    /// of the bytes can be read.
    pub fn apply(
        &self,
        world: &mut World,
        wanted: impl Fn(Section) -> bool,
    ) -> Result<(), SnapshotError> {
        let bytes = self
            .0
            .strip_prefix(&rules_hash(world).to_le_bytes())
            .ok_or(SnapshotError::OtherRules)?;
        with_registry(world, |world, registry| {
            decode(registry, bytes)?;
            registry.load(world, Page::SCRATCH, wanted);
            Ok(())
        })
    }

    fn of_page(world: &mut World, page: Page) -> Self {
        let header = rules_hash(world).to_le_bytes().to_vec();
        let bytes = with_registry(world, |_, registry| {
            let mut ids = registry.entities.pages[page.0].clone();
            ids.sort();
            let bytes = postcard::to_extend(&ids, header)?;
            registry
                .types
                .iter()
                .try_fold(bytes, |bytes, known| known.store.encode(page, bytes))
        });
        Self(bytes.expect("registered state can be serialised").into())
    }
}

fn decode(registry: &mut Registry, bytes: &[u8]) -> Result<(), SnapshotError> {
    let ids = postcard::take_from_bytes::<Vec<SimId>>(bytes)
        .ok()
        .filter(|(ids, _)| ids.is_sorted_by(|a, b| a < b));
    let (ids, mut rest) = ids.ok_or(SnapshotError::Damaged("entities"))?;
    registry.entities.pages[Page::SCRATCH.0] = ids;
    for known in &mut registry.types {
        rest = known
            .store
            .decode(Page::SCRATCH, rest)
            .map_err(|_| SnapshotError::Damaged(known.name))?;
    }
    if rest.is_empty() {
        Ok(())
    } else {
        Err(SnapshotError::Damaged("end"))
    }
}
