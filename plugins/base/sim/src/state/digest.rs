//! The hash of the state, whole and by section.

use bevy_ecs::prelude::*;
use bevy_ggrs_snapshots::SectionId;
use ochre_core::stable_hash;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, IntoStaticStr, VariantArray};

use super::store;

/// The parts of the state that a mismatch can be traced to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    /// What outlasts a level: the clock, the dice, the roster and the scores.
    Match,
    /// How far the level has got, and how it ended.
    Phase,
    /// Where everything is, and what it blocks.
    Bodies,
    /// What can be hurt, and what protects it.
    Health,
    /// The players' movement, weapons and lives.
    Players,
    /// What enemies know and intend.
    Enemies,
    /// Shots in flight.
    Shots,
    /// The level's doors, switches, pickups and exits.
    Props,
    /// What only one mode keeps.
    Mode,
}

impl Section {
    pub(super) fn id(self) -> SectionId {
        SectionId(self as u8)
    }

    /// The same choice of sections, as the store numbers them.
    pub(super) fn by_id(wanted: impl Fn(Section) -> bool) -> impl Fn(SectionId) -> bool {
        move |SectionId(index)| wanted(Self::VARIANTS[usize::from(index)])
    }
}

/// As a resource, the digest of the latest tick.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest([u64; Section::COUNT]);

impl Digest {
    /// One hash of every section, which peers compare.
    pub fn whole(&self) -> u64 {
        stable_hash(self)
    }

    /// Each section with its hash.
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
    let mut store = store(world);
    let digest = Digest(std::array::from_fn(|index| {
        store.section_checksum(Section::VARIANTS[index].id())
    }));
    *world.resource_mut() = digest;
    digest
}
