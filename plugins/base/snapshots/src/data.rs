//! Everything that the store holds, and the list of its types.

use bevy_ecs::{component::ComponentId, prelude::*};

use crate::{
    entities::SavedEntities,
    page::{FrameRing, Page},
    value::{SectionId, SnapshotKey},
};

/// All the saved values of one type.
pub(crate) trait SavedValues<I: SnapshotKey>: Send + Sync {
    fn save(&mut self, world: &World, page: Page);
    /// The entities of that page exist by now, and `entities` can find them.
    fn load(&mut self, world: &mut World, page: Page, entities: &mut SavedEntities<I>);
    /// Of the world as it is, whatever the order of its entities.
    fn hash(&mut self, world: &World) -> u64;
    fn encode(&self, page: Page, bytes: &mut Vec<u8>) -> Option<()>;
    /// Returns the bytes that are left.
    fn decode<'a>(&mut self, page: Page, bytes: &'a [u8]) -> Option<&'a [u8]>;
}

pub(crate) struct StoredType<I: SnapshotKey> {
    /// As `std::any::type_name` gives it.
    pub path: &'static str,
    pub section: SectionId,
    pub is_component: bool,
    pub values: Box<dyn SavedValues<I>>,
}

impl<I: SnapshotKey> StoredType<I> {
    /// Without its module, so that moving a type changes neither the bytes nor the hash. Generic
    /// arguments keep theirs.
    fn short_name(&self) -> &'static str {
        let (base, _) = self.path.split_once('<').unwrap_or((self.path, ""));
        let start = base.rfind("::").map_or(0, |at| at + "::".len());
        &self.path[start..]
    }

    fn sort_key(&self) -> (&'static str, &'static str) {
        (self.short_name(), self.path)
    }
}

pub(crate) struct StoreData<I: SnapshotKey> {
    pub ring: FrameRing,
    pub entities: SavedEntities<I>,
    /// In the order of their names, so the order of registration does not matter.
    pub types: Vec<StoredType<I>>,
    /// The components and resources that are registered, or declared to need no rollback.
    pub accounted_for: Vec<ComponentId>,
    pub find_version: fn(&mut World) -> u64,
    /// What `find_version` gave, unless a type has been registered since.
    pub version: Option<u64>,
}

impl<I: SnapshotKey> StoreData<I> {
    pub fn add(&mut self, new: StoredType<I>) {
        let place = self
            .types
            .binary_search_by_key(&new.sort_key(), StoredType::sort_key);
        let Err(index) = place else {
            panic!("{} is registered for snapshots twice", new.path);
        };
        self.types.insert(index, new);
        self.version = None;
    }

    /// A type's short name, or its path if another type has the same.
    pub fn name(&self, index: usize) -> &'static str {
        let known = &self.types[index];
        let neighbours = [index.wrapping_sub(1), index + 1];
        let mut neighbours = neighbours.into_iter().filter_map(|at| self.types.get(at));
        if neighbours.any(|other| other.short_name() == known.short_name()) {
            known.path
        } else {
            known.short_name()
        }
    }

    pub fn save(&mut self, world: &World, page: Page) {
        self.entities.save(world, page);
        for known in &mut self.types {
            known.values.save(world, page);
        }
    }

    /// Loads every entity, and the resources of the `wanted` sections.
    pub fn load(&mut self, world: &mut World, page: Page, wanted: impl Fn(SectionId) -> bool) {
        self.entities.load(world, page);
        for known in &mut self.types {
            if known.is_component || wanted(known.section) {
                known.values.load(world, page, &mut self.entities);
            }
        }
    }
}

/// Empty while the data is at work on the world. `World::resource_scope` would do the same, but by
/// moving the resource's entity between archetypes on every save and load.
#[derive(Resource)]
pub(crate) struct StoreResource<I: SnapshotKey>(pub Option<Box<StoreData<I>>>);
