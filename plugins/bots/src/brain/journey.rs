//! A bot's errand, from asking for a route to arriving or giving up.

use ochre_core::{Aabb, Buttons, Tick, Ticks, px};
use ochre_nav::{FULL_TANK, Fuel, Visit};

use super::{Turn, watch::Watch};
use crate::{
    atlas::{Atlas, Craft, Node},
    crew::Commons,
    fight::Senses,
    plan::{Agenda, Detours, Errand, Hindrance, Purpose, Role, Router, Traveller},
    props::Props,
    puppet::Puppet,
    rules::Physics,
    steer::{Ground, LOST, Leg},
};

/// How often it asks itself whether its errand is still the right one.
const REVIEW: u32 = 15;
/// How long it waits before searching again, after a search that found nothing to do.
const RETRY: Ticks = Ticks(45);

#[derive(Default)]
pub struct Journey {
    pub leg: Option<Leg>,
    pub detours: Detours,
    pub watch: Watch,
    pub hindrance: Option<Hindrance>,
    agenda: Agenda,
    router: Option<Router>,
    trip: Option<Trip>,
    next_search: Tick,
    /// Keys to mash until that tick, to shake itself loose.
    wriggle: (Buttons, Tick),
}

struct Trip {
    errand: Errand,
    /// The errand that the search was headed for, and the layout of the props then.
    asked: (Errand, u64),
    /// The route beyond the present leg.
    ahead: Vec<Visit>,
    /// Once the leg has ended: the craft that the next one needs, and how much fuel.
    changing_to: Option<(Option<Craft>, Fuel)>,
}

impl Journey {
    /// A new life keeps only what was learnt.
    pub fn abandoned(self) -> Self {
        Self {
            detours: self.detours,
            agenda: self.agenda,
            hindrance: self.hindrance,
            ..Self::default()
        }
    }

    pub fn errand(&self) -> Option<&Errand> {
        self.trip.as_ref().map(|trip| &trip.errand)
    }

    /// Between two legs, whether the next is flown in a lander.
    pub fn wants_lander(&self) -> Option<bool> {
        Some(self.trip.as_ref()?.changing_to?.0 == Some(Craft::Lander))
    }

    /// Overrides steering while it rests to refuel, or shakes itself loose.
    pub fn adjust(&self, keys: Buttons, puppet: &Puppet, turn: &Turn) -> Buttons {
        let changing = self
            .trip
            .as_ref()
            .is_some_and(|trip| trip.changing_to.is_some());
        match self.wriggle {
            (keys, until) if turn.rules.now.0 < until => keys,
            _ if changing && puppet.motor.is_piloting() && puppet.motor.grounded => {
                Buttons::empty()
            }
            _ => keys,
        }
    }

    pub fn plan(
        &mut self,
        turn: &Turn,
        role: Role,
        puppet: &Puppet,
        senses: &Senses,
        commons: &mut Commons,
    ) {
        let (rules, now) = (turn.rules, turn.rules.now.0);
        self.follow(turn, role, puppet, senses, commons);
        let reviews = (now.0 + turn.slot.index() as u32).is_multiple_of(REVIEW);
        if self.router.is_none() && now >= self.next_search && (self.trip.is_none() || reviews) {
            let errands = self
                .agenda
                .errands(turn.slot, role, senses, rules, &commons.atlas);
            let holds = self.trip.as_ref().is_some_and(|trip| {
                let slack = px(if role == Role::Fighter { 96 } else { 40 });
                let is_wanted =
                    |errand: &Errand| errands.iter().any(|wanted| wanted.is_like(errand, slack));
                let (first, layout) = trip.asked;
                let same_kind = errands.first().is_some_and(|now| {
                    (now.purpose == first.purpose) || now.reluctance > 0 && first.reluctance > 0
                });
                layout == commons.props.layout && same_kind && is_wanted(&trip.errand)
            });
            if errands.is_empty() {
                self.hindrance = (role == Role::Leader)
                    .then(|| Hindrance::of(None, &commons.atlas, &commons.props, rules));
                self.stop(puppet, rules.physics());
                self.next_search = now + RETRY;
            } else if let Some(traveller) = (!holds)
                .then(|| self.traveller(turn, puppet, commons))
                .flatten()
            {
                self.router = Some(Router::new(traveller, errands));
            }
        }
        let Commons {
            atlas,
            props,
            planning,
            ..
        } = commons;
        if let Some(router) = self
            .router
            .take_if(|router| router.work(atlas, props, &self.detours, rules.physics(), planning))
        {
            self.set_out(&router, turn, role, puppet, commons);
        }
    }

