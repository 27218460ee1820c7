//! Floors that give way a tile at a time, soon after a player steps on them.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Axis, CueKind, Name, SimId, Ticks};
use ochre_health::{Cause, Hit, HitKind, Hits};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader};
use ochre_physics::{Body, Presence, Surface};
use ochre_scene::{Cue, Pose, Thing};
use ochre_sim::{Cues, Draft, MatchContext, Space};
use serde::{Deserialize, Serialize};

use crate::{
    cue,
    prop::{IN_FRONT, Props, add_prop, add_prop_class},
};

const LOOK: Name = Name::known("crumble");

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) enum Crumble {
    Whole,
    /// For this much longer.
    Cracked(Ticks),
    /// For this much longer, or for good.
    Fallen(Option<Ticks>),
}

/// One tile of a `crumble`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct CrumbleClass {
    holds_for: Ticks,
    returns_after: Option<Ticks>,
}

impl Class for CrumbleClass {
    const NAMES: &[&str] = &["crumble"];
    const YIELDS: bool = true;

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Drawn(Extent::USUAL);
        object.traits.symbol = Some(MapSymbol::Machine);
        object.traits.in_pieces = true;
        let returns_after = object
            .seconds("return_seconds")
            .unwrap_or(Ticks::seconds(3));
        Self {
            holds_for: object.seconds("seconds").unwrap_or(Ticks(30)),
            returns_after: (!returns_after.is_zero()).then_some(returns_after),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Crumble, _>(app, describe);
    add_prop_class(app, |_: &CrumbleClass, _| {
        (
            Presence {
                surface: Surface::OneWay,
                ..IN_FRONT
            },
            Crumble::Whole,
        )
    });
}

pub(crate) fn give_way(
    context: MatchContext,
    space: Res<Space>,
    mut cues: ResMut<Cues>,
    mut hits: ResMut<Hits>,
    mut tiles: Query<(&SimId, &Body, &mut Presence, &mut Crumble)>,
) {
    for (&id, body, mut presence, mut crumble) in &mut tiles {
        let Some(class) = context.class::<CrumbleClass>(id) else {
            continue;
        };
        let tile = body.bounds();
        let is_on = |actor: Aabb| match context.gravity() {
            true => actor.max.y == tile.min.y && actor.overlaps_along(Axis::X, tile),
            false => tile.overlaps(Aabb::point(actor.centre()).grown(ochre_core::Fx::DELTA)),
        };
        let mut announce = |kind| cues.push(Cue::new(kind, id, body.at).about(LOOK));
        match &mut *crumble {
            Crumble::Whole if space.players().any(|(_, player)| is_on(player.bounds)) => {
                announce(cue::CRACK);
                *crumble = Crumble::Cracked(class.holds_for);
            }
            Crumble::Cracked(left) => {
                if left.count_down() {
                    announce(CueKind::DIED);
                    (*crumble, presence.surface) =
                        (Crumble::Fallen(class.returns_after), Surface::Passable);
                }
            }
            Crumble::Fallen(left) => {
                if left.as_mut().is_some_and(Ticks::count_down) {
                    (*crumble, presence.surface) = (Crumble::Whole, Surface::OneWay);
                } else if !context.gravity() {
                    // From above, what is left is a pit.
                    let fallen = space
                        .actors
                        .overlapping(tile)
                        .filter(|actor| is_on(actor.bounds));
                    let cause = Cause::world(Name::known("pit"));
                    hits.0.extend(
                        fallen.map(|actor| {
                            Hit::new((actor.id, actor.entity), cause, HitKind::Fatal, 0)
                        }),
                    );
                }
            }
            Crumble::Whole => {}
        }
    }
}

fn describe(tiles: Props<Crumble>, mut draft: ResMut<Draft>) {
    draft
        .things
        .extend(tiles.iter().map(|(&id, body, presence, crumble)| Thing {
            pose: match crumble {
                Crumble::Whole => Pose::Idle,
                Crumble::Cracked(_) => Pose::On,
                Crumble::Fallen(_) => Pose::Off,
            },
            ..Thing::new(id, LOOK, body, presence)
        }));
}
