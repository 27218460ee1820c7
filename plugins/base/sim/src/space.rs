//! The spatial index that collisions, shots and sight share. It is derived, never snapshotted.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Axis, SimId, Slot, V2, px};
use ochre_level::Content;
use ochre_physics::{Body, Grid, Occupant, Presence, Surface};

use crate::{CurrentLevel, GgrsSchedule, RollbackApp, Section, TickSet};

/// Each half is rebuilt once a tick, after what it holds has moved. Until then it is stale, and
/// after a rollback wrong, so read it only in later sets.
#[derive(Resource, Clone, Debug, Default)]
pub struct Space {
    /// What takes no side but stops bodies or sight.
    pub props: Grid,
    /// Living players and enemies.
    pub actors: Grid,
}

impl Space {
    /// The living players, in the order of their slots.
    #[inline]
    pub fn players(&self) -> impl Iterator<Item = (Slot, &Occupant)> + Clone {
        self.actors
            .all()
            .iter()
            .map_while(|actor| Some((actor.id.slot()?, actor)))
    }

    /// A player, if they are present and alive.
    #[inline]
    pub fn player(&self, slot: Slot) -> Option<&Occupant> {
        let all = self.actors.all();
        // Players come first, so with nobody missing each is at their own slot.
        let before = all.iter().take(slot.index() + 1);
        before.rev().find(|actor| actor.id == slot.into())
    }

    /// The living players who overlap `area`.
    #[inline]
    pub fn players_in(&self, area: Aabb) -> impl Iterator<Item = (Slot, &Occupant)> + Clone {
        self.players()
            .filter(move |(_, player)| player.bounds.overlaps(area))
    }
}

type Bodies<'w, 's> = Query<'w, 's, (Entity, &'static SimId, &'static Body, &'static Presence)>;

pub(crate) fn plugin(app: &mut App) {
    app.scratch_resource::<Space>()
        .rollback_component::<Body>(Section::Bodies)
        .rollback_component::<Presence>(Section::Bodies)
        .add_systems(
            GgrsSchedule,
            (
                index_props.in_set(TickSet::IndexProps),
                index_actors.in_set(TickSet::IndexActors),
            ),
        );
}

/// Brings the whole index up to date, for use outside the usual order.
pub fn reindex(mut space: ResMut<Space>, bodies: Bodies) {
    space.props.rebuild(occupants(&bodies, is_prop));
    space.actors.rebuild(occupants(&bodies, is_actor));
}

/// A body is as large as its object, or as a tuning file can make it. A larger one in a snapshot
/// would take the index seconds to enter.
pub fn sizes_are_possible(world: &mut World, content: &Content) -> bool {
    let level = content.level(world.resource::<CurrentLevel>().id);
    world
        .query::<(&SimId, &Body)>()
        .iter(world)
        .all(|(id, body)| {
            let object = id.object().and_then(|id| level.object(id));
            let drawn = object.map_or(V2::ZERO, |object| object.bounds.size());
            Axis::BOTH
                .into_iter()
                .all(|axis| body.size[axis] <= drawn[axis].max(px(u8::MAX.into())))
        })
}

fn index_props(mut space: ResMut<Space>, bodies: Bodies) {
    space.props.rebuild(occupants(&bodies, is_prop));
}

fn index_actors(mut space: ResMut<Space>, bodies: Bodies) {
    space.actors.rebuild(occupants(&bodies, is_actor));
}

fn is_prop(presence: &Presence) -> bool {
    !is_actor(presence) && (presence.surface != Surface::Passable || presence.blocks_sight)
}

fn is_actor(presence: &Presence) -> bool {
    presence.side.is_some()
}

fn occupants(
    bodies: &Bodies,
    wanted: impl Fn(&Presence) -> bool,
) -> impl Iterator<Item = Occupant> {
    let bodies = bodies.iter().filter(move |(.., presence)| wanted(presence));
    bodies.map(|(entity, id, body, presence)| Occupant::new(*id, entity, body, *presence))
}
