//! Types are told apart, and put in order, by name.

use std::marker::PhantomData;

use bevy::prelude::*;
use bevy_ggrs_snapshots::{SnapshotRegistrar, StableId};
use serde::{Deserialize, Serialize};

use crate::{Counter, InTable, app_with, store};

/// A macro, so that two modules can each define the same name.
macro_rules! module_with_a_namesake {
    ($module:ident) => {
        mod $module {
            use super::*;

            #[derive(Component, Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
            pub struct Namesake(pub u8);
        }
    };
}
module_with_a_namesake!(left);
module_with_a_namesake!(right);

#[derive(Component, Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
struct Tagged<T>(u8, PhantomData<T>);

const REGISTRATIONS: [fn(&mut SnapshotRegistrar<StableId>); 6] = [
    |types| _ = types.component::<right::Namesake>(),
    |types| _ = types.component::<Tagged<left::Namesake>>(),
    |types| _ = types.resource::<Counter>(),
    |types| _ = types.component::<left::Namesake>(),
    |types| _ = types.component::<Tagged<right::Namesake>>(),
    |types| _ = types.component::<InTable>(),
];

/// An app that registers every type, starting from the `first`.
fn registered_from(first: usize) -> App {
    let mut order = REGISTRATIONS;
    order.rotate_left(first);
    app_with(|types| order.iter().for_each(|register| register(types)))
}

#[test]
fn a_name_has_its_module_only_where_it_needs_it() {
    let types = store(&mut registered_from(0)).registered_types();
    assert_eq!(
        Vec::from_iter(types.iter().map(|known| (known.name, known.is_component))),
        [
            ("Counter", false),
            ("InTable", true),
            ("store::names::left::Namesake", true),
            ("store::names::right::Namesake", true),
            ("Tagged<store::names::left::Namesake>", true),
            ("Tagged<store::names::right::Namesake>", true),
        ]
    );
}

#[test]
fn the_order_of_registration_changes_neither_bytes_nor_hash() {
    let values = (
        left::Namesake(1),
        right::Namesake(2),
        Tagged::<left::Namesake>(3, PhantomData),
        Tagged::<right::Namesake>(4, PhantomData),
    );
    let mut original = registered_from(0);
    original.world_mut().spawn((StableId(7), values.clone()));
    let bytes = store(&mut original).encode();

    for first in 1..REGISTRATIONS.len() {
        let mut copy = registered_from(first);
        store(&mut copy).decode(&bytes).unwrap();
        assert_eq!(store(&mut copy).encode(), bytes);
        assert_eq!(store(&mut copy).checksum(), store(&mut original).checksum());
        let world = copy.world_mut();
        let mut entities = world.query_filtered::<Entity, With<StableId>>();
        let entity = entities.single(world).unwrap();
        assert_eq!(world.entity_mut(entity).take(), Some(values.clone()));
    }
}

#[test]
#[should_panic(expected = "store::Counter is registered for snapshots twice")]
fn registering_a_type_twice_is_a_mistake() {
    _ = app_with(|types| _ = types.resource::<Counter>().resource::<Counter>());
}
