//! Keeping to a route: on to the next leg, arriving, or finding that it has gone wrong.

use ochre_core::{Aabb, Ticks, px};
use ochre_nav::{FULL_TANK, Fuel, Visit};

use super::{Journey, ground};
use crate::{
    atlas::{Atlas, AtlasNode, Craft},
    brain::Turn,
    crew::Commons,
    fight::Senses,
    plan::{BotRole, Purpose},
    puppet::Puppet,
    steer::{LOST, Leg},
};

impl Journey {
    pub(super) fn follow(
        &mut self,
        turn: &Turn,
        role: BotRole,
        puppet: &Puppet,
        senses: &Senses,
        commons: &mut Commons,
    ) {
        let (now, physics) = (turn.rules.now.0, turn.rules.physics());
        let ground = ground(turn, &commons.atlas, &commons.props, &self.detours);
        let leg = self.leg.get_or_insert_with(|| Leg::idle(puppet, physics));
        let changing = self
            .trip
            .as_ref()
            .is_some_and(|trip| trip.changing_to.is_some());
        if !changing && (leg.craft() == Some(Craft::Lander)) != puppet.motor.is_piloting() {
            return self.stop(puppet, physics);
        }
        let Some(trip) = &mut self.trip else { return };

        if trip.changing_to.is_none() && leg.has_ended(puppet, ground) {
            if trip.ahead.is_empty() {
                let goal = trip.goal;
                let busy = goal.purpose == Purpose::Hunt
                    && senses.foes().iter().any(|foe| foe.id == goal.subject);
                let holds =
                    busy && role == BotRole::Leader && self.watch.stalled_for(now) < Ticks(300);
                // It stays for a moment, until its keys have had their effect.
                let lingers = matches!(goal.purpose, Purpose::Leave | Purpose::Unlock)
                    && self.watch.stalled_for(now) < Ticks(30);
                if goal.purpose != Purpose::Follow && !holds && !lingers {
                    self.picker.note_tried(&goal, now);
                    (self.trip, self.watch.setbacks) = (None, 0);
                }
                return;
            }
            trip.changing_to = Some(needs(&trip.ahead, ground.atlas));
        }
        if let Some((craft, fuel)) = trip.changing_to {
            // In a fight it makes do with what it has, rather than sit still for long.
            let is_restless = role == BotRole::Fighter && self.watch.stalled_for(now) > Ticks(120);
            let has_fuel =
                is_restless || craft.is_none_or(|craft| craft.fuel(puppet, physics) >= fuel);
            if (craft == Some(Craft::Lander)) == puppet.motor.is_piloting() && has_fuel {
                return self.begin_leg(turn, puppet, commons);
            }
            if !has_fuel
                && puppet.motor.grounded
                && (craft == Some(Craft::Lander)) == puppet.motor.is_piloting()
            {
                if role != BotRole::Fighter {
                    self.watch.begin_leg(now);
                }
                return;
            }
        }

        let remaining = leg.remaining(puppet, ground);
        // Between legs it is about to get out, or to refuel.
        let is_dry = trip.changing_to.is_none()
            && leg
                .craft()
                .is_some_and(|craft| craft.fuel(puppet, physics) < 20)
            && puppet.motor.grounded;
        if remaining.is_some_and(|cost| cost >= LOST) || is_dry {
            return self.stop(puppet, physics);
        }
        remaining.inspect(|remaining| self.watch.note_remaining(*remaining, now));
        if self.watch.stalled_for(now) > Ticks(60) {
            let upcoming = leg.upcoming(puppet, ground, 3);
            if self.watch.stalled_for(now)
                > patience(&upcoming, role, !senses.foes().is_empty(), ground.atlas)
            {
                upcoming
                    .iter()
                    .skip(1)
                    .for_each(|node| self.detours.shun(*node));
                self.watch.setbacks += 1;
                if self.watch.setbacks > 2
                    || role == BotRole::Fighter
                    || trip.goal.purpose == Purpose::Supply
                {
                    self.picker.note_tried(&trip.goal, now);
                }
                self.shake_loose(turn, self.watch.setbacks > 1 || role == BotRole::Fighter);
                self.stop(puppet, physics);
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
                burnt / 2 + 200
            })
        .min(FULL_TANK),
    )
}

/// How long it puts up with no progress. A lift may take a whole lap to come.
fn patience(upcoming: &[u32], role: BotRole, fighting: bool, atlas: &Atlas) -> Ticks {
    let places = upcoming.iter().map(|node| atlas.place(*node));
    let laps = places.flat_map(|place| {
        let room = Aabb::point(place.at).grown(px(24));
        atlas.laps.iter().filter(move |lap| {
            matches!(place.node, AtlasNode::Riding { .. }) && lap.sweep.overlaps(room)
                || lap.solid && lap.sweep.overlaps(room)
        })
    });
    let wait = laps.map(|lap| lap.ticks() as u32 * 2).max().unwrap_or(0);
    Ticks(match role {
        BotRole::Fighter => 90,
        _ if fighting => 480 + wait,
        _ => 150 + wait,
    })
}
