//! The plugin under a real GGRS session.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_ggrs::{LocalInputs, RollbackFrameCount, prelude::*};
use bevy_ggrs_snapshots::{SnapshotAppExt, SnapshotStorePlugin, StableId};

use crate::{Counter, InTable, store};

type NoInputConfig = GgrsConfig<u8>;

const FRAMES: u32 = 30;

#[derive(Resource)]
struct Desynced;

/// On each frame the counter goes up, and an entity named after it replaces the last.
fn under_sync_test(plugin: SnapshotStorePlugin<StableId>) -> App {
    let session = SessionBuilder::<NoInputConfig>::new()
        .with_num_players(1)
        .and_then(|builder| builder.with_check_distance(4).start_synctest_session())
        .unwrap();
    let input = |mut commands: Commands| {
        commands.insert_resource(LocalInputs::<NoInputConfig>([(0, 0)].into()));
    };
    let count = |mut commands: Commands,
                 mut counter: ResMut<Counter>,
                 old: Query<Entity, With<InTable>>| {
        counter.0 += 1;
        old.iter()
            .for_each(|entity| commands.entity(entity).despawn());
        commands.spawn((StableId(counter.0), InTable(counter.0)));
    };
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        GgrsPlugin::<NoInputConfig>::default(),
        plugin,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / 60,
    ))
    .insert_resource(Session::SyncTest(session))
    .init_resource::<Counter>()
    .add_systems(ReadInputs, input)
    .add_systems(GgrsSchedule, count)
    .add_observer(|_: On<SyncTestMismatch>, mut commands: Commands| {
        commands.insert_resource(Desynced);
    })
    .register_for_snapshots::<StableId>()
    .component::<InTable>();
    app
}

fn stays_in_sync(app: &mut App) -> bool {
    while app.world().resource::<RollbackFrameCount>().0 < FRAMES as i32 {
        app.update();
        if app.world().contains_resource::<Desynced>() {
            return false;
        }
    }
    true
}

#[test]
fn registered_state_is_rolled_back() {
    let mut app = under_sync_test(default());
    app.register_for_snapshots::<StableId>()
        .resource::<Counter>();
    assert!(stays_in_sync(&mut app));
    assert_eq!(app.world().resource::<Counter>(), &Counter(FRAMES));
}

#[test]
fn ggrs_sees_a_desync_in_the_checksum() {
    assert!(!stays_in_sync(&mut under_sync_test(default())));
}

#[test]
fn frames_can_go_by_the_games_own_count() {
    let by_counter = |world: &World| world.resource::<Counter>().0;
    let mut app = under_sync_test(SnapshotStorePlugin::default().with_frame_count(by_counter));
    app.insert_resource(Counter(1000))
        .register_for_snapshots::<StableId>()
        .resource::<Counter>();
    assert!(stays_in_sync(&mut app));

    assert!(store(&mut app).load(1020));
    assert_eq!(app.world().resource::<Counter>(), &Counter(1020));
    store(&mut app).forget_frames();
    assert!(!store(&mut app).load(1020));
}
