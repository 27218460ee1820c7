//! Rolls back on every tick, through a real GGRS session, and stops at the first difference.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems, RunGgrsSystems, Session, ggrs::SessionBuilder};
use ochre_core::{CueKind, Slots, Tick};
use ochre_level::Registry;
use ochre_sim::{
    Digest, Now, ResourceWatch, Section, Timeline, confirm, unregistered_components,
    unregistered_resources,
};

use crate::{DriveSystems, GgrsConfig, Prepared, Seating, begin_ggrs_session};

/// The furthest that the sync test can go back, in ticks.
pub const MAX_SYNC_TEST_DEPTH: u32 = 64;

/// Run in order after every run of a tick. The first to find something ends the test.
const CHECKS: &[fn(&mut World, Tick) -> Option<SyncFailure>] =
    &[check_resources, check_digest, check_components, check_cues];

/// Inserted, and the session ended, when the test fails.
#[derive(Resource, Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyncFailure {
    /// Two runs of one tick, from the same state and input, did not agree.
    #[error(
        "tick {tick} came out differently when it was run again, in: {}",
        names(sections)
    )]
    Differs {
        /// The tick that was run again.
        tick: Tick,
        /// Those whose hashes differ.
        sections: Vec<Section>,
    },
    /// An entity of the simulation has a component that a rollback would miss.
    #[error("on tick {tick} an entity has state that is not registered for rollback: {component}")]
    UnregisteredComponent {
        /// The first tick to end with it.
        tick: Tick,
        /// The name of its type.
        component: String,
    },
    /// A tick wrote a resource that a rollback would miss.
    #[error(
        "tick {tick} wrote a resource that is neither registered for rollback nor declared as \
         scratch: {resource}"
    )]
    UnregisteredResource {
        /// The first tick to write it.
        tick: Tick,
        /// The name of its type.
        resource: String,
    },
    /// A tick gave a kind of cue that no plugin has declared.
    #[error("tick {tick} gave a cue that is not registered: {kind}")]
    UnregisteredCue {
        /// The first tick to give it.
        tick: Tick,
        /// Its kind.
        kind: CueKind,
    },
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
    /// Started just before each run of a tick.
    watch: Option<ResourceWatch>,
}

pub(crate) fn plugin(app: &mut App) {
    use AdvanceWorldSystems::{DespawnConfirmed, Last, Main};
    let running = resource_exists::<SyncTest>;
    // Outside the tick's schedule, so that all of its systems fall between the two.
    app.add_systems(
        AdvanceWorld,
        (
            watch_resources.after(DespawnConfirmed).before(Main),
            run_checks.after(Main).before(Last),
        )
            .distributive_run_if(running),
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
        watch: None,
    });
}

fn watch_resources(world: &mut World) {
    let watch = ResourceWatch::start(world);
    let mut test = world.resource_mut::<SyncTest>();
    // Otherwise the watch would report the resource that holds it.
    test.bypass_change_detection().watch = Some(watch);
}

fn run_checks(world: &mut World) {
    let tick = world.resource::<Now>().0;
    if let Some(failure) = CHECKS.iter().find_map(|check| check(world, tick)) {
        world.remove_resource::<SyncTest>();
        world.remove_resource::<Session<GgrsConfig>>();
        world.insert_resource(failure);
    }
}

/// It comes first, before another check can write anything.
fn check_resources(world: &mut World, tick: Tick) -> Option<SyncFailure> {
    let mut test = world.resource_mut::<SyncTest>();
    let watch = test.bypass_change_detection().watch.take()?;
    let resource = unregistered_resources(world, &watch).pop()?;
    Some(SyncFailure::UnregisteredResource { tick, resource })
}

fn check_digest(world: &mut World, tick: Tick) -> Option<SyncFailure> {
    let digest = *world.resource::<Digest>();
    let mut test = world.resource_mut::<SyncTest>();
    let sections = test
        .first_runs
        .entry(tick)
        .or_insert(digest)
        .differences(&digest);
    (!sections.is_empty()).then_some(SyncFailure::Differs { tick, sections })
}

fn check_components(world: &mut World, tick: Tick) -> Option<SyncFailure> {
    let component = unregistered_components(world).pop()?;
    Some(SyncFailure::UnregisteredComponent { tick, component })
}

fn check_cues(world: &mut World, tick: Tick) -> Option<SyncFailure> {
    let registered = world.resource::<Registry>().cues();
    let cues = &world.resource::<Timeline>().present()?.scene.cues;
    let kind = cues
        .iter()
        .find(|cue| !registered.contains(&cue.kind))?
        .kind;
    Some(SyncFailure::UnregisteredCue { tick, kind })
}

fn settle(world: &mut World) {
    let now = world.resource::<Now>().0;
    let mut test = world.resource_mut::<SyncTest>();
    let settled = Tick(now.0.saturating_sub(test.depth));
    test.first_runs.retain(|tick, _| *tick > settled);
    confirm(world, settled);
}
