//! Random edits, saves, loads and round trips, against a plain map that is simply cloned.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ggrs_snapshots::{
    SnapshotAppExt, SnapshotKey, SnapshotStorePlugin, SnapshotWorldExt, StableId,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::{Counter, InSparseSet, InTable};

const DEPTH: u32 = 5;
const IDS: u32 = 12;
const SEEDS: u64 = 12;
const STEPS: usize = 300;

#[derive(
    Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[component(storage = "SparseSet")]
struct SparseId(u32);

#[derive(States, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Daylight(bool);

#[derive(Clone, Debug, PartialEq)]
struct PlainState<I> {
    entities: BTreeMap<I, (Option<InTable>, Option<InSparseSet>)>,
    counter: Counter,
    daylight: Daylight,
}

impl<I: SnapshotKey> PlainState<I> {
    fn of(world: &mut World) -> Self {
        let mut rows = world.query::<(&I, Option<&InTable>, Option<&InSparseSet>)>();
        let entities: BTreeMap<_, _> = rows
            .iter(world)
            .map(|(id, table, sparse)| (*id, (table.cloned(), sparse.cloned())))
            .collect();
        assert_eq!(entities.len(), rows.iter(world).count(), "an id repeats");
        Self {
            entities,
            counter: world.resource::<Counter>().clone(),
            daylight: world.resource::<State<Daylight>>().get().clone(),
        }
    }

    /// Makes one random change to both the model and the world.
    fn edit(&mut self, world: &mut World, id: I, rng: &mut ChaCha8Rng) {
        let mut ids = world.query::<(Entity, &I)>();
        let found = ids.iter(world).find(|(_, other)| **other == id);
        let entity = match found {
            Some((entity, _)) => entity,
            None => world.spawn(id).id(),
        };
        let mut entity = world.entity_mut(entity);
        let (table, sparse) = self.entities.entry(id).or_default();
        let value = rng.random_range(0..1000);
        match rng.random_range(0..9) {
            0 | 1 => _ = entity.insert(table.insert(InTable(value)).clone()),
            2 | 3 => _ = entity.insert(sparse.insert(InSparseSet(value.to_string())).clone()),
            4 => assert_eq!(entity.take(), table.take()),
            5 => assert_eq!(entity.take(), sparse.take()),
            6 => {
                entity.despawn();
                self.entities.remove(&id);
            }
            7 => {
                self.counter = Counter(value);
                world.insert_resource(self.counter.clone());
            }
            _ => {
                self.daylight.0 ^= true;
                world.insert_resource(State::new(self.daylight.clone()));
            }
        }
    }
}

fn new_app<I: SnapshotKey>() -> App {
    let mut app = App::new();
    app.add_plugins(SnapshotStorePlugin::<I>::default().with_depth(DEPTH as usize))
        .register_for_snapshots::<I>()
        .component::<InTable>()
        .component::<InSparseSet>()
        .resource::<Counter>()
        .state::<Daylight>();
    app
}

fn follow_the_model<I: SnapshotKey + std::fmt::Debug>(id: fn(u32) -> I, seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (mut app, mut peer) = (new_app::<I>(), new_app::<I>());
    let (world, peer) = (app.world_mut(), peer.world_mut());
    let mut model = PlainState::<I>::of(world);
    let mut saved = BTreeMap::<u32, PlainState<I>>::new();
    for step in 0..STEPS {
        let context = format!("seed {seed}, step {step}");
        let (before, checksum_before) = (model.clone(), world.snapshot_store::<I>().checksum());
        let frame = rng.random_range(0..2 * DEPTH);
        match rng.random_range(0..10) {
            0 | 1 => {
                world.snapshot_store::<I>().save(frame);
                saved.retain(|other, _| other % DEPTH != frame % DEPTH);
                saved.insert(frame, model.clone());
            }
            2 => {
                let loaded = world.snapshot_store::<I>().load(frame);
                assert_eq!(loaded, saved.contains_key(&frame), "{context}");
                model = saved.get(&frame).cloned().unwrap_or(model);
            }
            3 => {
                let sent = world
                    .snapshot_store::<I>()
                    .encode_frame(frame)
                    .map(|bytes| {
                        peer.snapshot_store::<I>().decode(&bytes).unwrap();
                        PlainState::of(peer)
                    });
                assert_eq!(sent.as_ref(), saved.get(&frame), "{context}");
            }
            4 => {
                // The peer has had another history, so its entities are in another order.
                let (mut ours, mut theirs) =
                    (world.snapshot_store::<I>(), peer.snapshot_store::<I>());
                let bytes = ours.encode();
                theirs.decode(&bytes).unwrap();
                assert_eq!(theirs.encode(), bytes, "{context}");
                assert_eq!(theirs.checksum(), ours.checksum(), "{context}");
                assert_eq!(PlainState::of(peer), model, "{context}");
            }
            _ => model.edit(world, id(rng.random_range(0..IDS)), &mut rng),
        }
        assert_eq!(PlainState::of(world), model, "{context}");
        let same_checksum = world.snapshot_store::<I>().checksum() == checksum_before;
        assert_eq!(same_checksum, model == before, "{context}");
    }
}

#[test]
fn the_store_follows_the_model() {
    (0..SEEDS).for_each(|seed| follow_the_model(StableId, seed));
}

#[test]
fn it_does_so_with_ids_in_a_sparse_set() {
    (0..SEEDS).for_each(|seed| follow_the_model(SparseId, seed));
}
