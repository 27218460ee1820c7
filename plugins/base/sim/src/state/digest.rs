//! The hash of the state, whole and by section.

use bevy_ecs::prelude::*;
use ochre_core::stable_hash;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, IntoStaticStr, VariantArray};

use super::with_registry;

/// The parts of the state that a mismatch can be traced to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    /// What outlasts a level: the clock, the dice, the roster and the scores.
    Match,
    Phase,
    Bodies,
    Health,
    Players,
    Enemies,
    Shots,
    Props,
    Mode,
}

/// As a resource, the digest of the latest tick.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest([u64; Section::COUNT]);

impl Digest {
    pub fn whole(&self) -> u64 {
        stable_hash(self)
    }

    pub fn sections(&self) -> impl Iterator<Item = (Section, u64)> {
        Section::VARIANTS.iter().copied().zip(self.0)
    }

    /// The sections in which two states differ.
    pub fn differences(&self, other: &Digest) -> Vec<Section> {
        let pairs = self.sections().zip(other.0);
        pairs
            .filter(|((_, ours), theirs)| ours != theirs)
            .map(|((section, _), _)| section)
            .collect()
    }
}

/// Hashes the world as it is, and keeps the result in the [`Digest`] resource.
pub fn digest(world: &mut World) -> Digest {
    let mut digest = Digest::default();
    with_registry(world, |world, registry| {
        for known in &mut registry.types {
            let section = &mut digest.0[known.section as usize];
            *section = stable_hash(&(*section, known.store.hash(world)));
        }
    });
    *world.resource_mut() = digest;
    digest
}
