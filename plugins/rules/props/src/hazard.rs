//! Hazards, which hurt players now and then, and pits, which kill anyone.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Name, SimId};
use ochre_health::{Cause, Hit, HitKind, Hits};
use ochre_level::{Class, Extent, MapSymbol, Object, ObjectReader, Traits};
use ochre_physics::Occupant;
use ochre_scene::Thing;
use ochre_sim::{Draft, MatchContext, Space};
use serde::{Deserialize, Serialize};

use crate::{
    Switches,
    prop::{IN_FRONT, Props, add_prop, add_prop_class, on_or_off},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Hazard;

/// A `hazard`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct HazardClass {
    /// What each touch does.
    pub damage: u16,
    look: Name,
}

impl Class for HazardClass {
    const NAMES: &[&str] = &["hazard"];

    fn read(object: &mut ObjectReader) -> Self {
        let damage = object.count("damage", 0..=u16::MAX).unwrap_or(10);
        let look = object
            .read("look", str::parse)
            .unwrap_or(Name::known("spikes"));
        object.traits = Traits {
            extent: Extent::Shaped(Extent::USUAL),
            look: Some(look),
            symbol: Some(MapSymbol::Danger),
            switchable: true,
            ..object.traits
        };
        Self { damage, look }
    }
}

/// A `pit`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct PitClass;

impl Class for PitClass {
    const NAMES: &[&str] = &["pit"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Shaped(Extent::USUAL);
        object.traits.look = None;
        object.traits.symbol = Some(MapSymbol::Danger);
        Self
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Hazard, _>(app, describe);
    add_prop_class(app, |_: &HazardClass, _| (IN_FRONT, Hazard));
    add_prop_class(app, |_: &PitClass, _| (IN_FRONT, Hazard));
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
        match object.get() {
            Some(&HazardClass { damage, look }) if is_live(object, &switches) => {
                hits.0.extend(
                    space
                        .players()
                        .filter(|(_, player)| object.overlaps(player.bounds))
                        .map(|(_, player)| hit(player, look, HitKind::Hazard, damage)),
                );
            }
            None => {
                let near = space.actors.overlapping(object.bounds);
                let fallen = near.filter(|actor| object.overlaps(actor.bounds));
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
        if let Some((object, HazardClass { look, .. })) = context.object_of(id) {
            draft.things.push(Thing {
                pose: on_or_off(is_live(object, &switches)),
                ..Thing::new(id, *look, body, presence)
            });
        }
    }
}
