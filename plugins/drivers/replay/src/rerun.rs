//! Runs a replay's commands again, to verify it or to play on from it. Needs the same rules.

use std::sync::Arc;

use bevy::prelude::*;
use ochre_core::{Slot, Ticks};
use ochre_exits::Campaign;
use ochre_level::Content;
use ochre_runner::{LocalCommands, LocalMatch, LocalSeats, Pilot, ScheduledChanges};
use ochre_scene::{Attention, Confirmed, MatchEnded, Simulated};
use ochre_sim::{
    ConfirmedTick, Digest, MatchSettings, Now, Roster, Snapshot, TickInput, TickRecord, Timeline,
    confirm, end_match, restore, rules_hash, run_tick,
};

use crate::{Playback, Recorder, Replay, ReplayError, stop_watching};

pub(crate) fn encode_state(settings: &MatchSettings, snapshot: &Snapshot) -> Vec<u8> {
    postcard::to_vec(&(settings, snapshot)).expect("a state can be serialised")
}

/// All of `input` but its commands, which are in the scene. None if that is nothing, as is usual.
pub(crate) fn encode_input(input: &TickInput) -> Option<Vec<u8>> {
    let rest = TickInput {
        commands: default(),
        ..input.clone()
    };
    (rest != default()).then(|| postcard::to_vec(&rest).expect("an input can be serialised"))
}

pub(crate) fn checks(digest: &Digest) -> impl Iterator<Item = u8> {
    digest.sections().map(|(_, hash)| hash as u8)
}

/// Reruns all of `replay` in place of any match, and returns its last tick, with sight lines.
pub fn verify(world: &mut World, replay: &mut Replay) -> Result<Arc<TickRecord>, ReplayError> {
    rerun(world, replay, Ticks::ZERO, replay.length())
}

/// Turns the [`Playback`] into a local match at its position, with bots in all slots but `slot`.
/// After an error the playback goes on.
pub fn take_over(world: &mut World, slot: Slot) -> Result<(), ReplayError> {
    let reach = |world: &mut World, mut playback: Mut<Playback>| {
        let position = playback.position();
        playback
            .replay
            .scene(position)?
            .player(slot)
            .ok_or(ReplayError::NoSuchPlayer)?;
        rerun(world, &mut playback.replay, position, position)?;
        // Part of the run was someone else's, or was chosen with hindsight.
        world.resource_mut::<Campaign>().assisted = true;
        Ok::<_, ReplayError>((world.resource::<Content>().clone(), Snapshot::take(world)))
    };
    let reached = world
        .try_resource_scope(reach)
        .ok_or(ReplayError::NoSuchPlayer)?;
    let pilot = |seat| {
        (
            seat,
            if seat == slot {
                Pilot::Person
            } else {
                Pilot::Bot
            },
        )
    };
    let seats = world
        .resource::<Roster>()
        .seats()
        .map(|(seat, _)| pilot(seat))
        .collect();
    end_match(world);
    if reached.is_ok() {
        stop_watching(world);
    }
    // The picture stays, whether the match or the playback goes on from it.
    forget::<MatchEnded>(world);
    let (content, snapshot) = reached?;
    world.insert_resource(content);
    world.insert_resource(LocalSeats(seats));
    world.insert_resource(ScheduledChanges::default());
    world.insert_resource(LocalCommands::default());
    world.insert_resource(LocalMatch::default());
    Ok(restore(world, &snapshot)?)
}

/// Runs from the last state stored by `from`, as far as `to`, unseen and unrecorded.
fn rerun(
    world: &mut World,
    replay: &mut Replay,
    from: Ticks,
    to: Ticks,
) -> Result<Arc<TickRecord>, ReplayError> {
    if replay.header().rules != rules_hash(world) {
        return Err(ReplayError::OtherRules(
            replay.header().game.escape_debug().to_string(),
        ));
    }
    end_match(world);
    let at = Some(replay.scene(to)?.tick);
    let unseen = Attention {
        things: false,
        at,
        ..default()
    };
    let attention = std::mem::replace(&mut *world.resource_mut(), unseen);
    let recorder = std::mem::take(&mut *world.resource_mut::<Recorder>());
    let outcome = run(world, replay, from, to);
    *world.resource_mut() = attention;
    *world.resource_mut() = recorder;
    outcome
}

fn run(
    world: &mut World,
    replay: &mut Replay,
    from: Ticks,
    to: Ticks,
) -> Result<Arc<TickRecord>, ReplayError> {
    let start = replay.state(from)?.position;
    for position in (start.0..=to.0).map(Ticks) {
        let (since, bundle) = replay.bundle(position);
        if position == start || position == since {
            let content = Content::from_bundle(bundle, world.resource())?;
            world.insert_resource(content);
        }
        let scene = replay.scene(position)?;
        if position == start || replay.is_origin(position) {
            let (settings, snapshot): (MatchSettings, Snapshot) =
                decode(&replay.state(position)?.bytes)?;
            world.insert_resource(settings);
            restore(world, &snapshot)?;
        } else {
            let rest = replay.input(position)?.map(|bytes| decode(&bytes));
            let mut input: TickInput = rest.transpose()?.unwrap_or_default();
            for player in &scene.players {
                input.commands[player.slot] = player.command;
            }
            run_tick(world, input);
            confirm(world, world.resource::<Now>().0);
        }
        forget::<Simulated>(world);
        forget::<Confirmed>(world);
        forget::<ConfirmedTick>(world);

        let (expected, digest) = (replay.checks(position)?, world.resource::<Digest>());
        let pairs = digest.sections().zip(checks(digest).zip(expected.sections));
        let differing = pairs.filter(|(_, (ours, theirs))| ours != theirs);
        let sections: Vec<_> = differing.map(|((section, _), _)| section).collect();
        if !sections.is_empty() || expected.whole.is_some_and(|whole| whole != digest.whole()) {
            return Err(ReplayError::Diverged {
                tick: scene.tick,
                sections,
            });
        }
    }
    let last = world.resource::<Timeline>().confirmed().cloned();
    last.ok_or(ReplayError::damaged("it has no ticks"))
}

fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, ReplayError> {
    postcard::from_bytes(bytes).map_err(ReplayError::damaged)
}

/// Keeps the front, and whatever saves progress, from hearing of a rerun.
fn forget<M: Message>(world: &mut World) {
    world.resource_mut::<Messages<M>>().clear();
}
