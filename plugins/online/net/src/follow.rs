//! Runs ticks that others have confirmed: to catch up, or to watch.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_core::Tick;
use ochre_epochs::{Duty, MachineId, Stamp};
use ochre_level::Content;
use ochre_runner::TICK;
use ochre_sim::{
    MatchSettings, Now, Snapshot, confirm, digest, restore, run_tick, sizes_are_possible,
};

use crate::{
    NetFigures, NetSet,
    content::{self, Contents},
    epochs::Epochs,
    feed::{self, BATCH, FeedLetter, Keyframe},
    guests::Guests,
    history::{History, Step},
    post::Post,
    wire::Topic,
};

/// The least time between two questions, and how long an answer may take.
const POLL: Duration = Duration::from_millis(80);
const RETRY: Duration = Duration::from_secs(1);
/// How long catching up may take out of one frame.
const SPRINT: Duration = Duration::from_millis(40);
/// A spectator keeps about this many ticks in hand, so that uneven answers play evenly.
const CUSHION: usize = 24;
/// An answer with fewer ticks than this means that a joiner has caught up.
const CLOSE: usize = 45;

pub(crate) fn plugin(app: &mut App) {
    let steps = (aim, advance, ask, apply).chain().after(feed::read_letters);
    app.add_systems(PreUpdate, steps.in_set(NetSet::Transfer));
}

#[derive(Resource, Default)]
pub(crate) struct Follower {
    duty: Option<Duty>,
    source: Option<MachineId>,
    keyframe: Option<Keyframe>,
    steps: VecDeque<Step>,
    asked: Option<Instant>,
    answered: bool,
    caught_up: bool,
    /// A spectator's time that has yet to become ticks.
    owed: Duration,
}

impl Follower {
    /// Queues an answer, as far as it goes on from what is queued already.
    pub fn take(&mut self, from: MachineId, letter: FeedLetter, confirmed: Option<Stamp>) {
        if self.source != Some(from) || self.steps.len() > BATCH {
            return;
        }
        self.answered = true;
        match letter {
            FeedLetter::Keyframe(keyframe) => {
                (self.keyframe, self.steps, self.caught_up) = (Some(keyframe), default(), false);
            }
            FeedLetter::Steps(mut after, steps) => {
                self.caught_up = steps.len() < CLOSE;
                for step in steps.into_iter().take(BATCH) {
                    if Some(std::mem::replace(&mut after, step.stamp)) == self.tail(confirmed) {
                        self.steps.push_back(step);
                    }
                }
            }
            FeedLetter::Want(_) => {}
        }
    }

    /// Whether every tick that has arrived has been run.
    pub fn is_idle(&self) -> bool {
        self.steps.is_empty()
    }

    /// The state that running all that is queued leads to.
    fn tail(&self, confirmed: Option<Stamp>) -> Option<Stamp> {
        let keyframe = self.keyframe.as_ref().map(|it| it.stamp);
        self.steps
            .back()
            .map(|it| it.stamp)
            .or(keyframe)
            .or(confirmed)
    }

    /// How many ticks a spectator runs in a frame of `delta`: more with more in hand.
    fn pace(&mut self, delta: Duration) -> usize {
        let speed = 0.75 + 0.25 * self.steps.len() as f32 / CUSHION as f32;
        self.owed += delta.mul_f32(speed);
        let due = self.owed.div_duration_f32(TICK) as u32;
        self.owed = self.owed.saturating_sub(TICK * due);
        (due as usize).max(self.steps.len().saturating_sub(4 * CUSHION))
    }
}

/// Starts afresh when the duty changes. A spectator between hosts still runs what it has.
fn aim(node: Res<Epochs>, mut follower: ResMut<Follower>) {
    let duty = Some(node.duty());
    if follower.duty != duty {
        follower.duty = duty;
        follower.source = node.source();
        (follower.asked, follower.caught_up) = (None, false);
        if node.is_member() {
            (follower.keyframe, follower.steps) = default();
        }
    }
}

fn advance(world: &mut World) {
    world.resource_scope(|world, mut follower: Mut<Follower>| {
        let goal = match follower.duty {
            Some(Duty::Fetch(_, goal)) => Some(goal),
            Some(Duty::Follow(_) | Duty::Search) => None,
            _ => return,
        };
        let watching = world.resource::<Guests>().own.spectating;
        let due = if watching {
            follower.pace(world.resource::<Time>().delta())
        } else {
            usize::MAX
        };
        let began = Instant::now();
        for _ in 0..due {
            let confirmed = world.resource::<History>().trail.last();
            let arrived = goal.is_some() && goal == confirmed;
            if arrived || began.elapsed() > SPRINT || !run_next(world, &mut follower) {
                break;
            }
        }
    });
}

