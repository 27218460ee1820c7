//! Runs ticks that others have confirmed: to catch up, or to watch.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_core::Tick;
use ochre_epochs::{Activity, EpochId, MachineId, StateId};
use ochre_level::Content;
use ochre_runner::TICK;
use ochre_sim::{MatchSettings, Now, confirm, digest, restore_if, run_tick};

use super::{
    content::{ContentCache, switch_content},
    history::TickHistory,
};
use crate::{
    api::NetStats,
    frame::NetSet,
    lobby::Participants,
    peers::{EpochNode, Transport},
    wire::{BATCH, FeedAnswer, FeedMessage, Keyframe, Payload, Step},
};

/// The least time between two questions, and how long an answer may take.
const POLL: Duration = Duration::from_millis(80);
const RETRY: Duration = Duration::from_secs(1);
/// How long catching up may take out of one frame.
const FRAME_BUDGET: Duration = Duration::from_millis(40);
/// A spectator keeps about this many ticks in hand, so that uneven answers play evenly.
const BUFFER: usize = 24;
/// An answer with fewer ticks than this means that a joiner has caught up.
const CAUGHT_UP: usize = 45;

pub(super) fn plugin(app: &mut App) {
    let steps = (retarget, advance, ask, request_seat).chain();
    app.add_systems(PreUpdate, steps.in_set(NetSet::Transfer));
}

#[derive(Resource, Default)]
pub(crate) struct Follower {
    activity: Option<Activity>,
    source: Option<MachineId>,
    keyframe: Option<Keyframe>,
    steps: VecDeque<Step>,
    asked: Option<Instant>,
    answered: bool,
    /// The newest state that the source has sent, and the run that it was playing.
    vouched: Option<(StateId, EpochId)>,
    caught_up: bool,
    /// A spectator's time that has yet to become ticks.
    owed: Duration,
}

impl Follower {
    /// Queues an answer, as far as it goes on from what is queued already.
    pub fn take(
        &mut self,
        from: MachineId,
        answer: FeedAnswer,
        run: Option<EpochId>,
        confirmed: Option<StateId>,
    ) {
        if self.source != Some(from) || self.steps.len() > BATCH {
            return;
        }
        self.answered = true;
        match answer {
            FeedAnswer::Keyframe(keyframe) => {
                self.vouched = run.map(|run| (keyframe.state_id, run));
                self.keyframe = Some(keyframe);
                self.steps.clear();
                self.caught_up = false;
            }
            FeedAnswer::Steps(mut after, steps) => {
                self.caught_up = steps.len() < CAUGHT_UP;
                for step in steps.into_iter().take(BATCH) {
                    if Some(std::mem::replace(&mut after, step.state_id)) == self.tail(confirmed) {
                        self.steps.push_back(step);
                    }
                }
                self.vouched = run.map(|run| (after, run));
            }
        }
    }

    /// The run that `state` is known to be part of.
    pub fn run_of(&self, state: StateId) -> Option<EpochId> {
        self.vouched
            .filter(|&(it, _)| it == state)
            .map(|(_, run)| run)
    }

    /// Whether every tick that has arrived has been run.
    pub fn is_idle(&self) -> bool {
        self.steps.is_empty()
    }

    /// The state that running all that is queued leads to.
    fn tail(&self, confirmed: Option<StateId>) -> Option<StateId> {
        let keyframe = self.keyframe.as_ref().map(|it| it.state_id);
        self.steps
            .back()
            .map(|it| it.state_id)
            .or(keyframe)
            .or(confirmed)
    }

    /// How many ticks a spectator runs in a frame of `delta`: more with more in hand.
    fn pace(&mut self, delta: Duration) -> usize {
        let speed = 0.75 + 0.25 * self.steps.len() as f32 / BUFFER as f32;
        self.owed += delta.mul_f32(speed);
        let due = self.owed.div_duration_f32(TICK) as u32;
        self.owed = self.owed.saturating_sub(TICK * due);
        (due as usize).max(self.steps.len().saturating_sub(4 * BUFFER))
    }
}

/// Starts afresh when the activity changes. A spectator between hosts still runs what it has.
pub(super) fn retarget(node: Res<EpochNode>, mut follower: ResMut<Follower>) {
    let activity = Some(node.activity());
    if follower.activity != activity {
        follower.activity = activity;
        follower.source = node.source();
        follower.asked = None;
        follower.caught_up = false;
        if node.is_member() {
            follower.keyframe = None;
            follower.steps.clear();
        }
    }
}

