//! Keeping to a route: on to the next leg, arriving, or finding that it has gone wrong.

use ochre_core::{Aabb, Fx, Ticks, px};
use ochre_nav::{FULL_TANK, Fuel, Visit};

use super::{Journey, nav_context};
use crate::{
    atlas::{Atlas, AtlasNode, Craft},
    bots::Blackboard,
    brain::Turn,
    fight::Senses,
    plan::{BotRole, Purpose},
    sim_body::SimBody,
    steer::{LOST, Leg},
};

/// How long it stays to shoot at an enemy that it does not hurt.
const HUNT_PATIENCE: Ticks = Ticks(300);
/// How long it stays at an exit or a switch, for its keys to have their effect.
const LINGER: Ticks = Ticks(30);
/// In a fight it sets out with what fuel it has, rather than sit still for longer.
const FIGHTER_REFUEL_WAIT: Ticks = Ticks(120);
/// With less, a craft on the ground is stranded.
const DRY_TANK: Fuel = 20;
/// What a jetpack sets out with, beyond one and a half times what its leg burns.
const SPARE_FUEL: Fuel = 200;
/// A shorter stall is not worth looking into.
const MIN_STALL: Ticks = Ticks(60);
/// The nodes that a stall is blamed on, counting the one that it is at.
const STALL_NODES: usize = 3;
/// After more setbacks in a row, it gives the goal up.
const MAX_SETBACKS: u32 = 2;
/// How near a lift must come to a node to be worth waiting for.
const LIFT_MARGIN: Fx = px(24);
/// The ticks without progress that a bot puts up with: one with no exit to go to, one that is held
/// up by foes, and any other.
const FIGHTER_PATIENCE: u32 = 90;
const COMBAT_PATIENCE: u32 = 480;
const TRAVEL_PATIENCE: u32 = 150;

impl Journey {
    pub(super) fn follow(
        &mut self,
        turn: &Turn,
        role: BotRole,
        sim: &SimBody,
        senses: &Senses,
        blackboard: &mut Blackboard,
    ) {
        let (now, physics) = (turn.rules.now.0, turn.rules.physics());
        let nav = nav_context(turn, &blackboard.atlas, &blackboard.props, &self.detours);
        let leg = self.leg.get_or_insert_with(|| Leg::idle(sim, physics));
        let changing = self
            .trip
            .as_ref()
            .is_some_and(|trip| trip.changing_to.is_some());
        if !changing && (leg.craft() == Some(Craft::Lander)) != sim.motor.is_piloting() {
            return self.stop(sim, physics);
        }
        let Some(trip) = &mut self.trip else { return };

        if let Some((id, was_there)) = &mut trip.teleporter
            && trip.ahead.is_empty()
        {
            let is_there = (turn.rules.context.object(*id))
                .is_some_and(|object| object.bounds.overlaps(sim.body.bounds()));
            match std::mem::replace(was_there, is_there) {
                true if !is_there || self.watch.stalled_for(now) > MIN_STALL => {
                    return self.stop(sim, physics);
                }
                false if is_there => return self.watch.begin_leg(now),
                true => return,
                false => {}
            }
        }
        if trip.changing_to.is_none() && leg.has_ended(sim, nav) {
            if trip.ahead.is_empty() {
                let goal = trip.goal;
                let busy = goal.purpose == Purpose::Hunt
                    && senses.foes().iter().any(|foe| foe.id == goal.subject);
                let holds =
                    busy && role == BotRole::Leader && self.watch.stalled_for(now) < HUNT_PATIENCE;
                let lingers = matches!(goal.purpose, Purpose::Leave | Purpose::Unlock)
                    && self.watch.stalled_for(now) < LINGER;
                if goal.purpose != Purpose::Follow && !holds && !lingers {
                    self.picker.note_tried(&goal, now);
                    (self.trip, self.watch.setbacks) = (None, 0);
                }
                return;
            }
            trip.changing_to = Some(needs(&trip.ahead, nav.atlas));
        }
        if let Some((craft, fuel)) = trip.changing_to {
            let is_restless =
                role.is_fighter() && self.watch.stalled_for(now) > FIGHTER_REFUEL_WAIT;
            let has_fuel =
                is_restless || craft.is_none_or(|craft| craft.fuel(sim, physics) >= fuel);
            if (craft == Some(Craft::Lander)) == sim.motor.is_piloting() && has_fuel {
                return self.begin_leg(turn, sim, blackboard);
            }
            if !has_fuel
                && sim.motor.grounded
                && (craft == Some(Craft::Lander)) == sim.motor.is_piloting()
            {
                if !role.is_fighter() {
                    self.watch.begin_leg(now);
                }
                return;
            }
        }

        let remaining = leg.remaining(sim, nav);
        // Between legs it is about to get out, or to refuel.
        let is_dry = trip.changing_to.is_none()
            && leg
                .craft()
                .is_some_and(|craft| craft.fuel(sim, physics) < DRY_TANK)
            && sim.motor.grounded;
        if remaining.is_some_and(|cost| cost >= LOST) || is_dry {
            return self.stop(sim, physics);
        }
        remaining.inspect(|remaining| self.watch.note_remaining(*remaining, now));
        if self.watch.stalled_for(now) > MIN_STALL {
            let upcoming = leg.upcoming(sim, nav, STALL_NODES);
            if self.watch.stalled_for(now)
                > patience(&upcoming, role, !senses.foes().is_empty(), nav.atlas)
            {
                upcoming
                    .iter()
                    .skip(1)
                    .for_each(|node| self.detours.shun(*node));
                self.watch.setbacks += 1;
                if self.watch.setbacks > MAX_SETBACKS
                    || role.is_fighter()
                    || trip.goal.purpose == Purpose::Supply
                {
                    self.picker.note_tried(&trip.goal, now);
                }
                self.shake_loose(turn, self.watch.setbacks > 1 || role.is_fighter());
                self.stop(sim, physics);
            }
        }
    }
}

/// The craft of a route's first leg, and the fuel to set out with.
fn needs(visits: &[Visit], atlas: &Atlas) -> (Option<Craft>, Fuel) {
    let craft_at = |visit: &Visit| atlas.place(visit.node).node.craft();
    let craft = craft_at(&visits[0]);
    let least = visits
        .iter()
        .take_while(|visit| craft_at(visit) == craft)
        .map(|visit| visit.fuel)
        .min();
    let burnt = FULL_TANK - least.unwrap_or(FULL_TANK);
    (
        craft,
        (burnt
            + if craft == Some(Craft::Lander) {
                0
            } else {
                burnt / 2 + SPARE_FUEL
            })
        .min(FULL_TANK),
    )
}

/// How long it puts up with no progress. A lift may take a whole lap to come.
fn patience(upcoming: &[u32], role: BotRole, fighting: bool, atlas: &Atlas) -> Ticks {
    let places = upcoming.iter().map(|node| atlas.place(*node));
    let laps = places.flat_map(|place| {
        let room = Aabb::point(place.at).grown(LIFT_MARGIN);
        atlas.laps.iter().filter(move |lap| {
            matches!(place.node, AtlasNode::Riding { .. }) && lap.sweep.overlaps(room)
                || lap.solid && lap.sweep.overlaps(room)
        })
    });
    let wait = laps.map(|lap| lap.ticks() as u32 * 2).max().unwrap_or(0);
    Ticks(match role {
        _ if role.is_fighter() => FIGHTER_PATIENCE,
        _ if fighting => COMBAT_PATIENCE + wait,
        _ => TRAVEL_PATIENCE + wait,
    })
}
