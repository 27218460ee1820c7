//! The contract between the rules and the front: what one tick looks and sounds like.
//!
//! The front never reads the rules' components. It gets a [`Scene`] for every tick that is run, in
//! a [`Simulated`] message, and again in a [`Confirmed`] one when no rollback can change it.

mod cue;
mod diagram;
mod once;
mod status;
mod thing;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use ochre_core::{LevelId, LevelPhase, Results, SimId, Slot, Slots, Tick, Ticks, V2};
use ochre_tiled::Map;

pub use cue::{Cue, News};
pub use diagram::{BotDiagram, Stroke};
pub use once::Once;
pub use status::{
    Finish, GateStatus, Label, LabelKind, NextChoice, PlayerView, Score, Status, Tally, WaveStatus,
    portrait_of,
};
pub use thing::{Marks, Pose, Share, Thing, Tint};

/// All that there is to show of one tick.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The tick at whose end it was made.
    pub tick: Tick,
    /// The level's walls and scenery.
    pub map: Arc<Map>,
    /// Changes whenever the world is replaced, as by a new level or a restart. Ids and positions
    /// do not carry over from one visit to the next.
    pub visit: u32,
    /// What the mode is played for.
    pub results: Results,
    /// Whether the level is being played, or how far its end has come.
    pub phase: LevelPhase,
    /// The ticks since that phase began.
    pub phase_age: Ticks,
    /// In the order of their ids.
    pub things: Vec<Thing>,
    /// In the order of their slots.
    pub players: Vec<PlayerView>,
    /// In the order of their sources.
    pub labels: Vec<Label>,
    /// The HUD's values that are no one player's.
    pub status: Status,
    /// What happened on this tick, for effects and sounds.
    pub cues: Vec<Cue>,
    /// What to announce or keep, once this tick is confirmed.
    pub news: Vec<News>,
    /// Filled only on request, as it is costly.
    pub sight: Vec<Sight>,
}

impl Scene {
    /// The first tick of a map with nothing on it.
    pub fn empty(map: Arc<Map>) -> Self {
        Self {
            tick: Tick(0),
            map,
            visit: 0,
            results: Results::default(),
            phase: LevelPhase::default(),
            phase_age: Ticks::ZERO,
            things: Vec::new(),
            players: Vec::new(),
            labels: Vec::new(),
            status: Status::default(),
            cues: Vec::new(),
            news: Vec::new(),
            sight: Vec::new(),
        }
    }

    /// None if it is gone or unseen, or if no things were asked for.
    pub fn thing(&self, id: SimId) -> Option<&Thing> {
        self.things
            .binary_search_by_key(&id, |thing| thing.id)
            .ok()
            .map(|index| &self.things[index])
    }

    /// None for an empty slot.
    pub fn player(&self, slot: Slot) -> Option<&PlayerView> {
        self.players.iter().find(|player| player.slot == slot)
    }

    /// Whether both are players, of different teams.
    pub fn are_rivals(&self, one: SimId, other: SimId) -> bool {
        let team = |id: SimId| Some(self.player(id.slot()?)?.team);
        team(one)
            .zip(team(other))
            .is_some_and(|(one, other)| one != other)
    }

    /// Whether this is the last tick of a level.
    pub fn ends_level(&self) -> bool {
        self.phase == LevelPhase::Leaving && self.phase.is_over_after(self.phase_age)
    }

    /// Whether this is the last tick of a level that leads nowhere.
    pub fn ends_match(&self) -> bool {
        self.ends_level()
            && self
                .status
                .finish
                .is_none_or(|finish| finish.next.is_none())
    }
}

/// The players to whom an enemy has a clear line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    /// Whose sight it is.
    pub enemy: SimId,
    /// Where its lines begin.
    pub eye: V2,
    /// The living players in the clear, however far away.
    pub sees: Slots,
}

/// A tick has been run, perhaps not for the first time. The latest is the present.
#[derive(Message, Clone, Debug)]
pub struct Simulated(pub Arc<Scene>);

/// A tick is final. Each comes once and in order, unless the match's state was replaced.
#[derive(Message, Clone, Debug)]
pub struct Confirmed(pub Arc<Scene>);

/// There are no more scenes until another match begins.
#[derive(Message, Clone, Copy, Debug)]
pub struct MatchEnded;

/// How far the clock is from the latest tick to the next, from 0 to 1. Whatever drives the match
/// writes it.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Overstep(pub f32);

/// A player's best run of this level, as it was at this time on the clock. It is drawn faintly.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Ghost(pub Option<Thing>);

/// Where the host may send the match from the present level.
#[derive(Resource, Clone, Debug, Default)]
pub struct Destinations {
    /// The levels that a story has yet to open.
    pub locked: Vec<LevelId>,
    /// Whether skipping the level leads anywhere.
    pub can_skip: bool,
}

/// How much of each scene anyone wants. The tick and its hash are the same whatever is asked for.
#[derive(Resource, Clone, Copy, Debug)]
pub struct Attention {
    /// Things and labels on every tick. Without it, they are there only with the sight lines.
    pub things: bool,
    /// Sight lines on every tick.
    pub sight: bool,
    /// Sight lines on the ticks divisible by this.
    pub every: Option<Ticks>,
    /// Sight lines on this tick. They are always there on a level's last.
    pub at: Option<Tick>,
}

impl Default for Attention {
    fn default() -> Self {
        Self {
            things: true,
            sight: false,
            every: None,
            at: None,
        }
    }
}

impl Attention {
    /// Whether this scene is one that should have sight lines.
    pub fn wants_sight(&self, scene: &Scene) -> bool {
        let due = self
            .every
            .is_some_and(|every| scene.tick.0.is_multiple_of(every.0));
        self.sight || due || self.at == Some(scene.tick) || scene.ends_level()
    }
}
