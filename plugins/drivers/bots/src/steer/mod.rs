//! Following a route, one leg at a time. A leg is a stretch that is all on foot or all in one craft.

mod danger;
mod flight;
mod footpath;
mod line;
mod lookahead;

pub use danger::Danger;
use footpath::Footpath;
use line::{Line, LineProgress};
pub use lookahead::{Candidate, LOST};
use lookahead::{Guide, choose};
use ochre_core::{Aabb, Buttons, SimId, V2};
use ochre_nav::{Cost, Visit};
use ochre_physics::Surroundings;

use crate::{
    atlas::{Atlas, AtlasNode, Craft, NodeId},
    plan::Detours,
    props::PropForecast,
    rules::Physics,
    sim_body::SimBody,
    stride::Act,
    units::StepBudget,
};

/// How many nodes ahead it looks for doors, blocks and barrels.
const OBSTACLE_NODES: usize = 9;
/// The most nodes of a way on foot that the overlay draws.
const DRAWN_NODES: usize = 400;

/// The level as one bot has it on this tick.
#[derive(Clone, Copy)]
pub struct NavContext<'a> {
    pub physics: Physics<'a>,
    pub atlas: &'a Atlas,
    pub props: &'a PropForecast,
    pub detours: &'a Detours,
    /// The rivals near enough to be in the way.
    pub rivals: &'a [Aabb],
    /// The input delay: how far ahead of the props the bot's simulated body already is.
    pub delay: usize,
}

impl NavContext<'_> {
    #[inline]
    pub fn around(&self, ahead: usize) -> Surroundings<'_> {
        Surroundings {
            rivals: self.rivals,
            ..self.physics.among(self.props.at(self.delay + ahead))
        }
    }

    #[inline]
    pub fn phase(&self, lift: usize, ahead: usize) -> usize {
        self.props.phase(self.atlas, lift, self.delay + ahead)
    }

    #[inline]
    pub fn locate(&self, sim: &SimBody, ahead: usize) -> Option<(AtlasNode, V2)> {
        let props = self.props.at(self.delay + ahead);
        self.atlas.locate(sim, self.physics.terrain, props, |lift| {
            self.phase(lift, ahead)
        })
    }
}

pub enum Leg {
    OnFoot(Footpath, Act),
    Crossing(Line, LineProgress),
}

macro_rules! either {
    ($leg:expr, |$guide:ident, $plan:pat_param| $body:expr) => {
        match $leg {
            Leg::OnFoot($guide, $plan) => $body,
            Leg::Crossing($guide, $plan) => $body,
        }
    };
}

impl Leg {
    /// Stays where it is, apart from dodging.
    pub fn idle(sim: &SimBody, physics: Physics) -> Self {
        let hovers = sim.motor.is_piloting().then_some(Craft::Lander);
        match hovers.or((!physics.gravity).then_some(Craft::TopDown)) {
            Some(craft) => Leg::Crossing(Line::stay(craft, sim), LineProgress::default()),
            None => Leg::OnFoot(Footpath::stay(sim), Act::default()),
        }
    }

    /// Takes the first leg off a route.
    pub fn take(
        visits: &mut Vec<Visit>,
        sim: &SimBody,
        nav: NavContext,
        smoothing: bool,
        budget: &mut StepBudget,
    ) -> Self {
        let node = |visit: &Visit| nav.atlas.place(visit.node).node;
        let craft = node(&visits[0]).craft();
        let same_leg = |pair: &[Visit]| {
            pair[0].node != pair[1].node
                && (node(&pair[1]).craft() == craft
                    || matches!(node(&pair[1]), AtlasNode::Touching(_)))
        };
        let length = 1 + visits.windows(2).take_while(|pair| same_leg(pair)).count();
        let lands = visits.len() > length;
        let leg: Vec<_> = visits.drain(..length).collect();
        match craft {
            Some(craft) => Leg::Crossing(
                Line::new(craft, &leg, lands, sim, nav, smoothing, budget),
                LineProgress::default(),
            ),
            None => Leg::OnFoot(Footpath::new(&leg, nav, budget), Act::default()),
        }
    }

    /// Goes on with the stride that `before` had begun, so that a new route never cuts a jump short.
    pub fn after(mut self, before: &Leg) -> Self {
        if let (Leg::OnFoot(_, act), Leg::OnFoot(_, begun)) = (&mut self, before) {
            *act = *begun;
        }
        self
    }

    pub fn craft(&self) -> Option<Craft> {
        match self {
            Leg::OnFoot(..) => None,
            Leg::Crossing(line, _) => Some(line.craft),
        }
    }

    pub fn keys(&mut self, sim: &SimBody, nav: NavContext) -> Buttons {
        either!(self, |guide, plan| guide.keys(plan, sim, nav, 0))
    }

    /// Whether its move has run out where the next one needs thought.
    pub fn is_at_a_fork(&self, sim: &SimBody, nav: NavContext) -> bool {
        matches!(self, Leg::OnFoot(path, act) if path.is_at_a_fork(act, sim, nav))
    }

    /// Tries moves ahead of time, and takes the best.
    pub fn reconsider(
        &mut self,
        sim: &SimBody,
        nav: NavContext,
        danger: &Danger,
        budget: &mut StepBudget,
        shown: Option<&mut Vec<Candidate>>,
    ) {
        either!(self, |guide, plan| *plan =
            choose(guide, plan, sim, nav, danger, budget, shown));
    }

    /// The cost to its end. It is unknown in the middle of a jump.
    pub fn remaining(&self, sim: &SimBody, nav: NavContext) -> Option<Cost> {
        either!(self, |guide, plan| guide.remaining(plan, sim, nav, 0))
    }

    pub fn has_ended(&self, sim: &SimBody, nav: NavContext) -> bool {
        either!(self, |guide, _| guide.has_ended(sim, nav))
    }

    /// The next few nodes, nearest first.
    pub fn upcoming(&self, sim: &SimBody, nav: NavContext, count: usize) -> Vec<NodeId> {
        either!(self, |guide, _| guide.upcoming(sim, nav, count))
    }

    /// The doors, blocks and barrels that those lead through.
    pub fn obstacles(&self, sim: &SimBody, nav: NavContext) -> Vec<SimId> {
        let nodes = self.upcoming(sim, nav, OBSTACLE_NODES);
        let edges = nodes.windows(2).filter_map(|pair| {
            let between = nav
                .atlas
                .edges(pair[0])
                .iter()
                .filter(|edge| edge.to == pair[1]);
            between.min_by_key(|edge| nav.props.price(nav.atlas, edge).unwrap_or(Cost::MAX))
        });
        edges
            .flat_map(|edge| &edge.marks)
            .filter_map(|mark| mark.through())
            .collect()
    }

    /// The rest of the way, from the point that it is heading for.
    pub fn waypoints(&self, sim: &SimBody, nav: NavContext) -> Vec<V2> {
        match self {
            Leg::OnFoot(..) => self
                .upcoming(sim, nav, DRAWN_NODES)
                .into_iter()
                .skip(1)
                .map(|node| nav.atlas.place(node).at)
                .collect(),
            Leg::Crossing(line, progress) => line.waypoints(progress).to_vec(),
        }
    }
}
