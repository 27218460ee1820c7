//! Teleporters, which send the player who uses them to another object.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Buttons, Fx, SimId, V2};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader, Traits};
use ochre_physics::{Body, Motor};
use ochre_scene::{Cue, LabelKind, Thing};
use ochre_sim::{Controls, Cues, Draft, MatchContext, Space};
use serde::{Deserialize, Serialize};

use crate::{
    Onlookers, Switches, cue, label,
    prop::{BEHIND, Props, add_prop, add_prop_class, on_or_off},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Teleporter;

/// A `teleporter`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct TeleporterClass {
    /// From its bottom centre to where a player arrives. None if it is only arrived at.
    pub offset: Option<V2>,
}

impl Class for TeleporterClass {
    const NAMES: &[&str] = &["teleporter"];
    const YIELDS: bool = true;

    fn read(object: &mut ObjectReader) -> Self {
        object.traits = Traits {
            extent: Extent::Fixed(V2::px(20, 32)),
            symbol: Some(MapSymbol::Machine),
            needs_room: true,
            switchable: true,
            ..object.traits
        };
        let here = object.raw.bounds.foot();
        Self {
            offset: object
                .reference("to")
                .map(|(_, to)| to.bounds.foot() - here),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Teleporter, _>(app, describe);
    add_prop_class(app, |_: &TeleporterClass, _| (BEHIND, Teleporter));
}

pub(crate) fn send(
    context: MatchContext,
    space: Res<Space>,
    (controls, switches): (Res<Controls>, Res<Switches>),
    mut cues: ResMut<Cues>,
    teleporters: Query<&SimId, With<Teleporter>>,
    mut players: Query<(&mut Body, &Motor)>,
) {
    let blocks = |other: SimId, user: SimId| context.rules().bodies_block && other != user;
    let mut arrived = Vec::new();
    let users = space
        .players()
        .filter(|(slot, _)| controls.pressed(*slot).contains(Buttons::USE));
    for (_, user) in users {
        let used = teleporters.iter().filter_map(|&id| {
            let (object, TeleporterClass { offset }) = context.object_of(id)?;
            let works = object.bounds.overlaps(user.bounds) && switches.enables(object);
            works.then_some((id, object.bounds.foot() + (*offset)?))
        });
        let (Some((id, to)), Ok((mut body, motor))) = (used.min(), players.get_mut(user.entity))
        else {
            continue;
        };
        let others = space
            .players()
            .filter(|(_, other)| blocks(other.id, user.id));
        let others: Vec<Aabb> = others
            .map(|(_, other)| other.bounds)
            .chain(arrived.iter().copied())
            .collect();
        let around = context.surroundings(&space, &others);
        let to = Aabb::point(to).clipped(around.terrain.bounds()).min;
        let moved = around.nearest_free(Body::new(to, body.size));
        if !motor.is_piloting() && around.is_free(moved.bounds()) {
            cues.push(Cue::new(cue::TELEPORT, id, body.centre()));
            cues.push(Cue::new(cue::TELEPORT, user.id, moved.centre()));
            arrived.extend(context.rules().bodies_block.then_some(moved.bounds()));
            *body = moved;
        }
    }
}

fn describe(
    context: MatchContext,
    switches: Res<Switches>,
    onlookers: Onlookers,
    teleporters: Props<Teleporter>,
    mut draft: ResMut<Draft>,
) {
    for (&id, body, presence, _) in &teleporters {
        let Some((object, TeleporterClass { offset })) = context.object_of(id) else {
            continue;
        };
        let works = offset.is_some() && switches.enables(object);
        draft.things.push(Thing {
            pose: on_or_off(works),
            ..Thing::new(id, object.class, body, presence)
        });
        let users = onlookers
            .near(&draft, object.bounds, Fx::ZERO)
            .filter(|_| works);
        draft
            .labels
            .extend(users.map(|slot| label(id, object.bounds, LabelKind::Usable(slot))));
    }
}
