//! Answers GGRS's requests to save, hash and load.

use std::marker::PhantomData;

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor};
use bevy_ggrs::{
    ChecksumFlag, ChecksumPart, LoadWorld, LoadWorldSystems, RollbackFrameCount, SaveWorld,
    SaveWorldSystems,
};
use stable_hasher::stable_hash;

use crate::{
    data::{StoreData, StoreResource},
    entities::SavedEntities,
    page::FrameRing,
    register::SnapshotAppExt,
    store::SnapshotWorldExt,
    value::SnapshotKey,
};

const DEFAULT_DEPTH: usize = 64;

/// Adds a store for the entities that have an `I`, and joins it to bevy_ggrs's `SaveWorld` and
/// `LoadWorld`. Add it before registering any type.
///
/// It makes those two schedules single-threaded, since its systems need the whole world.
pub struct SnapshotStorePlugin<I> {
    depth: usize,
    frame_count: fn(&World) -> u32,
    checksum: fn(&mut World) -> u64,
    version: fn(&mut World) -> u64,
    key: PhantomData<I>,
}

impl<I: SnapshotKey> Default for SnapshotStorePlugin<I> {
    fn default() -> Self {
        Self {
            depth: DEFAULT_DEPTH,
            frame_count: ggrs_frame,
            checksum: |world| world.snapshot_store::<I>().checksum(),
            version: |world| stable_hash(&world.snapshot_store::<I>().registered_types()),
            key: PhantomData,
        }
    }
}

impl<I> SnapshotStorePlugin<I> {
    /// How many frames are kept; 64 by default. It must exceed the session's prediction window.
    ///
    /// # Panics
    ///
    /// If `depth` is zero.
    pub fn with_depth(self, depth: usize) -> Self {
        assert!(depth > 0, "the snapshot store must keep at least one frame");
        Self { depth, ..self }
    }

    /// Numbers saved frames by the game's own count, instead of by `RollbackFrameCount`, which
    /// starts again with each session. It must go up by one on each frame, and be rolled back.
    pub fn with_frame_count(self, frame_count: fn(&World) -> u32) -> Self {
        Self {
            frame_count,
            ..self
        }
    }

    /// Gives GGRS this hash instead of [`SnapshotStore::checksum`](crate::SnapshotStore::checksum),
    /// for a game that has already hashed the frame.
    pub fn with_checksum(self, checksum: fn(&mut World) -> u64) -> Self {
        Self { checksum, ..self }
    }

    /// The number that encoded bytes begin with, and without which they are refused. By default it
    /// is a hash of the registered types' names, which does not notice a change to their fields.
    ///
    /// It is asked for when first needed, and again only after another type is registered.
    pub fn with_version(self, version: fn(&mut World) -> u64) -> Self {
        Self { version, ..self }
    }
}

#[derive(Resource)]
struct SessionLink<I> {
    frame_count: fn(&World) -> u32,
    checksum: fn(&mut World) -> u64,
    /// The game's count at the present session's frame 0.
    first_frame: u32,
    key: PhantomData<I>,
}

/// Marks the `ChecksumPart` of one store.
type StoreChecksumFlag<I> = ChecksumFlag<SessionLink<I>>;

impl<I: SnapshotKey> Plugin for SnapshotStorePlugin<I> {
    fn build(&self, app: &mut App) {
        let world = app.world_mut();
        let ring = FrameRing::new(self.depth);
        let data = StoreData::<I> {
            entities: SavedEntities::new(world, ring.page_count()),
            ring,
            types: Vec::new(),
            accounted_for: Vec::new(),
            find_version: self.version,
            version: None,
        };
        world.insert_resource(StoreResource(Some(Box::new(data))));
        world.insert_resource(SessionLink {
            frame_count: self.frame_count,
            checksum: self.checksum,
            first_frame: 0,
            key: self.key,
        });
        world.spawn((StoreChecksumFlag::<I>::default(), ChecksumPart::default()));
        app.register_for_snapshots::<I>()
            .account_for::<I>()
            .account_for::<StoreResource<I>>();

        let one_thread = |schedule: &mut Schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        };
        app.edit_schedule(SaveWorld, one_thread)
            .edit_schedule(LoadWorld, one_thread)
            .add_systems(
                SaveWorld,
                (
                    offer_checksum::<I>.in_set(SaveWorldSystems::Checksum),
                    save::<I>.in_set(SaveWorldSystems::Snapshot),
                ),
            )
            .add_systems(LoadWorld, load::<I>.in_set(LoadWorldSystems::Data));
    }
}

fn ggrs_frame(world: &World) -> u32 {
    world.resource::<RollbackFrameCount>().0.cast_unsigned()
}

fn offer_checksum<I: SnapshotKey>(
    world: &mut World,
    parts: &mut QueryState<&mut ChecksumPart, With<StoreChecksumFlag<I>>>,
) {
    let checksum = (world.resource::<SessionLink<I>>().checksum)(world);
    for mut part in parts.iter_mut(world) {
        part.0 = checksum.into();
    }
}

fn save<I: SnapshotKey>(world: &mut World) {
    let frame = (world.resource::<SessionLink<I>>().frame_count)(world);
    world.resource_mut::<SessionLink<I>>().first_frame = frame.wrapping_sub(ggrs_frame(world));
    world.snapshot_store::<I>().save(frame);
}

fn load<I: SnapshotKey>(world: &mut World) {
    let first_frame = world.resource::<SessionLink<I>>().first_frame;
    let frame = first_frame.wrapping_add(ggrs_frame(world));
    let loaded = world.snapshot_store::<I>().load(frame);
    assert!(
        loaded,
        "GGRS asked for frame {frame}, which is not saved: the store's depth must exceed the \
         prediction window"
    );
}
