//! The level being played, and how the world is built from it.

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel, system::SystemParam};
use ochre_core::{Aabb, LevelId, SimId};
use ochre_level::{Class, Content, Level, Object};
use ochre_physics::{Body, Presence, Surroundings};
use ochre_tuning::Tuning;
use serde::{Deserialize, Serialize};

use crate::{
    MatchSettings, RollbackApp, Scores, Section, Space, reindex, state, tick::add_ordered_schedule,
};

/// Levels are not in the snapshot. The state only names one.
#[derive(Resource, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct CurrentLevel {
    pub id: LevelId,
    pub came_from: Option<LevelId>,
    /// Counts the times that the world has been replaced.
    pub visit: u32,
}

impl CurrentLevel {
    pub fn count_visit(&mut self) {
        self.visit = self.visit.wrapping_add(1);
    }
}

/// Hands out the ids of what is spawned in play. Ask in an order that every peer agrees on.
#[derive(Resource, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Ids(u32);

impl Ids {
    pub fn issue(&mut self) -> SimId {
        let id = SimId(SimId::FIRST_SPAWNED.0 + self.0 % (u32::MAX - SimId::FIRST_SPAWNED.0));
        self.0 = self.0.wrapping_add(1);
        id
    }
}

/// Runs on an empty world. Each plugin spawns the classes of object that it owns.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpawnLevel;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpawnSet {
    Props,
    Enemies,
    Exits,
    Players,
}

/// The parts of a match that never change: tuning, settings, and the level being played.
#[derive(SystemParam)]
pub struct MatchContext<'w> {
    pub content: Res<'w, Content>,
    pub settings: Res<'w, MatchSettings>,
    pub current: Res<'w, CurrentLevel>,
}

impl MatchContext<'_> {
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        self.content.tuning()
    }

    #[inline]
    pub fn level(&self) -> &Level {
        self.content.level(self.current.id)
    }

    #[inline]
    pub fn gravity(&self) -> bool {
        self.level().map.gravity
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

    #[inline]
    pub fn class(&self, id: SimId) -> Option<&Class> {
        self.object(id).map(|object| &object.class)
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
