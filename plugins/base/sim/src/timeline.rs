//! A match from start to end, and which of its ticks are final.
//!
//! GGRS never reruns a tick that it predicted correctly, so there is no moment at which a tick
//! runs "for real". Instead every run leaves a record, a rerun replaces it, and the driver says
//! when records are confirmed. Only those may be reported, saved or announced.

use std::{collections::VecDeque, sync::Arc};

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use ochre_core::Tick;
use ochre_level::Content;
use ochre_scene::{Confirmed, MatchEnded, Overstep, Scene, Simulated};

use crate::{
    Digest, GgrsSchedule, MatchSettings, Now, Rng, RollbackApp, Roster, Scores, Snapshot,
    SnapshotError, TickInput, TickSet, describe, digest, rebuild_level, reindex,
    space::sizes_are_possible, state, tick::add_ordered_schedule,
};

/// What one run of a tick left behind.
#[derive(Debug)]
pub struct TickRecord {
    /// What led here from the tick before. None where a match starts or its state is replaced.
    pub input: Option<TickInput>,
    /// The hashes of the state after it, which peers and replays compare.
    pub digest: Digest,
    /// What it looked and sounded like.
    pub scene: Arc<Scene>,
}

impl TickRecord {
    /// The tick that was run.
    pub fn tick(&self) -> Tick {
        self.scene.tick
    }
}

/// A tick is final. It is [`Confirmed`] with the input and the digest, for drivers.
#[derive(Message, Clone, Debug)]
pub struct ConfirmedTick(pub Arc<TickRecord>);

/// Runs as each tick is confirmed, for what needs the match's content or state as they then are.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct AfterConfirm;

/// Runs when a match has ended, before another can begin.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct AfterMatch;

/// The record of the newest final tick, and of each predicted one since.
#[derive(Resource, Default)]
pub struct Timeline {
    confirmed: Option<Arc<TickRecord>>,
    predicted: VecDeque<Arc<TickRecord>>,
}

impl Timeline {
    /// The newest final tick; none outside a match.
    pub fn confirmed(&self) -> Option<&Arc<TickRecord>> {
        self.confirmed.as_ref()
    }

    /// The newest tick, final or not.
    pub fn present(&self) -> Option<&Arc<TickRecord>> {
        self.predicted.back().or(self.confirmed())
    }

    fn forget_after(&mut self, tick: Tick) {
        while self
            .predicted
            .pop_back_if(|record| record.tick() > tick)
            .is_some()
        {}
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_ordered_schedule(app, AfterConfirm);
    add_ordered_schedule(app, AfterMatch);
    app.scratch_resource::<Timeline>()
        .init_resource::<Overstep>()
        .add_message::<ConfirmedTick>()
        .add_message::<Confirmed>()
        .scratch_message::<Simulated>()
        .add_message::<MatchEnded>()
        .add_systems(GgrsSchedule, record_tick.in_set(TickSet::Record));
}

/// Begins a match on the content's first level, and confirms its tick 0.
pub fn start_match(world: &mut World, content: Content, settings: MatchSettings, roster: Roster) {
    state::reset(world, |_| true);
    *world.resource_mut() = Rng::seeded(settings.seed);
    world.resource_mut::<Scores>().assign(&roster);
    *world.resource_mut() = roster;
    world.insert_resource(content);
    world.insert_resource(settings);
    rebuild_level(world);
    begin_here(world);
}

/// Replaces the whole state, and confirms the tick that the snapshot was taken on. The world must
/// hold the match's `Content` and [`MatchSettings`]. After an error nothing has changed.
pub fn restore(world: &mut World, snapshot: &Snapshot) -> Result<(), SnapshotError> {
    let content = world.resource::<Content>().clone();
    restore_if(world, snapshot, &content, |_| true)
}

/// As [`restore`], for a snapshot of `content`, which need not be the world's yet.
///
/// `accept` sees the loaded state before its tick is confirmed, and may still refuse it. If it
/// does not, it must leave the match's `Content` and [`MatchSettings`] in the world.
pub fn restore_if(
    world: &mut World,
    snapshot: &Snapshot,
    content: &Content,
    accept: impl FnOnce(&mut World) -> bool,
) -> Result<(), SnapshotError> {
    let before = Snapshot::take(world);
    snapshot.apply(world, |_| true)?;
    let possible = sizes_are_possible(world, content);
    if !possible || !accept(world) {
        before.apply(world, |_| true)?;
        // `accept` may have left the digest of the refused state in the world.
        digest(world);
        return Err(SnapshotError::Damaged(if possible {
            "hash"
        } else {
            "Body"
        }));
    }
    begin_here(world);
    Ok(())
}

/// Drops the predicted ticks and goes back to the confirmed one. Returns false, and changes
/// nothing, if GGRS saved no snapshot of that tick.
pub fn rewind(world: &mut World) -> bool {
    let Some(confirmed) = world.resource::<Timeline>().confirmed.clone() else {
        return false;
    };
    if world.resource::<Now>().0 != confirmed.tick() && !state::load_tick(world, confirmed.tick()) {
        return false;
    }
    world.resource_mut::<Timeline>().predicted.clear();
    *world.resource_mut() = confirmed.digest;
    true
}

/// Makes every tick up to `tick` final, as far as they have been run.
pub fn confirm(world: &mut World, tick: Tick) {
    while let Some(record) = world
        .resource_mut::<Timeline>()
        .predicted
        .pop_front_if(|record| record.tick() <= tick)
    {
        world.write_message(Confirmed(record.scene.clone()));
        world.write_message(ConfirmedTick(record.clone()));
        world.resource_mut::<Timeline>().confirmed = Some(record);
        world.run_schedule(AfterConfirm);
    }
}

/// Clears the world. A match runs exactly while the `Content` resource exists.
pub fn end_match(world: &mut World) {
    if world.remove_resource::<Content>().is_some() {
        state::reset(world, |_| true);
        *world.resource_mut() = Timeline::default();
        world.write_message(MatchEnded);
        world.run_schedule(AfterMatch);
    }
}

fn begin_here(world: &mut World) {
    state::forget_history(world);
    *world.resource_mut() = Timeline::default();
    world
        .run_system_cached(reindex)
        .expect("the index is always there");
    record(world, None);
    confirm(world, world.resource::<Now>().0);
}

fn record_tick(world: &mut World) {
    record(world, Some(world.resource::<TickInput>().clone()));
}

fn record(world: &mut World, input: Option<TickInput>) {
    let digest = digest(world);
    let scene = Arc::new(describe::scene(world));
    world.write_message(Simulated(scene.clone()));
    let mut timeline = world.resource_mut::<Timeline>();
    timeline.forget_after(Tick(scene.tick.0.saturating_sub(1)));
    timeline.predicted.push_back(Arc::new(TickRecord {
        input,
        digest,
        scene,
    }));
}
