//! Telling the store which types are state.

use std::any::type_name;

use bevy_app::prelude::*;
use bevy_ecs::{component::Mutable, prelude::*};
use bevy_state::{prelude::*, state::FreelyMutableState};

use crate::{
    components::SavedComponent,
    data::StoredType,
    resources::SavedResource,
    store::{SnapshotStore, SnapshotWorldExt},
    value::{SectionId, SnapshotKey, SnapshotValue},
};

/// Lets any plugin register the types that it owns.
pub trait SnapshotAppExt {
    /// Begins registering types with the store of the entities that have an `I`.
    fn register_for_snapshots<I: SnapshotKey>(&mut self) -> SnapshotRegistrar<'_, I>;
}

impl SnapshotAppExt for App {
    fn register_for_snapshots<I: SnapshotKey>(&mut self) -> SnapshotRegistrar<'_, I> {
        SnapshotRegistrar {
            store: self.world_mut().snapshot_store(),
            section: SectionId::default(),
        }
    }
}

/// Registers types, each of which is then rolled back, hashed and serialised.
///
/// # Panics
///
/// If the [`SnapshotStorePlugin`](crate::SnapshotStorePlugin) for `I` has not been added yet, or
/// if a type is registered twice.
pub struct SnapshotRegistrar<'w, I> {
    store: SnapshotStore<'w, I>,
    section: SectionId,
}

impl<I: SnapshotKey> SnapshotRegistrar<'_, I> {
    /// Puts the types that follow in `section`, instead of section 0.
    pub fn section(&mut self, section: SectionId) -> &mut Self {
        self.section = section;
        self
    }

    /// Registers a component, in tables or in a sparse set, on the entities that have an `I`.
    pub fn component<C: SnapshotValue + Component<Mutability = Mutable>>(&mut self) -> &mut Self {
        self.store.with_data(|world, data| {
            let values = SavedComponent::<I, C>::new(world, data.ring.page_count());
            data.add(StoredType {
                path: type_name::<C>(),
                section: self.section,
                is_component: true,
                values: Box::new(values),
            });
        });
        self.account_for::<C>()
    }

    /// Registers a resource, and inserts its default if it is missing. It must not be removed.
    pub fn resource<R>(&mut self) -> &mut Self
    where
        R: SnapshotValue + Default + Resource<Mutability = Mutable>,
    {
        self.store.world.init_resource::<R>();
        self.account_for::<R>().single_value::<R>(
            |world| world.resource(),
            |world, value| world.resource_mut::<R>().clone_from(value),
        )
    }

    /// Registers a Bevy state, and inserts its default if it is missing.
    ///
    /// Loading runs no `OnEnter` or `OnExit` and drops any pending change, so apply transitions
    /// before the frame ends.
    pub fn state<S: SnapshotValue + Default + FreelyMutableState>(&mut self) -> &mut Self {
        self.store.world.init_resource::<State<S>>();
        self.store.world.init_resource::<NextState<S>>();
        self.account_for::<State<S>>()
            .account_for::<NextState<S>>()
            .single_value::<S>(
                |world| world.resource::<State<S>>().get(),
                |world, value| {
                    *world.resource_mut() = State::new(value.clone());
                    *world.resource_mut() = NextState::<S>::Unchanged;
                },
            )
    }

    /// Declares that frames write `R` but that it needs no rollback, as with a queue that is
    /// drained within the frame, a cache, or an output that the simulation never reads.
    ///
    /// This only keeps it out of [`SnapshotStore::unregistered_resources`], and does not insert it.
    pub fn scratch_resource<R: Resource>(&mut self) -> &mut Self {
        self.account_for::<R>()
    }

    fn single_value<V: SnapshotValue + Default>(
        &mut self,
        get: fn(&World) -> &V,
        set: fn(&mut World, &V),
    ) -> &mut Self {
        self.store.with_data(|_, data| {
            let pages = vec![V::default(); data.ring.page_count()];
            data.add(StoredType {
                path: type_name::<V>(),
                section: self.section,
                is_component: false,
                values: Box::new(SavedResource { get, set, pages }),
            });
        });
        self
    }

    /// Resources are components too.
    pub(crate) fn account_for<C: Component>(&mut self) -> &mut Self {
        self.store.with_data(|world, data| {
            data.accounted_for.push(world.register_component::<C>());
        });
        self
    }
}