    fn set_out(
        &mut self,
        router: &Router,
        turn: &Turn,
        role: Role,
        puppet: &Puppet,
        commons: &mut Commons,
    ) {
        let (rules, first, route) = (turn.rules, router.errands[0], router.route());
        if role == Role::Leader && first.purpose != Purpose::Supply {
            let leaves = route
                .as_ref()
                .is_some_and(|route| route.errand.purpose == Purpose::Leave);
            self.hindrance = (!leaves)
                .then(|| Hindrance::of(Some(router), &commons.atlas, &commons.props, rules));
        }
        let Some(route) = route else {
            self.agenda.note_tried(&first, rules.now.0);
            if first.purpose != Purpose::Supply {
                self.stop(puppet, rules.physics());
                self.next_search = rules.now.0
                    + if role == Role::Fighter {
                        Ticks(2)
                    } else {
                        RETRY
                    };
                self.shake_loose(
                    turn,
                    role == Role::Fighter && self.watch.stalled_for(rules.now.0) > Ticks(90),
                );
            }
            return;
        };
        self.agenda.note_begun(&route.errand);
        let same_errand = self
            .errand()
            .is_some_and(|errand| errand.subject == route.errand.subject);
        self.trip = Some(Trip {
            errand: route.errand,
            asked: (first, commons.props.layout),
            ahead: route.visits,
            changing_to: None,
        });
        self.watch.setbacks *= u32::from(same_errand || self.watch.setbacks < 3);
        self.begin_leg(turn, puppet, commons);
    }

    fn begin_leg(&mut self, turn: &Turn, puppet: &Puppet, commons: &mut Commons) {
        let Some(trip) = &mut self.trip else { return };
        let Commons {
            atlas,
            props,
            planning,
            technique,
            ..
        } = commons;
        let leg = Leg::take(
            &mut trip.ahead,
            puppet,
            ground(turn, atlas, props, &self.detours),
            technique.smoothing,
            planning,
        );
        self.leg = Some(match &self.leg {
            Some(before) => leg.after(before),
            None => leg,
        });
        trip.changing_to = None;
        self.watch.begin_leg(turn.rules.now.0);
    }

