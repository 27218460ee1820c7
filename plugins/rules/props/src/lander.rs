//! The lander and its pads. While it flies, the pilot's own body is the craft, so the movement
//! function, shots and hazards need to know nothing more.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Angle, Buttons, Fx, Name, SimId, Slot, Ticks, px};
use ochre_health::Health;
use ochre_level::{Class, Extent, MapSymbol, ObjectReader, Traits};
use ochre_physics::{Body, Motor, Stance};
use ochre_scene::{Cue, LabelKind, Thing};
use ochre_sim::{Controls, Cues, Draft, MatchContext};
use serde::{Deserialize, Serialize};

use crate::{
    LastCheckpoint, Onlookers, cue, label,
    prop::{BEHIND, IN_FRONT, Props, add_prop, add_prop_class},
};

/// A craft that a player can board.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Lander {
    /// Someone is aboard, so it is not drawn and cannot be boarded.
    pub flying: bool,
    /// Who flies it, or last did.
    pilot: Option<Slot>,
    fuel: Ticks,
}

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Pad;

type Pilots<'w, 's> = Query<
    'w,
    's,
    (
        &'static SimId,
        &'static mut Body,
        &'static mut Motor,
        &'static Health,
    ),
>;
type Landers<'w, 's> =
    Query<'w, 's, (&'static SimId, &'static mut Body, &'static mut Lander), Without<Motor>>;
type Pads<'w, 's> = Query<'w, 's, &'static SimId, With<Pad>>;

impl Lander {
    /// How far from a lander it can be boarded.
    pub const REACH: Fx = px(12);

    fn new(context: &MatchContext) -> Self {
        Self {
            flying: false,
            pilot: None,
            fuel: context.tuning().movement.lander.fuel,
        }
    }
}

/// A `lander`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct LanderClass;

impl Class for LanderClass {
    const NAMES: &[&str] = &["lander"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits = Traits {
            extent: Extent::Fixed(object.tuning.movement.lander.size.seen(object.gravity)),
            symbol: Some(MapSymbol::Machine),
            needs_room: true,
            weapon: Some(object.tuning.lander_gun),
            ..object.traits
        };
        Self
    }
}

/// A `pad`, on which a lander refuels.
#[derive(Clone, Copy, Debug, Hash)]
pub struct PadClass;

impl Class for PadClass {
    const NAMES: &[&str] = &["pad"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Drawn(Extent::USUAL);
        object.traits.symbol = Some(MapSymbol::Machine);
        Self
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Lander, _>(app, describe_landers);
    add_prop::<Pad, _>(app, describe_pads);
    add_prop_class(app, |_: &LanderClass, context| {
        (BEHIND, Lander::new(context))
    });
    add_prop_class(app, |_: &PadClass, _| (IN_FRONT, Pad));
}

/// A lander whose pilot has died or left goes back to where the team can get at it: its own place,
/// or a pad if that is nearer to their checkpoint.
pub(crate) fn recall(
    context: MatchContext,
    checkpoint: Res<LastCheckpoint>,
    pads: Pads,
    mut pilots: Pilots,
    mut landers: Landers,
) {
    for (&id, mut body, mut lander) in &mut landers {
        let (Some(pilot), Some(home)) = (lander.pilot, context.object(id)) else {
            continue;
        };
        let is_with_it = |motor: &Motor, health: &Health| {
            health.is_alive() && (motor.is_piloting() || !lander.flying)
        };
        if pilots
            .iter()
            .any(|(id, _, motor, health)| id.slot() == Some(pilot) && is_with_it(motor, health))
        {
            continue;
        }
        let team = checkpoint.place(&context).unwrap_or(home.bounds.foot());
        let places = pads
            .iter()
            .filter_map(|pad| context.object(*pad))
            .chain([home])
            .map(|place| place.bounds.foot());
        let place = places
            .min_by_key(|place| ((*place - team).length_squared(), *place))
            .unwrap_or(team);
        *body = context.unstuck(Body::new(place, body.size), &[]);
        *lander = Lander::new(&context);
    }
    for (_, mut body, mut motor, health) in &mut pilots {
        if motor.is_piloting() && !health.is_alive() {
            step_out(&mut body, &mut motor, &context);
        }
    }
}

pub(crate) fn board_and_alight(
    context: MatchContext,
    controls: Res<Controls>,
    mut cues: ResMut<Cues>,
    mut pilots: Pilots,
    mut landers: Landers,
) {
    for (&id, mut body, mut motor, health) in pilots.iter_mut().sort::<&SimId>() {
        let Some(slot) = id
            .slot()
            .filter(|slot| health.is_alive() && controls.pressed(*slot).contains(Buttons::USE))
        else {
            continue;
        };
        let wanted = |craft: &Body, lander: &Lander| match motor.is_piloting() {
            true => motor.grounded && lander.flying && lander.pilot == Some(slot),
            false => {
                !lander.flying
                    && craft
                        .bounds()
                        .gap_to(body.bounds())
                        .is_within(Lander::REACH)
            }
        };
        let found = landers
            .iter_mut()
            .filter(|(_, craft, lander)| wanted(craft, lander))
            .min_by_key(|(id, ..)| **id);
        let Some((_, mut craft, mut lander)) = found else {
            continue;
        };
        if lander.flying {
            craft.at = body.at;
            lander.fuel = motor.lander_fuel;
            step_out(&mut body, &mut motor, &context);
        } else {
            *body = context.unstuck(*craft, &[]);
            motor.stance = Stance::Piloting(Angle::UP);
            motor.lander_fuel = lander.fuel;
        }
        lander.flying = !lander.flying;
        lander.pilot = Some(slot);
        cues.push(Cue::new(
            if lander.flying {
                cue::BOARD
            } else {
                cue::ALIGHT
            },
            id,
            body.at,
        ));
    }
}

fn step_out(body: &mut Body, motor: &mut Motor, context: &MatchContext) {
    motor.stance = Stance::Upright;
    motor.thrusting = false;
    *body = context.unstuck(
        Body::new(
            body.at,
            context.tuning().movement.size.seen(context.gravity()),
        ),
        &[],
    );
}

pub(crate) fn refuel(context: MatchContext, pads: Pads, mut pilots: Pilots) {
    let tuning = &context.tuning().movement.lander;
    for (_, body, mut motor, _) in &mut pilots {
        let on_pad = || {
            pads.iter()
                .filter_map(|pad| context.object(*pad))
                .any(|pad| pad.bounds.overlaps(body.bounds().grown(px(1))))
        };
        if motor.is_piloting() && motor.grounded && on_pad() {
            motor.lander_fuel = Ticks(
                motor
                    .lander_fuel
                    .0
                    .saturating_add(tuning.pad_refuel_rate.into()),
            )
            .min(tuning.fuel);
        }
    }
}

fn describe_landers(onlookers: Onlookers, landers: Props<Lander>, mut draft: ResMut<Draft>) {
    for (&id, body, presence, _) in landers.iter().filter(|(.., lander)| !lander.flying) {
        draft.things.push(Thing {
            nose: Some(Angle::UP),
            ..Thing::new(id, Name::known("lander"), body, presence)
        });
        let near = onlookers.near(&draft, body.bounds(), Lander::REACH);
        draft
            .labels
            .extend(near.map(|slot| label(id, body.bounds(), LabelKind::Usable(slot))));
    }
}

fn describe_pads(pads: Props<Pad>, mut draft: ResMut<Draft>) {
    draft.things.extend(
        pads.iter()
            .map(|(&id, body, presence, _)| Thing::new(id, Name::known("pad"), body, presence)),
    );
}
