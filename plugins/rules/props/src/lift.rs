//! Lifts and moving platforms. They only move; `ochre_physics` lets them carry and crush.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Axis, Fx, Name, SimId, Speed, Ticks, V2};
use ochre_level::{Class, Extent, MapSymbol, Object, ObjectReader, Severity, Traits};
use ochre_physics::{Body, MAX_CARRIER_SPEED, Presence, Surface};
use ochre_scene::Thing;
use ochre_sim::{Draft, MatchContext};
use ochre_tiled::RawObject;
use serde::{Deserialize, Serialize};

use crate::{
    Switches,
    prop::{IN_FRONT, Props, SOLID, add_prop, add_prop_class},
};

/// How far along its [`LiftRoute`] a lift has come.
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
    pub fn advance(&mut self, route: &LiftRoute) -> V2 {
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

/// A `lift`, or a `platform`, which holds from above only.
#[derive(Clone, Debug, Hash)]
pub struct LiftClass {
    /// The way that it goes.
    pub route: LiftRoute,
    /// Whether it is a `platform`.
    pub one_way: bool,
}

/// The way that a lift goes, as a loop.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LiftRoute {
    /// Each corner's offset from where the lift begins, and how long it waits there. Never empty.
    pub stops: Vec<(V2, Ticks)>,
    /// How fast it goes between them.
    pub speed: Speed,
}

impl Class for LiftClass {
    const NAMES: &[&str] = &["lift", "platform"];

    fn read(object: &mut ObjectReader) -> Self {
        let route = LiftRoute::read(object);
        let RawObject {
            bounds: drawn,
            points,
            ..
        } = object.raw;
        let bounds = if drawn.size().x > 0 && drawn.size().y > 0 {
            *drawn
        } else {
            let size = V2::px(object.count("width", 4..=1024).unwrap_or(48).into(), 8);
            let top = points.first().copied().unwrap_or(drawn.min);
            Aabb::standing(top + V2::along(Axis::Y, size.y), size)
        };
        object.traits = Traits {
            extent: Extent::Exact(bounds),
            symbol: Some(MapSymbol::Machine),
            solid: true,
            switchable: true,
            ..object.traits
        };
        Self {
            route,
            one_way: &*object.class == "platform",
        }
    }
}

impl LiftRoute {
    fn read(object: &mut ObjectReader) -> Self {
        let fastest = (MAX_CARRIER_SPEED * 60).to_num();
        let speed = object.count("speed", 1..=fastest).unwrap_or(48).into();
        let wait = object.seconds("wait_seconds").unwrap_or(Ticks(45));
        let points = &object
            .reference("path")
            .map_or(object.raw, |(_, path)| path)
            .points;
        let [first, between @ .., last] = &points[..] else {
            object.complain(
                Severity::Warning,
                "it is not a polyline and has no `path` to one, so it stays still",
            );
            return Self {
                stops: vec![Default::default()],
                speed,
            };
        };
        let passing = between.iter().map(|point| (*point - *first, Ticks::ZERO));
        let mut stops: Vec<_> = [(V2::ZERO, wait)]
            .into_iter()
            .chain(passing.clone())
            .collect();
        if first != last {
            stops.push((*last - *first, wait));
            stops.extend(passing.rev());
        }
        Self { stops, speed }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Lift, _>(app, describe);
    add_prop_class(app, |lift: &LiftClass, _| {
        let one_way = Presence {
            surface: Surface::OneWay,
            ..IN_FRONT
        };
        (if lift.one_way { one_way } else { SOLID }, Lift::default())
    });
}

pub(crate) fn travel(
    context: MatchContext,
    switches: Res<Switches>,
    mut lifts: Query<(&SimId, &mut Lift, &mut Body)>,
) {
    for (&id, mut lift, mut body) in &mut lifts {
        let Some((object @ Object { bounds, .. }, LiftClass { route, .. })) = context.object_of(id)
        else {
            continue;
        };
        let running = switches.power(object).unwrap_or(true);
        let at = if running {
            bounds.foot() + lift.advance(route)
        } else {
            body.at
        };
        body.velocity = at - body.at;
        body.at = at;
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
