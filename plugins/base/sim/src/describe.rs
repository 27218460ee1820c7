//! Turns the state after a tick into a [`Scene`].

use bevy_app::prelude::*;
use bevy_ecs::{
    prelude::*,
    schedule::{ScheduleLabel, SingleThreadedExecutor},
};
use bevy_state::prelude::*;
use derive_more::{Deref, DerefMut};
use ochre_core::{LevelPhase, SimId};
use ochre_level::Content;
use ochre_scene::{Attention, Cue, News, PlayerView, Scene, Status, Thing};

use crate::{
    Controls, CurrentLevel, MatchSettings, Now, PhaseAge, RollbackApp, Roster, Scores, Timeline,
    reindex,
};

/// What has happened so far on this tick.
#[derive(Resource, Default)]
pub struct Cues {
    cues: Vec<Cue>,
    /// What to announce or keep, once the tick is confirmed.
    pub news: Vec<News>,
}

impl Cues {
    /// Adds a cue to this tick's scene.
    pub fn push(&mut self, cue: Cue) {
        self.cues.push(cue);
    }
}

/// Each plugin adds what it owns to the [`Draft`]. Nothing here may change the state.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Describe;

/// The steps of [`Describe`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DescribeSet {
    /// The HUD's values, on every tick.
    Status,
    /// Adds things and labels, when someone is watching.
    Things,
    /// Adds to the players' things, which are the first in the list.
    Players,
    /// Adds lines of sight, on the ticks that want them.
    Sight,
}

/// The scene being written.
#[derive(Resource, Deref, DerefMut)]
pub struct Draft(Scene);

impl Draft {
    /// None unless `id` is a seated player's.
    pub fn player_mut(&mut self, id: SimId) -> Option<&mut PlayerView> {
        let (slot, players) = (id.slot()?, &mut self.0.players);
        // With nobody missing, each is at their own slot.
        let before = players.iter_mut().take(slot.index() + 1);
        before.rev().find(|player| player.slot == slot)
    }

    /// Only from [`DescribeSet::Players`] on.
    pub fn thing_mut(&mut self, id: SimId) -> Option<&mut Thing> {
        self.0.things.iter_mut().find(|thing| thing.id == id)
    }
}

pub(crate) fn plugin(app: &mut App) {
    use DescribeSet::*;
    let wants_sight = |draft: Res<Draft>, attention: Res<Attention>| attention.wants_sight(&draft);
    let wants_things = |draft: Res<Draft>, attention: Res<Attention>| {
        attention.things || attention.wants_sight(&draft)
    };
    app.scratch_resource::<Cues>()
        .init_resource::<Attention>()
        .edit_schedule(Describe, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        })
        .configure_sets(
            Describe,
            (
                Status,
                (Things, Players).chain().run_if(wants_things),
                Sight.run_if(wants_sight),
            )
                .chain(),
        )
        .add_systems(Describe, sort.after(Things).before(Players))
        .add_systems(Describe, reindex.run_if(wants_sight).before(Sight));
}

pub(crate) fn scene(world: &mut World) -> Scene {
    let Cues { cues, news } = std::mem::take(&mut *world.resource_mut());
    let current = world.resource::<CurrentLevel>();
    let content = world.resource::<Content>();
    let level = content.level(current.id);
    let rules = content
        .registry()
        .mode(world.resource::<MatchSettings>().mode);
    let roster = world.resource::<Roster>();
    let scores = world.resource::<Scores>();
    let players = roster.seats().map(|(slot, seat)| PlayerView {
        slot,
        name: seat.name,
        colour: seat.colour,
        bot: seat.bot,
        team: rules.teams.of(slot, seat.team),
        command: world.resource::<Controls>().command(slot),
        score: scores[slot],
        ..PlayerView::default()
    });
    let last = world.resource::<Timeline>().present();
    let scene = Scene {
        tick: world.resource::<Now>().0,
        visit: current.visit,
        results: rules.results,
        phase: *world.resource::<State<LevelPhase>>().get(),
        phase_age: world.resource::<PhaseAge>().0,
        players: players.collect(),
        status: Status {
            clock: scores.clock,
            par: level.par,
            leader: scores.leader(roster),
            ..Status::default()
        },
        things: Vec::with_capacity(last.map_or(0, |last| last.scene.things.len() * 9 / 8)),
        cues,
        news,
        ..Scene::empty(level.map.clone())
    };
    world.insert_resource(Draft(scene));
    world.run_schedule(Describe);
    world
        .remove_resource::<Draft>()
        .expect("the draft was just inserted")
        .0
}

/// Query order differs between peers, and their scenes should not.
fn sort(mut draft: ResMut<Draft>) {
    draft.things.sort_by_cached_key(|thing| thing.id);
    draft.labels.sort_by_key(|label| label.source);
    draft.cues.sort_by_key(|cue| (cue.source, cue.kind));
}
