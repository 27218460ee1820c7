//! Serves confirmed ticks to machines that are behind.
//!
//! Spectators, joiners, members that are a few ticks short of a new epoch's start, and the losers
//! of a desync all ask the same question, and each answer stands alone. So the server keeps no
//! state for them, and a slow one gets less instead of holding anyone up.

use bevy::prelude::*;
use ochre_epochs::{Activity, MachineId, StateId};
use ochre_sim::Snapshot;

use super::{
    follow::{self, Follower},
    history::TickHistory,
};
use crate::{
    frame::NetSet,
    peers::{EpochNode, Received, Transport},
    wire::{BATCH, FeedAnswer, FeedMessage, Keyframe, Payload},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        read_messages
            .before(follow::retarget)
            .in_set(NetSet::Transfer),
    );
}

fn read_messages(world: &mut World) {
    let mut messages = world.resource_mut::<Messages<Received<FeedMessage>>>();
    for Received(from, message) in messages.drain().collect::<Vec<_>>() {
        match message {
            FeedMessage::Want(have) => {
                let node = world.resource::<EpochNode>();
                let is_playing = matches!(node.activity(), Activity::Play(_));
                let run = node.epoch().map(|epoch| epoch.run).take_if(|_| is_playing);
                if let Some(answer) = answer(world, from, have) {
                    world
                        .resource::<Transport>()
                        .send(from, Payload::Feed(FeedMessage::Answer(answer, run)));
                }
            }
            FeedMessage::Answer(answer, run) => {
                let confirmed = world.resource::<TickHistory>().hash_log.last();
                world
                    .resource_mut::<Follower>()
                    .take(from, answer, run, confirmed);
            }
        }
    }
}

fn answer(world: &mut World, to: MachineId, have: Option<StateId>) -> Option<FeedAnswer> {
    let history = world.resource::<TickHistory>();
    if let Some(have) = have
        && let Some(steps) = history.steps_after(have)
    {
        return Some(FeedAnswer::Steps(
            have,
            steps.take(BATCH).cloned().collect(),
        ));
    }
    let (state_id, content, tick) = (history.hash_log.last()?, history.content?, history.tick());
    let mut transport = world.resource_mut::<Transport>();
    let now = transport.now;
    transport.peer(to).downloads.spend(1, now).then_some(())?;
    let snapshot = Snapshot::take_at(world, tick)?;
    Some(FeedAnswer::Keyframe(Keyframe {
        state_id,
        content,
        snapshot,
    }))
}
