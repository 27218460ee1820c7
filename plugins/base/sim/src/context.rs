//! The level being played, and how the world is built from it.

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel, system::SystemParam};
use ochre_core::{Aabb, LevelId, SimId, Slot, Team};
use ochre_level::{Class, Content, Level, ModeRules, Object};
use ochre_physics::{Body, Presence, Surroundings};
use ochre_tuning::Tuning;
use serde::{Deserialize, Serialize};

use crate::{
    MatchSettings, RollbackApp, Roster, Scores, Section, Space, reindex, state,
    tick::add_ordered_schedule,
};

/// Levels are not in the snapshot. The state only names one.
#[derive(Resource, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct CurrentLevel {
    /// Its place in the match's content.
    pub id: LevelId,
    /// The level entered before it, at whose gate players return; none at the start of a match.
    pub came_from: Option<LevelId>,
    /// Counts the times that the world has been replaced.
    pub visit: u32,
}

impl CurrentLevel {
    /// Tells the front that the world has been replaced.
    pub fn count_visit(&mut self) {
        self.visit = self.visit.wrapping_add(1);
    }
}

/// Hands out the ids of what is spawned in play. Ask in an order that every peer agrees on.
#[derive(Resource, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Ids(u32);

impl Ids {
    /// The next id. They begin again whenever the level is built.
    pub fn issue(&mut self) -> SimId {
        let id = SimId(SimId::FIRST_SPAWNED.0 + self.0 % (u32::MAX - SimId::FIRST_SPAWNED.0));
        self.0 = self.0.wrapping_add(1);
        id
    }
}

/// Runs on an empty world. Each plugin spawns the classes of object that it owns.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpawnLevel;

/// The steps of [`SpawnLevel`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpawnSet {
    /// Doors, lifts, pickups and the like.
    Props,
    /// Those that the level places, ambushes included.
    Enemies,
    /// Exits and gates. They come after the enemies, which an exit counts.
    Exits,
    /// A body for each seat of the roster.
    Players,
}

/// What the rules read and never write: tuning, settings, the level and who plays it.
#[derive(SystemParam)]
pub struct MatchContext<'w> {
    /// The tuning and every level that the match can reach.
    pub content: Res<'w, Content>,
    /// What is fixed for the whole match.
    pub settings: Res<'w, MatchSettings>,
    /// Which level is being played.
    pub current: Res<'w, CurrentLevel>,
    roster: Res<'w, Roster>,
}

impl MatchContext<'_> {
    /// The numbers that the match is played with.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        self.content.tuning()
    }

    /// The level being played.
    #[inline]
    pub fn level(&self) -> &Level {
        self.content.level(self.current.id)
    }

    /// False in a top-down level.
    #[inline]
    pub fn gravity(&self) -> bool {
        self.level().map.gravity
    }

    /// How the match's mode is played.
    #[inline]
    pub fn rules(&self) -> &ModeRules {
        self.content.registry().mode(self.settings.mode)
    }

    /// The team of the player in `slot`.
    pub fn team(&self, slot: Slot) -> Team {
        self.rules()
            .teams
            .of(slot, self.roster.seat(slot).and_then(|seat| seat.team))
    }

    /// Whether both are players, of different teams.
    pub fn are_rivals(&self, one: SimId, other: SimId) -> bool {
        let slots = one.slot().zip(other.slot());
        slots.is_some_and(|(one, other)| self.team(one) != self.team(other))
    }

    /// The objects of one class that exist at this skill, with their settings.
    pub fn objects_of<C: Class>(&self) -> impl Iterator<Item = (SimId, &Object, &C)> + Clone {
        self.objects()
            .filter_map(|(id, object)| Some((id, object, object.get()?)))
    }

    /// The level's objects that exist at this skill.
    pub fn objects(&self) -> impl Iterator<Item = (SimId, &Object)> + Clone {
        let objects = self
            .level()
            .objects()
            .filter(|(_, object)| object.skills.contains(&self.settings.skill));
        objects.map(|(id, object)| (id.into(), object))
    }

    /// The object that an entity was spawned from. Its settings stay there, out of the snapshot.
    #[inline]
    pub fn object(&self, id: SimId) -> Option<&Object> {
        self.level().object(id.object()?)
    }

    /// That object and its settings, if it is of that class.
    #[inline]
    pub fn object_of<C: Class>(&self, id: SimId) -> Option<(&Object, &C)> {
        let object = self.object(id)?;
        Some((object, object.get()?))
    }

    /// Only its settings.
    #[inline]
    pub fn class<C: Class>(&self, id: SimId) -> Option<&C> {
        self.object(id)?.get()
    }

    /// A class's usual presence, with whatever the object overrides.
    pub fn presence(&self, id: SimId, usual: Presence) -> Presence {
        let object = self.object(id);
        Presence {
            layer: object
                .and_then(|object| object.layer)
                .unwrap_or(usual.layer),
            blocks_sight: object
                .and_then(|object| object.blocks_sight)
                .unwrap_or(usual.blocks_sight),
            ..usual
        }
    }

    /// A body moved out of any wall, and of `rivals`. It needs no index, so it works at any time.
    pub fn unstuck(&self, body: Body, rivals: &[Aabb]) -> Body {
        self.surroundings(&Space::default(), rivals)
            .nearest_free(body)
    }

    /// What a body can run into here: the walls, the props in `space`, and `rivals`.
    #[inline]
    pub fn surroundings<'a>(&'a self, space: &'a Space, rivals: &'a [Aabb]) -> Surroundings<'a> {
        let map = &self.level().map;
        Surroundings {
            terrain: &map.terrain,
            props: &space.props,
            rivals,
            gravity: map.gravity,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    use SpawnSet::*;
    add_ordered_schedule(app, SpawnLevel);
    app.rollback_resource::<CurrentLevel>(Section::Match)
        .rollback_resource::<Ids>(Section::Bodies)
        .configure_sets(SpawnLevel, (Props, Enemies, Exits, Players).chain())
        .add_systems(SpawnLevel, reindex.after(Players));
}

/// Begins a level, with fresh scores.
pub fn enter_level(world: &mut World, id: LevelId) {
    let mut current = world.resource_mut::<CurrentLevel>();
    current.came_from = Some(std::mem::replace(&mut current.id, id));
    world.resource_mut::<Scores>().clear();
    rebuild_level(world);
}

/// Builds the present level afresh. Only the state in [`Section::Match`] is kept.
pub fn rebuild_level(world: &mut World) {
    state::reset(world, |section| section != Section::Match);
    world.resource_mut::<CurrentLevel>().count_visit();
    world.run_schedule(SpawnLevel);
}