fn advance(world: &mut World) {
    world.resource_scope(|world, mut follower: Mut<Follower>| {
        let goal = match follower.activity {
            Some(Activity::Fetch(_, start)) => start.state(),
            Some(Activity::Follow(_) | Activity::Search) => None,
            _ => return,
        };
        let watching = world.resource::<Participants>().own.spectating;
        let due = if watching {
            follower.pace(world.resource::<Time>().delta())
        } else {
            usize::MAX
        };
        let began = Instant::now();
        for _ in 0..due {
            let confirmed = world.resource::<TickHistory>().hash_log.last();
            let arrived = goal.is_some() && goal == confirmed;
            if arrived || began.elapsed() > FRAME_BUDGET || !run_next(world, &mut follower) {
                break;
            }
        }
    });
}

/// Runs what is next in the queue, unless there is nothing or its content has yet to arrive.
fn run_next(world: &mut World, follower: &mut Follower) -> bool {
    let for_keyframe = follower.keyframe.as_ref().map(|it| it.content);
    let needed = for_keyframe.or_else(|| follower.steps.front()?.reload);
    let mut cache = world.resource_mut::<ContentCache>();
    cache.needed = needed;
    if needed.is_some_and(|id| cache.get(id).is_none()) {
        return false;
    }
    let expected = if let Some(keyframe) = follower.keyframe.take() {
        load(world, &keyframe);
        keyframe.state_id
    } else if let Some(Step {
        input,
        reload,
        state_id,
    }) = follower.steps.pop_front()
    {
        if let Some(id) = reload {
            switch_content(world, id);
        }
        run_tick(world, input);
        confirm(world, world.resource::<Now>().0);
        state_id
    } else {
        return false;
    };
    // The next question then names a state that the source does not know, and gets a keyframe.
    if world.resource::<TickHistory>().hash_log.last() != Some(expected) {
        warn!(
            "tick {} came out differently here; fetching the state",
            expected.tick
        );
        follower.steps.clear();
        world.resource_mut::<NetStats>().desyncs += 1;
    }
    true
}

/// Restores a keyframe, unless it is not the state that it claims to be.
fn load(world: &mut World, keyframe: &Keyframe) {
    let content = world.resource::<ContentCache>().get(keyframe.content);
    let config = world.resource::<EpochNode>().config();
    let (Some(content), Some(config)) = (content.cloned(), config) else {
        return;
    };
    let settings = config.host.settings.clone();
    let StateId { tick, hash } = keyframe.state_id;
    let restored = restore_if(world, &keyframe.snapshot, &content, |world| {
        let genuine = digest(world).whole() == hash && world.resource::<Now>().0 == Tick(tick);
        if genuine {
            world.insert_resource::<MatchSettings>(settings);
            switch_content(world, keyframe.content);
        }
        genuine
    });
    if let Err(error) = restored {
        debug!("refused the keyframe of tick {tick}: {error}");
    }
}

fn ask(
    mut follower: ResMut<Follower>,
    node: Res<EpochNode>,
    history: Res<TickHistory>,
    transport: Res<Transport>,
) {
    let source = match follower.source {
        Some(source) if node.has_started() => source,
        _ => return,
    };
    let tail = follower.tail(history.hash_log.last());
    let goal = match follower.activity {
        Some(Activity::Fetch(_, start)) => start.state(),
        _ => None,
    };
    let due = follower.asked.is_none_or(|at| {
        (follower.answered && transport.now - at > POLL) || transport.is_overdue(source, at, RETRY)
    });
    if due && follower.steps.len() < BATCH && (goal.is_none() || tail != goal) {
        follower.asked = Some(transport.now);
        follower.answered = false;
        transport.send(source, Payload::Feed(FeedMessage::Want(tail)));
    }
}

/// Asks for a seat once this machine could play at once.
fn request_seat(
    mut node: ResMut<EpochNode>,
    follower: Res<Follower>,
    participants: Res<Participants>,
    cache: Res<ContentCache>,
    running: Option<Res<Content>>,
    transport: Res<Transport>,
) {
    let (Activity::Follow(_), Some(epoch)) = (node.activity(), node.epoch()) else {
        return;
    };
    let caught_up = running.is_some() && follower.caught_up && follower.steps.len() < CAUGHT_UP;
    let reaches_all = transport.neighbours(epoch).into_iter().all(|it| {
        // One that nobody reaches must not keep a newcomer out until it is dropped.
        transport.has_route(it) || transport.is_unreachable(it)
    });
    let ready = !participants.own.spectating
        && cache.get(epoch.config.host.content).is_some()
        && reaches_all
        && (caught_up || epoch.start.is_none());
    node.request_seat(ready);
}
