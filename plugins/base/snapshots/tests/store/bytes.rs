//! The format, bad bytes, and sections.

use bevy::prelude::*;
use bevy_ggrs_snapshots::{
    SectionId, SnapshotAppExt, SnapshotDecodeError, SnapshotStorePlugin, StableId,
};

use crate::{Counter, InSparseSet, InTable, app_with, store};

const SCORES: SectionId = SectionId(3);
const VERSION_LENGTH: usize = 8;

fn small_game() -> App {
    let mut app = app_with(|types| {
        types.component::<InTable>().component::<InSparseSet>();
        types.section(SCORES).resource::<Counter>();
    });
    let world = app.world_mut();
    world.spawn((StableId(2), InTable(20)));
    world.spawn((StableId(1), InTable(10), InSparseSet("a".into())));
    world.insert_resource(Counter(5));
    app
}

#[test]
fn the_format_is_ids_then_each_type_by_name() {
    let parts: [&[u8]; 4] = [&[2, 1, 2], &[5], &[1, 1, 1, b'a'], &[2, 1, 10, 2, 20]];
    let bytes = store(&mut small_game()).encode();
    assert_eq!(bytes[VERSION_LENGTH..], parts.concat());
}

#[test]
fn bad_bytes_are_refused_by_name_and_change_nothing() {
    use SnapshotDecodeError::{Damaged, OtherVersion};
    let whole = store(&mut small_game()).encode();
    let mut app = small_game();
    app.world_mut().spawn((StableId(9), InTable(90)));
    let mut store = store(&mut app);
    let before = store.encode();

    for length in 0..whole.len() {
        assert!(store.decode(&whole[..length]).is_err());
    }
    let mut repeated_id = whole.clone();
    repeated_id[VERSION_LENGTH + 1] = 2;
    for (bytes, error) in [
        (&whole[1..], OtherVersion),
        (&repeated_id, Damaged("entities")),
        (&whole[..whole.len() - 1], Damaged("InTable")),
        (&[&whole[..], &[0]].concat(), Damaged("end")),
    ] {
        assert_eq!(store.decode(bytes), Err(error));
    }
    assert_eq!(store.encode(), before);
}

#[test]
fn registering_another_type_changes_the_version() {
    let mut app = app_with(|types| _ = types.resource::<Counter>());
    let bytes = store(&mut app).encode();
    app.register_for_snapshots::<StableId>()
        .component::<InTable>();
    let refusal = store(&mut app).decode(&bytes);
    assert_eq!(refusal, Err(SnapshotDecodeError::OtherVersion));
}

#[test]
fn a_version_of_the_games_own_is_asked_for_once() {
    let count_calls = |world: &mut World| {
        world.get_resource_or_init::<Counter>().0 += 1;
        77
    };
    let mut app = App::new();
    app.add_plugins(SnapshotStorePlugin::<StableId>::default().with_version(count_calls));
    let bytes = store(&mut app).encode();
    store(&mut app).decode(&bytes).unwrap();
    assert_eq!(bytes[..VERSION_LENGTH], 77u64.to_le_bytes());
    assert_eq!(app.world().resource::<Counter>(), &Counter(1));
}

#[test]
fn a_change_alters_only_the_checksum_of_its_section() {
    let checksums =
        |app: &mut App| [SectionId(0), SCORES].map(|id| store(app).section_checksum(id));
    let mut app = small_game();
    let before = checksums(&mut app);
    app.insert_resource(Counter(6));
    let after = checksums(&mut app);
    assert_eq!(after[0], before[0]);
    assert_ne!(after[1], before[1]);
}

#[test]
fn resources_outside_the_wanted_sections_are_kept() {
    let entities_and_counter = |app: &mut App| {
        let world = app.world_mut();
        let entities = world.query::<&StableId>().iter(world).count();
        (entities, world.resource::<Counter>().0)
    };
    let not_scores = |section| section != SCORES;
    let mut app = small_game();
    let bytes = store(&mut app).encode();
    app.insert_resource(Counter(6));

    store(&mut app).reset(not_scores);
    assert_eq!(entities_and_counter(&mut app), (0, 6));
    store(&mut app).decode_sections(&bytes, not_scores).unwrap();
    assert_eq!(entities_and_counter(&mut app), (2, 6));
    store(&mut app).reset(|_| true);
    assert_eq!(entities_and_counter(&mut app), (0, 0));
}
