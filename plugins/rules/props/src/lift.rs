//! Lifts and moving platforms. They only move; `ochre_physics` lets them carry and crush.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Fx, Name, SimId, Ticks, V2};
use ochre_level::{Class, Object, Route};
use ochre_physics::{Body, Presence, Surface};
use ochre_scene::Thing;
use ochre_sim::{Draft, MatchContext};
use serde::{Deserialize, Serialize};

use crate::{
    Switches,
    prop::{IN_FRONT, Props, SOLID, add_prop},
};

#[derive(Component, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Lift {
    /// The stop that it is at, or last left.
    stop: u32,
    waited: Ticks,
    #[serde(deserialize_with = "ochre_core::bounded::length")]
    travelled: Fx,
}

impl Lift {
    /// Goes on by one tick, and returns its offset from where it began.
    pub fn advance(&mut self, route: &Route) -> V2 {
        let stop = |index: u32| route.stops[index as usize % route.stops.len()];
        let ((from, wait), (to, _)) = (stop(self.stop), stop(self.stop.wrapping_add(1)));
        if self.waited < wait {
            self.waited.count_up();
            return from;
        }
        self.travelled += route.speed.0;
        if (to - from).is_within(self.travelled) {
            *self = Self {
                stop: self.stop.wrapping_add(1),
                ..Self::default()
            };
            return to;
        }
        from + (to - from).with_length(self.travelled)
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Lift, _, _>(app, make, describe);
}

fn make(object: &Object, _: &MatchContext) -> Option<(Presence, Lift)> {
    let Class::Lift { one_way, .. } = object.class else {
        return None;
    };
    Some((
        if one_way {
            Presence {
                surface: Surface::OneWay,
                ..IN_FRONT
            }
        } else {
            SOLID
        },
        Lift::default(),
    ))
}

pub(crate) fn travel(
    context: MatchContext,
    switches: Res<Switches>,
    mut lifts: Query<(&SimId, &mut Lift, &mut Body)>,
) {
    for (&id, mut lift, mut body) in &mut lifts {
        let Some(
            object @ Object {
                class: Class::Lift { route, .. },
                bounds,
                ..
            },
        ) = context.object(id)
        else {
            continue;
        };
        let running = switches.power(object).unwrap_or(true);
        let at = if running {
            bounds.foot() + lift.advance(route)
        } else {
            body.at
        };
        (body.velocity, body.at) = (at - body.at, at);
    }
}

fn describe(lifts: Props<Lift>, mut draft: ResMut<Draft>) {
    draft
        .things
        .extend(lifts.iter().map(|(&id, body, presence, _)| {
            let look = if presence.surface == Surface::OneWay {
                "platform"
            } else {
                "lift"
            };
            Thing::new(id, Name::known(look), body, presence)
        }));
}
