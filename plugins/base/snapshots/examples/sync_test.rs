//! A cannon fires balls along a line, while GGRS rolls back on every frame and compares hashes.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_ggrs::{LocalInputs, RollbackFrameCount, prelude::*};
use bevy_ggrs_snapshots::{SnapshotAppExt, SnapshotStorePlugin, SnapshotWorldExt, StableId};
use serde::{Deserialize, Serialize};

/// The one input is whether to fire.
type CannonConfig = GgrsConfig<bool>;

const FRAMES: i32 = 120;
const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const ROLLBACK_FRAMES: usize = 7;
const FRAMES_BETWEEN_SHOTS: i32 = 4;
const RANGE: u32 = 10;

#[derive(Component, Clone, Hash, Serialize, Deserialize)]
struct Cannonball {
    flown: u32,
}

#[derive(Resource, Clone, Default, Hash, Serialize, Deserialize)]
struct BallsFired(u32);

fn main() -> Result {
    let session = SessionBuilder::<CannonConfig>::new()
        .with_num_players(1)?
        .with_check_distance(ROLLBACK_FRAMES)
        .start_synctest_session()?;

    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        GgrsPlugin::<CannonConfig>::default(),
        SnapshotStorePlugin::<StableId>::default(),
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME_TIME))
    .insert_resource(Session::SyncTest(session))
    .add_systems(ReadInputs, pull_trigger)
    .add_systems(GgrsSchedule, (fly, fire).chain())
    .add_observer(stop_at_desync);

    // Leave either of these out, and the sync test fails.
    app.register_for_snapshots::<StableId>()
        .component::<Cannonball>()
        .resource::<BallsFired>();

    while app.world().resource::<RollbackFrameCount>().0 < FRAMES {
        app.update();
    }

    let fired = app.world().resource::<BallsFired>().0;
    let mut store = app.world_mut().snapshot_store::<StableId>();
    let (size, checksum) = (store.encode().len(), store.checksum());
    println!("{FRAMES} frames in sync, and {fired} balls fired");
    println!("the state is {size} bytes, with checksum {checksum:016x}");
    Ok(())
}

fn pull_trigger(mut commands: Commands, frame: Res<RollbackFrameCount>) {
    let pulled = frame.0 % FRAMES_BETWEEN_SHOTS == 0;
    commands.insert_resource(LocalInputs::<CannonConfig>([(0, pulled)].into()));
}

fn fire(
    mut commands: Commands,
    inputs: Res<PlayerInputs<CannonConfig>>,
    mut fired: ResMut<BallsFired>,
) {
    let (pulled, _) = inputs[0];
    if pulled {
        fired.0 += 1;
        commands.spawn((StableId(fired.0), Cannonball { flown: 0 }));
    }
}

fn fly(mut commands: Commands, mut balls: Query<(Entity, &mut Cannonball)>) {
    for (entity, mut ball) in &mut balls {
        ball.flown += 1;
        if ball.flown == RANGE {
            commands.entity(entity).despawn();
        }
    }
}

fn stop_at_desync(mismatch: On<SyncTestMismatch>) {
    panic!(
        "frames {:?} came out differently",
        mismatch.mismatched_frames
    );
}
