//! Serves confirmed ticks to machines that are behind.
//!
//! Spectators, joiners, members that are a few ticks short of a new epoch's start, and the losers
//! of a desync all ask the same question, and each answer stands alone. So the server keeps no
//! state for them, and a slow one gets less instead of holding anyone up.

use bevy::prelude::*;
use ochre_epochs::{MachineId, StateId};
use ochre_sim::Snapshot;

use super::{
    follow::{self, Follower},
    history::TickHistory,
};
use crate::{
    frame::NetSet,
    peers::{Received, Transport},
    wire::{BATCH, FeedMessage, Keyframe, Payload},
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
        if let FeedMessage::Want(have) = message {
            if let Some(answer) = answer(world, from, have) {
                world
                    .resource_mut::<Transport>()
                    .send(from, Payload::Feed(answer));
            }
        } else {
            let confirmed = world.resource::<TickHistory>().hash_log.last();
            world
                .resource_mut::<Follower>()
                .take(from, message, confirmed);
        }
    }
}

fn answer(world: &mut World, to: MachineId, have: Option<StateId>) -> Option<FeedMessage> {
    let history = world.resource::<TickHistory>();
    if let Some(have) = have
        && let Some(steps) = history.steps_after(have)
    {
        return Some(FeedMessage::Steps(
            have,
            steps.take(BATCH).cloned().collect(),
        ));
    }
    let (state_id, content, tick) = (history.hash_log.last()?, history.content?, history.tick());
    let mut transport = world.resource_mut::<Transport>();
    let now = transport.now;
    transport.peer(to).downloads.spend(1, now).then_some(())?;
    let snapshot = Snapshot::take_at(world, tick)?;
    Some(FeedMessage::Keyframe(Keyframe {
        state_id,
        content,
        snapshot,
    }))
}
