//! Naming what a rollback would miss.

use bevy::prelude::*;
use bevy_ggrs_snapshots::{ResourceWatch, StableId};

use crate::{Counter, InSparseSet, InTable, app_with, store};

fn names_after(mut app: App, frame: impl FnOnce(&mut World)) -> Vec<String> {
    let watch = ResourceWatch::start(app.world_mut());
    frame(app.world_mut());
    store(&mut app).unregistered_resources(&watch)
}

fn with_unregistered_counter() -> App {
    let mut app = app_with(|_| {});
    app.init_resource::<Counter>();
    app
}

fn count(mut counter: ResMut<Counter>) {
    counter.0 += 1;
}

#[test]
fn a_resource_is_named_however_it_is_written() {
    let frames: [fn(&mut World); 4] = [
        |world| world.resource_mut::<Counter>().0 += 1,
        |world| world.run_system_cached(count).unwrap(),
        |world| _ = world.remove_resource::<Counter>(),
        |world| {
            world
                .get_resource_or_init::<Schedules>()
                .add_systems(Update, count);
            world.run_schedule(Update);
        },
    ];
    for frame in frames {
        assert_eq!(names_after(with_unregistered_counter(), frame), ["Counter"]);
    }
    let insert = |world: &mut World| world.insert_resource(Counter(1));
    assert_eq!(names_after(app_with(|_| {}), insert), ["Counter"]);
}

#[test]
fn reading_is_not_writing() {
    let read = |world: &mut World| {
        let system = |counter: ResMut<Counter>| assert_eq!(counter.0, 0);
        world.run_system_cached(system).unwrap();
    };
    assert_eq!(names_after(with_unregistered_counter(), read), [""; 0]);
}

#[test]
fn a_registered_or_scratch_resource_is_not_named() {
    for app in [
        app_with(|types| _ = types.resource::<Counter>()),
        app_with(|types| _ = types.scratch_resource::<Counter>()),
    ] {
        let write = |world: &mut World| world.insert_resource(Counter(1));
        assert_eq!(names_after(app, write), [""; 0]);
    }
}

#[test]
fn a_component_is_named_once_and_only_on_entities_with_an_id() {
    let mut app = app_with(|types| _ = types.component::<InTable>());
    let world = app.world_mut();
    world.spawn((StableId(1), InSparseSet("a".into())));
    world.spawn((StableId(2), InSparseSet("b".into()), InTable(2)));
    world.spawn(Name::new("camera"));
    assert_eq!(store(&mut app).unregistered_components(), ["InSparseSet"]);
}
