//! Rolls back on every tick, through a real GGRS session, and stops at the first difference.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ggrs::{RunGgrsSystems, Session, ggrs::SessionBuilder};
use ochre_core::{Slots, Tick};
use ochre_sim::{Digest, GgrsSchedule, Now, Section, TickSet, confirm, unregistered_components};

use crate::{DriveSystems, GgrsConfig, Prepared, Seating, begin_ggrs_session};

pub const MAX_SYNC_TEST_DEPTH: u32 = 64;

/// Inserted, and the session ended, when the test fails.
#[derive(Resource, Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyncFailure {
    #[error(
        "tick {tick} came out differently when it was run again, in: {}",
        names(sections)
    )]
    Differs { tick: Tick, sections: Vec<Section> },
    #[error("on tick {tick} an entity has state that is not registered for rollback: {component}")]
    Unregistered { tick: Tick, component: String },
}

fn names(sections: &[Section]) -> String {
    sections
        .iter()
        .map(Section::to_string)
        .collect::<Vec<_>>()
        .join(", ")
}

#[derive(Resource)]
struct SyncTest {
    depth: u32,
    /// Each unconfirmed tick as it first came out. GGRS's own check names no section, and never
    /// sees the first run of a tick at depth 1.
    first_runs: BTreeMap<Tick, Digest>,
}

pub(crate) fn plugin(app: &mut App) {
    let running = resource_exists::<SyncTest>;
    app.add_systems(
        GgrsSchedule,
        compare.run_if(running).in_set(TickSet::Observe),
    )
    .add_systems(
        PreUpdate,
        settle
            .run_if(running)
            .after(RunGgrsSystems)
            .in_set(DriveSystems),
    );
}

/// Starts a match that goes back `depth` ticks, from 1 to [`MAX_SYNC_TEST_DEPTH`], on every tick.
pub fn start_sync_test(world: &mut World, prepared: Prepared, depth: u32) {
    let session = SessionBuilder::<GgrsConfig>::new()
        .with_max_prediction_window(depth as usize + 1)
        .with_check_distance(depth as usize)
        .with_num_players(1)
        .and_then(SessionBuilder::start_synctest_session)
        .expect("the window is longer than the depth");
    prepared.start(world);
    begin_ggrs_session(
        world,
        Session::SyncTest(session),
        Seating {
            slots: vec![Slots::ALL],
            ..default()
        },
    );
    world.insert_resource(SyncTest {
        depth,
        first_runs: default(),
    });
}

fn compare(world: &mut World) {
    let (tick, digest) = (world.resource::<Now>().0, *world.resource::<Digest>());
    let first = *world
        .resource_mut::<SyncTest>()
        .first_runs
        .entry(tick)
        .or_insert(digest);
    let failure = match first == digest {
        true => unregistered_components(world)
            .pop()
            .map(|component| SyncFailure::Unregistered { tick, component }),
        false => Some(SyncFailure::Differs {
            tick,
            sections: first.differences(&digest),
        }),
    };
    if let Some(failure) = failure {
        world.remove_resource::<SyncTest>();
        world.remove_resource::<Session<GgrsConfig>>();
        world.insert_resource(failure);
    }
}

fn settle(world: &mut World) {
    let now = world.resource::<Now>().0;
    let mut test = world.resource_mut::<SyncTest>();
    let settled = Tick(now.0.saturating_sub(test.depth));
    test.first_runs.retain(|tick, _| *tick > settled);
    confirm(world, settled);
}