/// Runs what is next in the queue, unless there is nothing or its content has yet to arrive.
fn run_next(world: &mut World, follower: &mut Follower) -> bool {
    let for_keyframe = follower.keyframe.as_ref().map(|it| it.content);
    let needed = for_keyframe.or_else(|| follower.steps.front()?.reload);
    let mut contents = world.resource_mut::<Contents>();
    contents.needed = needed;
    if needed.is_some_and(|id| contents.get(id).is_none()) {
        return false;
    }
    let expected = if let Some(keyframe) = follower.keyframe.take() {
        load(world, &keyframe);
        keyframe.stamp
    } else if let Some(Step {
        input,
        reload,
        stamp,
    }) = follower.steps.pop_front()
    {
        if let Some(id) = reload {
            content::switch(world, id);
        }
        run_tick(world, input);
        confirm(world, world.resource::<Now>().0);
        stamp
    } else {
        return false;
    };
    // The next question then names a state that the source does not know, and gets a keyframe.
    if world.resource::<History>().trail.last() != Some(expected) {
        warn!(
            "tick {} came out differently here; fetching the state",
            expected.tick
        );
        follower.steps.clear();
        world.resource_mut::<NetFigures>().desyncs += 1;
    }
    true
}

/// Restores a keyframe, unless it is not the state that it claims to be.
fn load(world: &mut World, keyframe: &Keyframe) {
    let backup = Snapshot::take(world);
    let content = world.resource::<Contents>().get(keyframe.content).cloned();
    let genuine = keyframe.snapshot.apply(world, |_| true).is_ok()
        && content.is_some_and(|content| sizes_are_possible(world, &content))
        && digest(world).whole() == keyframe.stamp.hash
        && world.resource::<Now>().0 == Tick(keyframe.stamp.tick);
    let settings = world
        .resource::<Epochs>()
        .terms()
        .map(|it| it.charter.settings.clone());
    let restored = match settings.filter(|_| genuine) {
        Some(settings) => {
            world.insert_resource::<MatchSettings>(settings);
            content::switch(world, keyframe.content);
            restore(world, &keyframe.snapshot)
        }
        None => backup.apply(world, |_| true).map(|()| _ = digest(world)),
    };
    restored.expect("it has just been read or written here");
}

fn ask(
    mut follower: ResMut<Follower>,
    node: Res<Epochs>,
    history: Res<History>,
    mut post: ResMut<Post>,
) {
    let Some(source) = follower.source.filter(|_| node.has_started()) else {
        return;
    };
    let tail = follower.tail(history.trail.last());
    let goal = match follower.duty {
        Some(Duty::Fetch(_, goal)) => Some(goal),
        _ => None,
    };
    let due = follower.asked.is_none_or(|at| {
        (follower.answered && post.now - at > POLL) || post.is_overdue(source, at, RETRY)
    });
    if due && follower.steps.len() < BATCH && (goal.is_none() || tail != goal) {
        // Only a snapshot leads back, or sideways.
        let useful = |have: &Stamp| goal.is_none_or(|goal| have.tick < goal.tick);
        (follower.asked, follower.answered) = (Some(post.now), false);
        post.send(source, Topic::Feed(FeedLetter::Want(tail.filter(useful))));
    }
}

/// Asks for a seat once taking it would hardly pause the others.
fn apply(
    mut node: ResMut<Epochs>,
    follower: Res<Follower>,
    guests: Res<Guests>,
    contents: Res<Contents>,
    running: Option<Res<Content>>,
    post: Res<Post>,
) {
    let (Duty::Follow(_), Some(epoch)) = (node.duty(), node.epoch()) else {
        return;
    };
    let caught_up = running.is_some() && follower.caught_up && follower.steps.len() < CLOSE;
    let reaches_all = epoch.machines().all(|it| post.has_route(it));
    let ready = !guests.own.spectating
        && contents.get(epoch.terms.charter.content).is_some()
        && reaches_all
        && (caught_up || epoch.start.is_none());
    node.apply(ready);
}