    /// Moves on to the next leg, arrives, or finds that it is off its route or stuck.
    fn follow(
        &mut self,
        turn: &Turn,
        role: Role,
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
                let errand = trip.errand;
                let busy = errand.purpose == Purpose::Hunt
                    && senses.foes().iter().any(|foe| foe.id == errand.subject);
                let holds =
                    busy && role == Role::Leader && self.watch.stalled_for(now) < Ticks(300);
                // It stays for a moment, until its keys have had their effect.
                let lingers = matches!(errand.purpose, Purpose::Leave | Purpose::Unlock)
                    && self.watch.stalled_for(now) < Ticks(30);
                if errand.purpose != Purpose::Follow && !holds && !lingers {
                    self.agenda.note_tried(&errand, now);
                    (self.trip, self.watch.setbacks) = (None, 0);
                }
                return;
            }
            trip.changing_to = Some(needs(&trip.ahead, ground.atlas));
        }
        if let Some((craft, fuel)) = trip.changing_to {
            // In a fight it makes do with what it has, rather than sit still for long.
            let is_restless = role == Role::Fighter && self.watch.stalled_for(now) > Ticks(120);
            let has_fuel =
                is_restless || craft.is_none_or(|craft| craft.fuel(puppet, physics) >= fuel);
            if (craft == Some(Craft::Lander)) == puppet.motor.is_piloting() && has_fuel {
                return self.begin_leg(turn, puppet, commons);
            }
            if !has_fuel
                && puppet.motor.grounded
                && (craft == Some(Craft::Lander)) == puppet.motor.is_piloting()
            {
                if role != Role::Fighter {
                    self.watch.begin_leg(now);
                }
                return;
            }
        }

        let remaining = leg.remaining(puppet, ground);
        let is_dry = leg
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
                    || role == Role::Fighter
                    || trip.errand.purpose == Purpose::Supply
                {
                    self.agenda.note_tried(&trip.errand, now);
                }
                self.shake_loose(turn, self.watch.setbacks > 1 || role == Role::Fighter);
                self.stop(puppet, physics);
            }
        }
    }

    fn stop(&mut self, puppet: &Puppet, physics: Physics) {
        let idle = Leg::idle(puppet, physics);
        self.leg = Some(
            self.leg
                .as_ref()
                .map_or(Leg::idle(puppet, physics), |before| idle.after(before)),
        );
        self.trip = None;
    }

    fn shake_loose(&mut self, turn: &Turn, needed: bool) {
        use Buttons as B;
        let ways: &[B] = match turn.rules.site.gravity() {
            true => &[
                B::LEFT,
                B::RIGHT,
                B::LEFT.union(B::JUMP),
                B::RIGHT.union(B::JUMP),
            ],
            false => &[B::LEFT, B::RIGHT, B::UP, B::DOWN],
        };
        let now = turn.rules.now.0;
        if let (Some(keys), true) = (
            turn.rules.rng.dice(turn.slot.into(), "wriggle").pick(ways),
            needed && now >= self.wriggle.1,
        ) {
            self.wriggle = (*keys, now + Ticks(10));
        }
    }

    /// Where a search would start. There is nowhere in the middle of a jump.
    fn traveller(&self, turn: &Turn, puppet: &Puppet, commons: &mut Commons) -> Option<Traveller> {
        let (physics, has_jetpack) = (turn.rules.physics(), puppet.motor.jetpack.is_some());
        let on_foot = ground(turn, &commons.atlas, &commons.props, &self.detours).locate(puppet, 0);
        let jets = self
            .leg
            .as_ref()
            .is_some_and(|leg| leg.craft() == Some(Craft::Jetpack));
        let craft = match on_foot {
            _ if puppet.motor.is_piloting() => Craft::Lander,
            _ if !physics.gravity => Craft::TopDown,
            Some((node, at)) => {
                return Some(Traveller {
                    start: commons.atlas.add(node, at),
                    fuel: FULL_TANK,
                    has_jetpack,
                });
            }
            None if jets => Craft::Jetpack,
            None => return None,
        };
        let start = commons
            .atlas
            .crossing_near(craft, puppet.body.at, physics)?;
        Some(Traveller {
            start,
            fuel: craft.fuel(puppet, physics),
            has_jetpack,
        })
    }
}

fn ground<'a>(
    turn: &'a Turn,
    atlas: &'a Atlas,
    props: &'a Props,
    detours: &'a Detours,
) -> Ground<'a> {
    Ground {
        physics: turn.rules.physics(),
        atlas,
        props,
        detours,
        rivals: &[],
        delay: turn.delay().0 as usize,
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
fn patience(upcoming: &[u32], role: Role, fighting: bool, atlas: &Atlas) -> Ticks {
    let places = upcoming.iter().map(|node| atlas.place(*node));
    let laps = places.flat_map(|place| {
        let room = Aabb::point(place.at).grown(px(24));
        atlas.laps.iter().filter(move |lap| {
            matches!(place.node, Node::Riding { .. }) && lap.sweep.overlaps(room)
                || lap.solid && lap.sweep.overlaps(room)
        })
    });
    let wait = laps.map(|lap| lap.ticks() as u32 * 2).max().unwrap_or(0);
    Ticks(match role {
        Role::Fighter => 90,
        _ if fighting => 480 + wait,
        _ => 150 + wait,
    })
}
