//! Doors, which slide behind the map when they are used or switched.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Axis, Buttons, DrawLayer, Fx, Name, SimId, Ticks, V2};
use ochre_level::{Class, Extent, MapSymbol, Object, ObjectReader, Traits};
use ochre_physics::{Body, Presence};
use ochre_scene::{Cue, LabelKind, Pose, Share, Thing, Tint};
use ochre_sim::{Controls, Cues, Draft, MatchContext, RegisterApp, Space, SpawnLevel, SpawnSet};
use serde::{Deserialize, Serialize};

use crate::{
    Loot, Onlookers, Switches, cue, label,
    prop::{BEHIND, Props, SOLID, add_prop},
};

const SHUT: Presence = Presence {
    layer: DrawLayer::Background,
    ..SOLID
};

/// What changes of a door in play. Its settings are its [`DoorClass`].
#[derive(Component, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Door {
    /// Open, or on its way there.
    pub opening: bool,
    /// How long it has slid for.
    slid: Ticks,
    since_use: Ticks,
}

impl Door {
    /// How far from a door's nearest edge it can be used: two tiles.
    pub fn reach(context: &MatchContext) -> Fx {
        context.level().map.terrain.tile_size().x * 2
    }
}

/// A `door`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct DoorClass {
    /// The colour of the key that it needs.
    pub key: Option<Name>,
    closes_after: Option<Ticks>,
}

impl Class for DoorClass {
    const NAMES: &[&str] = &["door"];

    fn read(object: &mut ObjectReader) -> Self {
        let key = object.read("key", str::parse);
        object.traits = Traits {
            extent: Extent::Drawn(V2::px(16, 32)),
            symbol: Some(MapSymbol::Lock),
            solid: true,
            switchable: true,
            needs_key: key,
            ..object.traits
        };
        Self {
            key,
            closes_after: object.period("close_seconds"),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Door, _>(app, describe);
    app.add_class::<DoorClass>()
        .add_systems(SpawnLevel, spawn.in_set(SpawnSet::Props));
}

/// A door that its sources close begins open.
fn spawn(mut commands: Commands, context: MatchContext) {
    for (id, object, _) in context.objects_of::<DoorClass>() {
        let opening = object.inverted && !object.switched_by.is_empty();
        let slid = if opening {
            context.tuning().world.door_slide
        } else {
            Ticks::ZERO
        };
        let door = Door {
            opening,
            slid,
            ..Door::default()
        };
        let presence = if opening {
            BEHIND
        } else {
            context.presence(id, SHUT)
        };
        commands.spawn((id, Body::filling(object.bounds), presence, door));
    }
}

pub(crate) fn operate(
    context: MatchContext,
    space: Res<Space>,
    controls: Res<Controls>,
    switches: Res<Switches>,
    loot: Res<Loot>,
    mut cues: ResMut<Cues>,
    mut doors: Query<(&SimId, &mut Door, &mut Body, &mut Presence)>,
) {
    let slide = context.tuning().world.door_slide.max(Ticks(1));
    for (&id, mut door, mut body, mut presence) in &mut doors {
        let Some((object @ Object { bounds, .. }, DoorClass { key, closes_after })) =
            context.object_of(id)
        else {
            continue;
        };
        let near = space.players().filter(|(_, player)| {
            player
                .bounds
                .gap_to(*bounds)
                .is_within(Door::reach(&context))
        });
        let mut users = near
            .filter(|(slot, _)| controls.command(*slot).holds(Buttons::USE))
            .peekable();
        let by_hand = opens_by_hand(object, *key, &loot);
        door.since_use.count_up();
        let wanted = if by_hand && users.peek().is_some() {
            door.since_use = Ticks::ZERO;
            true
        } else {
            switches
                .power(object)
                .unwrap_or(door.opening && closes_after.is_none_or(|delay| door.since_use < delay))
        };
        let held_by_body =
            !door.slid.is_zero() && space.actors.overlapping(*bounds).next().is_some();
        let opening = wanted || held_by_body;

        if opening != door.opening {
            cues.push(Cue::new(
                if opening {
                    cue::DOOR_OPEN
                } else {
                    cue::DOOR_CLOSE
                },
                id,
                bounds.centre(),
            ));
        } else if !opening && users.any(|(slot, _)| controls.pressed(slot).contains(Buttons::USE)) {
            cues.push(Cue::new(cue::DOOR_LOCKED, id, bounds.centre()));
        }
        door.opening = opening;
        door.slid = Ticks(
            door.slid
                .0
                .saturating_add_signed(if opening { 1 } else { -1 }),
        )
        .min(slide);
        *body = Body::filling(still_shut(*bounds, door.slid, slide));
        *presence = context.presence(id, SHUT);
        if door.slid == slide {
            *presence = Presence {
                layer: presence.layer,
                ..BEHIND
            };
        }
    }
}

/// Whether using a door opens it: it has no switch, and the team has any key that it needs.
pub fn opens_by_hand(object: &Object, key: Option<Name>, loot: &Loot) -> bool {
    object.switched_by.is_empty() && key.is_none_or(|key| loot.keys.contains(&key))
}

/// A tall door slides up, and a wide one to the left.
fn still_shut(mut bounds: Aabb, slid: Ticks, slide: Ticks) -> Aabb {
    let size = bounds.size();
    let axis = if size.y >= size.x { Axis::Y } else { Axis::X };
    bounds.max[axis] -= size.scaled(slid.0.into(), slide.0.into())[axis];
    bounds
}

fn describe(
    context: MatchContext,
    loot: Res<Loot>,
    onlookers: Onlookers,
    doors: Props<Door>,
    mut draft: ResMut<Draft>,
) {
    for (&id, _, presence, door) in &doors {
        let Some((object @ Object { bounds, .. }, DoorClass { key, .. })) = context.object_of(id)
        else {
            continue;
        };
        let by_hand = opens_by_hand(object, *key, &loot);
        draft.things.push(Thing {
            pose: if door.opening {
                Pose::Open
            } else if by_hand {
                Pose::Idle
            } else {
                Pose::Locked
            },
            tint: key.map(Tint::Named),
            amount: Share::of(door.slid.0, context.tuning().world.door_slide.0),
            ..Thing::new(id, Name::known("door"), &Body::filling(*bounds), presence)
        });
        if door.opening {
            continue;
        }
        for slot in onlookers.near(&draft, *bounds, Door::reach(&context)) {
            let hint = if by_hand {
                Some(LabelKind::Usable(slot))
            } else {
                key.map(LabelKind::NeedsKey)
            };
            draft
                .labels
                .extend(hint.map(|hint| label(id, *bounds, hint)));
        }
    }
}
