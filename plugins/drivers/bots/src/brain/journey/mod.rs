//! A bot's way to its goal, from asking for a route to arriving or giving up.

mod follow;

use ochre_core::{Buttons, Fx, SimId, Tick, Ticks, px};
use ochre_nav::{FULL_TANK, Fuel, Visit};

use super::{Turn, watch::StallWatch};
use crate::{
    atlas::{Atlas, AtlasNode, Craft},
    bots::Blackboard,
    fight::Senses,
    plan::{BotRole, Detours, Goal, GoalPicker, Hindrance, Purpose, Router, Traveller},
    props::PropForecast,
    rules::Physics,
    sim_body::SimBody,
    steer::{Leg, NavContext},
};

/// How often it asks itself whether its goal is still the right one.
const REVIEW: u32 = 15;
/// How long it waits before searching again, after a search that found nothing to do.
const RETRY: Ticks = Ticks(45);
const FIGHTER_RETRY: Ticks = Ticks(2);
/// How far a goal may move before its route is searched for again.
const GOAL_SLACK: Fx = px(40);
const FIGHTER_GOAL_SLACK: Fx = px(96);
/// A fighter that has no route wriggles once it has stalled for this long.
const WRIGGLE_AFTER: Ticks = Ticks(90);
const WRIGGLE_TIME: Ticks = Ticks(10);
/// From this many setbacks on, a new goal starts the count again.
const SETBACKS_TO_RESET: u32 = 3;

#[derive(Default)]
pub struct Journey {
    pub leg: Option<Leg>,
    pub detours: Detours,
    pub watch: StallWatch,
    pub hindrance: Option<Hindrance>,
    picker: GoalPicker,
    router: Option<Router>,
    trip: Option<Trip>,
    next_search: Tick,
    /// Keys to mash until that tick, to shake itself loose.
    wriggle: (Buttons, Tick),
}

struct Trip {
    goal: Goal,
    /// The goal that the search was headed for, and the layout of the props then.
    asked: (Goal, u64),
    /// The route beyond the present leg.
    ahead: Vec<Visit>,
    /// Once the leg has ended: the craft that the next one needs, and how much fuel.
    changing_to: Option<(Option<Craft>, Fuel)>,
    /// The teleporter that the route is cut short at, and whether the bot has got there.
    teleporter: Option<(SimId, bool)>,
}

impl Journey {
    /// A new life keeps only what was learnt.
    pub fn abandoned(self) -> Self {
        Self {
            detours: self.detours,
            picker: self.picker,
            hindrance: self.hindrance,
            ..Self::default()
        }
    }

    pub fn goal(&self) -> Option<&Goal> {
        self.trip.as_ref().map(|trip| &trip.goal)
    }

    /// Whether it stands at a teleporter that it means to take.
    pub fn is_at_teleporter(&self) -> bool {
        matches!(
            self.trip,
            Some(Trip {
                teleporter: Some((_, true)),
                ..
            })
        )
    }

    /// Between two legs, whether the next is flown in a lander.
    pub fn wants_lander(&self) -> Option<bool> {
        Some(self.trip.as_ref()?.changing_to?.0 == Some(Craft::Lander))
    }

    /// Overrides steering while it rests to refuel, or shakes itself loose.
    pub fn adjust(&self, keys: Buttons, sim: &SimBody, turn: &Turn) -> Buttons {
        let changing = self
            .trip
            .as_ref()
            .is_some_and(|trip| trip.changing_to.is_some());
        match self.wriggle {
            (keys, until) if turn.rules.now.0 < until => keys,
            _ if changing && sim.motor.is_piloting() && sim.motor.grounded => Buttons::empty(),
            _ => keys,
        }
    }

    pub fn plan(
        &mut self,
        turn: &Turn,
        role: BotRole,
        sim: &SimBody,
        senses: &Senses,
        blackboard: &mut Blackboard,
    ) {
        let (rules, now) = (turn.rules, turn.rules.now.0);
        self.follow(turn, role, sim, senses, blackboard);
        let reviews = (now.0 + turn.slot.index() as u32).is_multiple_of(REVIEW);
        if self.router.is_none() && now >= self.next_search && (self.trip.is_none() || reviews) {
            let goals = self
                .picker
                .goals(turn.slot, role, senses, rules, &blackboard.atlas);
            let holds = self.trip.as_ref().is_some_and(|trip| {
                let slack = if role.is_fighter() {
                    FIGHTER_GOAL_SLACK
                } else {
                    GOAL_SLACK
                };
                let is_wanted =
                    |goal: &Goal| goals.iter().any(|wanted| wanted.is_like(goal, slack));
                let (first, layout) = trip.asked;
                let same_kind = goals.first().is_some_and(|now| {
                    (now.purpose == first.purpose) || now.reluctance > 0 && first.reluctance > 0
                });
                layout == blackboard.props.layout && same_kind && is_wanted(&trip.goal)
            });
            if goals.is_empty() {
                self.hindrance = (role == BotRole::Leader)
                    .then(|| Hindrance::of(None, &blackboard.atlas, &blackboard.props, rules));
                self.stop(sim, rules.physics());
                self.next_search = now + RETRY;
            } else if let Some(traveller) = (!holds)
                .then(|| self.traveller(turn, sim, blackboard))
                .flatten()
            {
                self.router = Some(Router::new(traveller, goals));
            }
        }
        let Blackboard {
            atlas,
            props,
            planning,
            ..
        } = blackboard;
        if let Some(router) = self
            .router
            .take_if(|router| router.work(atlas, props, &self.detours, rules.physics(), planning))
        {
            self.set_out(&router, turn, role, sim, blackboard);
        }
    }

