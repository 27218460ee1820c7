//! Conveyors, ice, water and wind. Each is only a surface, which `ochre_physics` acts on.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Direction, DrawLayer, Name, SimId, V2};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader, Severity};
use ochre_physics::{Current, Presence, Surface};
use ochre_scene::{Share, Thing, Tint};
use ochre_sim::{Draft, MatchContext};
use serde::{Deserialize, Serialize};

use crate::{
    Switches,
    prop::{IN_FRONT, Props, add_prop, add_prop_class, on_or_off},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Ground;

/// A `conveyor`, `ice`, `water` or `wind`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct GroundClass {
    /// What it is while it runs.
    pub surface: Surface,
    layer: DrawLayer,
}

impl GroundClass {
    /// What it is while it is on, or off. A belt that is off stands still, a wind drops, and water drains.
    pub fn surface_while(&self, is_on: bool) -> Surface {
        match is_on {
            true => self.surface,
            false if self.surface.is_solid() => Surface::Solid,
            false => Surface::Passable,
        }
    }
}

impl Class for GroundClass {
    const NAMES: &[&str] = &["conveyor", "ice", "water", "wind"];
    const YIELDS: bool = true;

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Drawn(V2::px(48, 16));
        object.traits.symbol = Some(MapSymbol::Machine);
        object.traits.solid = true;
        let (class, gravity) = (object.class, object.gravity);
        object.traits.switchable = &*class != "ice";
        let mut current = |speed| Current {
            direction: object.word("direction").unwrap_or_default(),
            speed: object.count("speed", 1..=255).unwrap_or(speed) as u8,
        };
        // From above, a belt and ice are floors to walk over.
        let surface = match (&*class, gravity) {
            ("conveyor", true) => Surface::Belt(current(60)),
            ("conveyor", false) => Surface::Wind(current(60)),
            ("ice", true) => Surface::Ice,
            ("ice", false) => Surface::Slick,
            ("water", _) => Surface::Water,
            _ => Surface::Wind(current(90)),
        };
        if let Surface::Belt(Current {
            direction: Direction::Up | Direction::Down,
            ..
        }) = surface
        {
            object.complain(
                Severity::Fatal,
                "seen from the side, its `direction` must be left or right",
            );
        }
        let layer = match &*class {
            "water" if gravity => DrawLayer::Shots,
            _ => DrawLayer::Foreground,
        };
        Self { surface, layer }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Ground, _>(app, describe);
    add_prop_class(app, |&GroundClass { surface, layer }, _| {
        let blocks_sight = surface.is_solid();
        (
            Presence {
                surface,
                layer,
                blocks_sight,
                ..IN_FRONT
            },
            Ground,
        )
    });
}

pub(crate) fn run(
    context: MatchContext,
    switches: Res<Switches>,
    mut grounds: Query<(&SimId, &mut Presence), With<Ground>>,
) {
    for (&id, mut presence) in &mut grounds {
        if let Some((object, ground)) = context.object_of::<GroundClass>(id) {
            presence.surface = ground.surface_while(switches.enables(object));
        }
    }
}

fn describe(context: MatchContext, grounds: Props<Ground>, mut draft: ResMut<Draft>) {
    for (&id, body, presence, _) in &grounds {
        let Some((object, &GroundClass { surface, .. })) = context.object_of(id) else {
            continue;
        };
        let is_running = presence.surface == surface;
        let mut thing = Thing {
            pose: on_or_off(is_running),
            // Its clear pixels are paint, which is to be left as it is.
            tint: Some(Tint::Named(Name::known("ffffff"))),
            ..Thing::new(id, object.class, body, presence)
        };
        if let Surface::Belt(current) | Surface::Wind(current) = surface {
            thing.aim = current.direction.angle();
            thing.amount = Share(if is_running { current.speed } else { 0 });
        }
        draft.things.push(thing);
    }
}
