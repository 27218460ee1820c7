//! Serves confirmed ticks to machines that are behind.
//!
//! Spectators, joiners, members that are a few ticks short of a new epoch's start, and the losers
//! of a desync all ask the same question, and each answer stands alone. So the server keeps no
//! state for them, and a slow one gets less instead of holding anyone up.

use bevy::prelude::*;
use ochre_epochs::{MachineId, Stamp};
use ochre_sim::Snapshot;
use serde::{Deserialize, Serialize};

use crate::{
    NetSet,
    content::ContentId,
    follow::Follower,
    history::{History, Step},
    post::{Post, Received},
    wire::Topic,
};

/// The most ticks in one answer.
pub(crate) const BATCH: usize = 300;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_letters.in_set(NetSet::Transfer));
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum FeedLetter {
    /// What follows this state?
    Want(Option<Stamp>),
    /// These ticks do.
    Steps(Stamp, Vec<Step>),
    /// Nothing known here does, so take this state instead.
    Keyframe(Keyframe),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Keyframe {
    pub stamp: Stamp,
    pub content: ContentId,
    pub snapshot: Snapshot,
}

pub(crate) fn read_letters(world: &mut World) {
    let mut letters = world.resource_mut::<Messages<Received<FeedLetter>>>();
    for Received(from, letter) in letters.drain().collect::<Vec<_>>() {
        if let FeedLetter::Want(have) = letter {
            if let Some(answer) = answer(world, from, have) {
                world.resource_mut::<Post>().send(from, Topic::Feed(answer));
            }
        } else {
            let confirmed = world.resource::<History>().trail.last();
            world
                .resource_mut::<Follower>()
                .take(from, letter, confirmed);
        }
    }
}

fn answer(world: &mut World, to: MachineId, have: Option<Stamp>) -> Option<FeedLetter> {
    let history = world.resource::<History>();
    if let Some(have) = have
        && let Some(steps) = history.steps_after(have)
    {
        return Some(FeedLetter::Steps(
            have,
            steps.take(BATCH).cloned().collect(),
        ));
    }
    let (stamp, content, tick) = (history.trail.last()?, history.content?, history.tick());
    let mut post = world.resource_mut::<Post>();
    let now = post.now;
    post.contact(to).downloads.spend(1, now).then_some(())?;
    let snapshot = Snapshot::take_at(world, tick)?;
    Some(FeedLetter::Keyframe(Keyframe {
        stamp,
        content,
        snapshot,
    }))
}