    fn set_out(
        &mut self,
        router: &Router,
        turn: &Turn,
        role: BotRole,
        sim: &SimBody,
        blackboard: &mut Blackboard,
    ) {
        let (rules, first, route) = (turn.rules, router.goals[0], router.route());
        if role == BotRole::Leader && first.purpose != Purpose::Supply {
            let leaves = route
                .as_ref()
                .is_some_and(|route| route.goal.purpose == Purpose::Leave);
            self.hindrance = (!leaves)
                .then(|| Hindrance::of(Some(router), &blackboard.atlas, &blackboard.props, rules));
        }
        let Some(mut route) = route else {
            self.picker.note_tried(&first, rules.now.0);
            if first.purpose != Purpose::Supply {
                self.stop(sim, rules.physics());
                self.next_search = rules.now.0
                    + if role.is_fighter() {
                        FIGHTER_RETRY
                    } else {
                        RETRY
                    };
                self.shake_loose(
                    turn,
                    role.is_fighter() && self.watch.stalled_for(rules.now.0) > WRIGGLE_AFTER,
                );
            }
            return;
        };
        self.picker.note_begun(&route.goal);
        let same_goal = self
            .goal()
            .is_some_and(|goal| goal.subject == route.goal.subject);
        // It finds the rest of its way once it is through.
        let on_the_way = &route.visits[..route.visits.len() - 1];
        let teleporter =
            on_the_way.iter().enumerate().find_map(|(index, visit)| {
                match blackboard.atlas.place(visit.node).node {
                    AtlasNode::Touching(id) => Some((index, id)),
                    _ => None,
                }
            });
        if let Some((index, _)) = teleporter {
            route.visits.truncate(index + 1);
        }
        self.trip = Some(Trip {
            goal: route.goal,
            teleporter: teleporter.map(|(_, id)| (id, false)),
            asked: (first, blackboard.props.layout),
            ahead: route.visits,
            changing_to: None,
        });
        self.watch.setbacks *= u32::from(same_goal || self.watch.setbacks < SETBACKS_TO_RESET);
        self.begin_leg(turn, sim, blackboard);
    }

    fn begin_leg(&mut self, turn: &Turn, sim: &SimBody, blackboard: &mut Blackboard) {
        let Some(trip) = &mut self.trip else { return };
        let Blackboard {
            atlas,
            props,
            planning,
            technique,
            ..
        } = blackboard;
        let leg = Leg::take(
            &mut trip.ahead,
            sim,
            nav_context(turn, atlas, props, &self.detours),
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

    fn stop(&mut self, sim: &SimBody, physics: Physics) {
        let idle = Leg::idle(sim, physics);
        self.leg = Some(
            self.leg
                .as_ref()
                .map_or(Leg::idle(sim, physics), |before| idle.after(before)),
        );
        self.trip = None;
    }

    fn shake_loose(&mut self, turn: &Turn, needed: bool) {
        use Buttons as B;
        let ways: &[B] = match turn.rules.context.gravity() {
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
            self.wriggle = (*keys, now + WRIGGLE_TIME);
        }
    }

    /// Where a search would start. There is nowhere in the middle of a jump.
    fn traveller(
        &self,
        turn: &Turn,
        sim: &SimBody,
        blackboard: &mut Blackboard,
    ) -> Option<Traveller> {
        let (physics, has_jetpack) = (turn.rules.physics(), sim.motor.jetpack.is_some());
        let on_foot =
            nav_context(turn, &blackboard.atlas, &blackboard.props, &self.detours).locate(sim, 0);
        let jets = self
            .leg
            .as_ref()
            .is_some_and(|leg| leg.craft() == Some(Craft::Jetpack));
        let craft = match on_foot {
            _ if sim.motor.is_piloting() => Craft::Lander,
            _ if !physics.gravity => Craft::TopDown,
            Some((node, at)) => {
                return Some(Traveller {
                    start: blackboard.atlas.add(node, at),
                    fuel: FULL_TANK,
                    has_jetpack,
                });
            }
            None if jets => Craft::Jetpack,
            None => return None,
        };
        let start = blackboard
            .atlas
            .crossing_near(craft, sim.body.at, physics)?;
        Some(Traveller {
            start,
            fuel: craft.fuel(sim, physics),
            has_jetpack,
        })
    }
}

fn nav_context<'a>(
    turn: &'a Turn,
    atlas: &'a Atlas,
    props: &'a PropForecast,
    detours: &'a Detours,
) -> NavContext<'a> {
    NavContext {
        physics: turn.rules.physics(),
        atlas,
        props,
        detours,
        rivals: &[],
        delay: turn.delay().0 as usize,
    }
}
