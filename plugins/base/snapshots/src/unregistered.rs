//! Finds state that a rollback would miss. Nothing here runs unless a game calls it.

use std::collections::BTreeSet;

use bevy_ecs::{change_detection::Tick, component::ComponentId, prelude::*};

use crate::{data::StoreData, store::SnapshotStore, value::SnapshotKey};

/// The modules of the resources that Bevy itself writes in order to run schedules and cached
/// systems. Some are generic, so they cannot be listed by type.
const BEVY_BOOKKEEPING: [&str; 2] = ["bevy_ecs::schedule::", "bevy_ecs::system::"];

/// The moment from which [`SnapshotStore::unregistered_resources`] looks for writes.
pub struct ResourceWatch {
    since: Tick,
    present: Vec<ComponentId>,
}

impl ResourceWatch {
    /// Call it just before a frame of the simulation runs.
    pub fn start(world: &mut World) -> Self {
        Self {
            since: world.increment_change_tick(),
            present: resource_ids(world).collect(),
        }
    }
}

impl<I: SnapshotKey> SnapshotStore<'_, I> {
    /// The names, in order, of the components that entities of the store have but that are not
    /// registered.
    pub fn unregistered_components(&mut self) -> Vec<String> {
        self.with_data(|world, data| {
            let key = world.register_component::<I>();
            let archetypes = world.archetypes().iter();
            let in_use = archetypes
                .filter(|archetype| !archetype.is_empty() && archetype.contains(key))
                .flat_map(|archetype| archetype.components().iter().copied());
            unaccounted_for(world, data, in_use)
        })
    }

    /// The names, in order, of the resources that have been written, inserted or removed since
    /// `watch` started, but that are neither registered nor declared as scratch.
    ///
    /// It reads Bevy's change ticks, so it sees nested schedules, commands and observers, but not
    /// `bypass_change_detection`, interior mutability or non-send data.
    pub fn unregistered_resources(&mut self, watch: &ResourceWatch) -> Vec<String> {
        self.with_data(|world, data| {
            let now = world.change_tick();
            let ticks = |id| world.get_resource_change_ticks_by_id(id);
            let written = resource_ids(world)
                .filter(|id| ticks(*id).is_some_and(|ticks| ticks.is_changed(watch.since, now)));
            let present = watch.present.iter().copied();
            let removed = present.filter(|id| ticks(*id).is_none());
            unaccounted_for(world, data, written.chain(removed))
        })
    }
}

fn resource_ids(world: &World) -> impl Iterator<Item = ComponentId> {
    world.iter_resources().map(|(info, _)| info.id())
}

fn unaccounted_for<I: SnapshotKey>(
    world: &World,
    data: &StoreData<I>,
    ids: impl Iterator<Item = ComponentId>,
) -> Vec<String> {
    let names: BTreeSet<_> = ids
        .filter(|id| !data.accounted_for.contains(id))
        .filter_map(|id| world.components().get_name(id))
        .filter(|name| {
            !BEVY_BOOKKEEPING
                .iter()
                .any(|module| name.starts_with(module))
        })
        .map(|name| name.shortname().to_string())
        .collect();
    names.into_iter().collect()
}
