//! Hazards, which hurt players now and then, and pits, which kill anyone.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Name, SimId};
use ochre_health::{Cause, Hit, HitKind, Hits};
use ochre_level::{Class, Object};
use ochre_physics::Occupant;
use ochre_scene::Thing;
use ochre_sim::{Draft, MatchContext, Space};
use serde::{Deserialize, Serialize};

use crate::{
    Switches,
    prop::{IN_FRONT, Props, add_prop, on_or_off},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Hazard;

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Hazard, _, _>(
        app,
        |object, _| {
            matches!(object.class, Class::Hazard { .. } | Class::Pit).then_some((IN_FRONT, Hazard))
        },
        describe,
    );
}

fn is_live(object: &Object, switches: &Switches) -> bool {
    switches.power(object) != Some(true)
}

pub(crate) fn harm(
    context: MatchContext,
    space: Res<Space>,
    switches: Res<Switches>,
    hazards: Query<&SimId, With<Hazard>>,
    mut hits: ResMut<Hits>,
) {
    for object in hazards.iter().filter_map(|id| context.object(*id)) {
        let hit = |actor: &Occupant, by, kind, damage| {
            Hit::new((actor.id, actor.entity), Cause::world(by), kind, damage)
        };
        match object.class {
            Class::Hazard { damage, look } if is_live(object, &switches) => {
                hits.0.extend(
                    space
                        .players_in(object.bounds)
                        .map(|(_, player)| hit(player, look, HitKind::Hazard, damage)),
                );
            }
            Class::Pit => {
                let fallen = space.actors.overlapping(object.bounds);
                hits.0
                    .extend(fallen.map(|actor| hit(actor, Name::known("pit"), HitKind::Fatal, 0)));
            }
            _ => {}
        }
    }
}

fn describe(
    context: MatchContext,
    switches: Res<Switches>,
    hazards: Props<Hazard>,
    mut draft: ResMut<Draft>,
) {
    for (&id, body, presence, _) in &hazards {
        if let Some(
            object @ Object {
                class: Class::Hazard { look, .. },
                ..
            },
        ) = context.object(id)
        {
            draft.things.push(Thing {
                pose: on_or_off(is_live(object, &switches)),
                ..Thing::new(id, *look, body, presence)
            });
        }
    }
}
