//! Saving, loading and hashing a world.

use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use stable_hasher::stable_hash;

use crate::{
    data::{StoreData, StoreResource, StoredType},
    page::Page,
    value::{SectionId, SnapshotKey},
};

/// Gives a `World` access to its [`SnapshotStore`].
pub trait SnapshotWorldExt {
    /// The store of the entities that have an `I`.
    fn snapshot_store<I: SnapshotKey>(&mut self) -> SnapshotStore<'_, I>;
}

impl SnapshotWorldExt for World {
    fn snapshot_store<I: SnapshotKey>(&mut self) -> SnapshotStore<'_, I> {
        SnapshotStore {
            world: self,
            key: PhantomData,
        }
    }
}

/// A world's registered state, and the frames of it that have been saved.
///
/// # Panics
///
/// Every method panics if the app has no [`SnapshotStorePlugin`](crate::SnapshotStorePlugin) for
/// `I`, or if it is called by a hook or an observer that a load has set off.
pub struct SnapshotStore<'w, I> {
    pub(crate) world: &'w mut World,
    key: PhantomData<I>,
}

/// An entry of [`SnapshotStore::registered_types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisteredType {
    /// Without its module, unless another registered type would then have the same name.
    pub name: &'static str,
    /// False for a resource or a Bevy state.
    pub is_component: bool,
}

impl<I: SnapshotKey> SnapshotStore<'_, I> {
    /// Keeps the present state as `frame`. The plugin does this whenever GGRS asks.
    pub fn save(&mut self, frame: u32) {
        self.with_data(|world, data| {
            let page = data.ring.claim(frame);
            data.save(world, page);
        });
    }

    /// Puts the world back as it was on `frame`. Returns false, and changes nothing, if that frame
    /// was never saved or has left the ring.
    #[must_use]
    pub fn load(&mut self, frame: u32) -> bool {
        self.with_data(|world, data| {
            let Some(page) = data.ring.find(frame) else {
                return false;
            };
            data.load(world, page, |_| true);
            true
        })
    }

    /// Drops every saved frame, for when the frames to come belong to another game.
    pub fn forget_frames(&mut self) {
        self.with_data(|_, data| data.ring.clear());
    }

    /// Despawns every entity of the store, and returns the resources and states of the `wanted`
    /// sections to their defaults.
    pub fn reset(&mut self, wanted: impl Fn(SectionId) -> bool) {
        self.with_data(|world, data| data.load(world, Page::BLANK, wanted));
    }

    /// A hash of the whole present state, whatever the order of its entities.
    pub fn checksum(&mut self) -> u64 {
        self.with_data(|world, data| {
            let entities = data.entities.hash(world);
            stable_hash(&(entities, hash_types(world, &mut data.types)))
        })
    }

    /// A hash of the present values of one section's types; zero if it has none.
    pub fn section_checksum(&mut self, section: SectionId) -> u64 {
        self.with_data(|world, data| {
            let types = data.types.iter_mut();
            hash_types(world, types.filter(|known| known.section == section))
        })
    }

    /// Every registered type, in an order that depends only on their names.
    pub fn registered_types(&mut self) -> Vec<RegisteredType> {
        self.with_data(|_, data| {
            let types = data.types.iter().enumerate();
            types
                .map(|(index, known)| RegisteredType {
                    name: data.name(index),
                    is_component: known.is_component,
                })
                .collect()
        })
    }

    pub(crate) fn with_data<T>(
        &mut self,
        work: impl FnOnce(&mut World, &mut StoreData<I>) -> T,
    ) -> T {
        let mut data = self
            .world
            .get_resource_mut::<StoreResource<I>>()
            .expect("a SnapshotStorePlugin with this key should be added first")
            .0
            .take()
            .expect("the snapshot store should not be used during its own load");
        let result = work(self.world, &mut data);
        self.world.resource_mut::<StoreResource<I>>().0 = Some(data);
        result
    }
}

fn hash_types<'a, I: SnapshotKey>(
    world: &World,
    types: impl IntoIterator<Item = &'a mut StoredType<I>>,
) -> u64 {
    types.into_iter().fold(0, |so_far: u64, known| {
        stable_hash(&(so_far, known.values.hash(world)))
    })
}
