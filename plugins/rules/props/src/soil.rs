//! Soft ground, which explosions dig away a tile at a time.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, CueKind, Name, Segment};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader, Traits};
use ochre_physics::{Occupant, Presence, Surface};
use ochre_scene::{Cue, Thing};
use ochre_shooting::Explosions;
use ochre_sim::{Cues, Draft, MatchContext, Space};
use serde::{Deserialize, Serialize};

use crate::prop::{Props, SOLID, add_prop, add_prop_class};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Soil;

/// One tile of `soil`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct SoilClass {
    look: Name,
}

impl Class for SoilClass {
    const NAMES: &[&str] = &["soil"];
    const YIELDS: bool = true;

    fn read(object: &mut ObjectReader) -> Self {
        let look = object.read("look", str::parse).unwrap_or(object.class);
        object.traits = Traits {
            extent: Extent::Shaped(Extent::USUAL),
            look: Some(look),
            symbol: Some(MapSymbol::Machine),
            in_pieces: true,
            ..object.traits
        };
        Self { look }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Soil, _>(app, describe);
    add_prop_class(app, |_: &SoilClass, _| {
        (
            Presence {
                surface: Surface::Soft,
                ..SOLID
            },
            Soil,
        )
    });
}

/// A blast digs to half of its radius. Walls give shelter, and soil does not.
pub(crate) fn dig(
    mut commands: Commands,
    context: MatchContext,
    space: Res<Space>,
    explosions: Res<Explosions>,
    mut cues: ResMut<Cues>,
) {
    let mut dug: Vec<&Occupant> = Vec::new();
    for blast in explosions.0.iter().filter(|blast| !blast.splash.pulls) {
        let near = space
            .props
            .near(Aabb::point(blast.at), blast.splash.radius.0 / 2);
        dug.extend(near.filter(|prop| {
            let line = Segment::new(blast.at, prop.bounds.centre());
            prop.presence.surface == Surface::Soft
                && context.level().map.terrain.first_wall(line).is_none()
        }));
    }
    dug.sort_by_key(|prop| prop.id);
    dug.dedup_by_key(|prop| prop.id);
    for prop in dug {
        cues.push(Cue::new(CueKind::DIED, prop.id, prop.bounds.foot()).about(Name::known("soil")));
        commands.entity(prop.entity).despawn();
    }
}

fn describe(context: MatchContext, soil: Props<Soil>, mut draft: ResMut<Draft>) {
    draft
        .things
        .extend(soil.iter().filter_map(|(&id, body, presence, _)| {
            let SoilClass { look } = context.class(id)?;
            Some(Thing::new(id, *look, body, presence))
        }));
}
