//! One registration, three uses: rollback, a hash by section, and serialisation.
//!
//! `bevy_ggrs_snapshots` does the work. Here it is given Ochre's ids, ticks, sections and version.

mod digest;
mod register;
mod snapshot;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use bevy_ggrs_snapshots::{ResourceWatch, SnapshotValue as Value};
use bevy_ggrs_snapshots::{SnapshotStore, SnapshotStorePlugin, SnapshotWorldExt};
pub use digest::{Digest, Section, digest};
use ochre_core::{SimId, Tick, stable_hash};
pub use register::RollbackApp;
pub use snapshot::{Snapshot, SnapshotError};

use crate::{Now, RULES_VERSION, manifest};

/// The ticks that can be gone back to: the prediction window, and some to report desyncs.
const SAVED_TICKS: usize = 80;

pub(crate) fn plugin(app: &mut App) {
    let store = SnapshotStorePlugin::<SimId>::default()
        .with_depth(SAVED_TICKS)
        .with_frame_count(|world| world.resource::<Now>().0.0)
        .with_checksum(|world| world.resource::<Digest>().whole())
        .with_version(rules_hash);
    app.add_plugins(store).scratch_resource::<Digest>();
}

fn store(world: &mut World) -> SnapshotStore<'_, SimId> {
    world.snapshot_store()
}

/// Returns false if GGRS has not saved that tick, or not lately.
pub(crate) fn load_tick(world: &mut World, tick: Tick) -> bool {
    store(world).load(tick.0)
}

pub(crate) fn forget_history(world: &mut World) {
    store(world).forget_frames();
}

/// Despawns every entity, and returns the resources of the `wanted` sections to their defaults.
pub(crate) fn reset(world: &mut World, wanted: impl Fn(Section) -> bool) {
    store(world).reset(Section::by_id(wanted));
}

/// The name of each registered type, and whether it is a component. A name has its module only if
/// another type has the same.
pub fn registered_types(world: &mut World) -> Vec<(&'static str, bool)> {
    let types = store(world).registered_types().into_iter();
    types
        .map(|known| (known.name, known.is_component))
        .collect()
}

/// Equal for two builds that can play together and verify each other's replays.
///
/// It goes through `std::hash::Hash` as the state's hash does, so builds from compilers that hash
/// differently refuse each other instead of reporting desyncs.
///
/// Each call builds the [`manifest`] again. Snapshots do not pay for that: they keep the answer
/// that the first of them got, until more state is registered.
pub fn rules_hash(world: &mut World) -> u64 {
    stable_hash(&(RULES_VERSION, manifest(world)))
}

/// The components that entities of the simulation carry, but that would not be rolled back.
pub fn unregistered_components(world: &mut World) -> Vec<String> {
    store(world).unregistered_components()
}

/// The resources that have been written since `watch` started, but that are neither registered nor
/// declared with [`RollbackApp::scratch_resource`].
pub fn unregistered_resources(world: &mut World, watch: &ResourceWatch) -> Vec<String> {
    store(world).unregistered_resources(watch)
}
