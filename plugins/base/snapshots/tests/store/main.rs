//! The store as a game would use it, in one binary since each links Bevy.

mod bytes;
mod model;
mod names;
mod session;
mod unregistered;

use bevy::prelude::*;
use bevy_ggrs_snapshots::{
    SnapshotAppExt, SnapshotRegistrar, SnapshotStore, SnapshotStorePlugin, SnapshotWorldExt,
    StableId,
};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
struct InTable(u32);

#[derive(Component, Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
struct InSparseSet(String);

#[derive(Resource, Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
struct Counter(u32);

fn app_with(register: impl FnOnce(&mut SnapshotRegistrar<StableId>)) -> App {
    let mut app = App::new();
    app.add_plugins(SnapshotStorePlugin::<StableId>::default());
    register(&mut app.register_for_snapshots());
    app
}

fn store(app: &mut App) -> SnapshotStore<'_, StableId> {
    app.world_mut().snapshot_store()
}
