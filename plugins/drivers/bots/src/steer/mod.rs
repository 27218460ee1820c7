//! Following a route, one leg at a time. A leg is a stretch that is all on foot or all in one craft.

mod danger;
mod flight;
mod footpath;
mod line;
mod lookahead;

pub use danger::Danger;
use footpath::Footpath;
use line::{Line, Pursuit};
pub use lookahead::{Candidate, LOST};
use lookahead::{Guide, choose};
use ochre_core::{Aabb, Buttons, SimId, V2};
use ochre_nav::{Cost, Visit};
use ochre_physics::Surroundings;

use crate::{
    atlas::{Atlas, AtlasNode, Craft, NodeId},
    plan::Detours,
    props::PropForecast,
    puppet::Puppet,
    rules::Physics,
    stride::Act,
    units::StepBudget,
};

/// The level as one bot has it on this tick.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub physics: Physics<'a>,
    pub atlas: &'a Atlas,
    pub props: &'a PropForecast,
    pub detours: &'a Detours,
    /// The rivals near enough to be in the way.
    pub rivals: &'a [Aabb],
    /// The input delay: how far ahead of the props the bot's puppet already is.
    pub delay: usize,
}

impl Ground<'_> {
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
    pub fn locate(&self, puppet: &Puppet, ahead: usize) -> Option<(AtlasNode, V2)> {
        let props = self.props.at(self.delay + ahead);
        self.atlas
            .locate(puppet, self.physics.terrain, props, |lift| {
                self.phase(lift, ahead)
            })
    }
}

pub enum Leg {
    OnFoot(Footpath, Act),
    Crossing(Line, Pursuit),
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
    pub fn idle(puppet: &Puppet, physics: Physics) -> Self {
        let hovers = puppet.motor.is_piloting().then_some(Craft::Lander);
        match hovers.or((!physics.gravity).then_some(Craft::TopDown)) {
            Some(craft) => Leg::Crossing(Line::stay(craft, puppet), Pursuit::default()),
            None => Leg::OnFoot(Footpath::stay(puppet), Act::default()),
        }
    }

    /// Takes the first leg off a route.
    pub fn take(
        visits: &mut Vec<Visit>,
        puppet: &Puppet,
        ground: Ground,
        smoothing: bool,
        budget: &mut StepBudget,
    ) -> Self {
        let node = |visit: &Visit| ground.atlas.place(visit.node).node;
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
                Line::new(craft, &leg, lands, puppet, ground, smoothing, budget),
                Pursuit::default(),
            ),
            None => Leg::OnFoot(Footpath::new(&leg, ground, budget), Act::default()),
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

    pub fn keys(&mut self, puppet: &Puppet, ground: Ground) -> Buttons {
        either!(self, |guide, plan| guide.keys(plan, puppet, ground, 0))
    }

    /// Whether its move has run out where the next one needs thought.
    pub fn is_at_a_fork(&self, puppet: &Puppet, ground: Ground) -> bool {
        matches!(self, Leg::OnFoot(path, act) if path.is_at_a_fork(act, puppet, ground))
    }

    /// Tries moves ahead of time, and takes the best.
    pub fn reconsider(
        &mut self,
        puppet: &Puppet,
        ground: Ground,
        danger: &Danger,
        budget: &mut StepBudget,
        shown: Option<&mut Vec<Candidate>>,
    ) {
        either!(self, |guide, plan| *plan =
            choose(guide, plan, puppet, ground, danger, budget, shown));
    }

    /// The cost to its end. It is unknown in the middle of a jump.
    pub fn remaining(&self, puppet: &Puppet, ground: Ground) -> Option<Cost> {
        either!(self, |guide, plan| guide.remaining(plan, puppet, ground, 0))
    }

    pub fn has_ended(&self, puppet: &Puppet, ground: Ground) -> bool {
        either!(self, |guide, _| guide.has_ended(puppet, ground))
    }

    /// The next few nodes, nearest first.
    pub fn upcoming(&self, puppet: &Puppet, ground: Ground, count: usize) -> Vec<NodeId> {
        either!(self, |guide, _| guide.upcoming(puppet, ground, count))
    }

    /// The doors, blocks and barrels that those lead through.
    pub fn obstacles(&self, puppet: &Puppet, ground: Ground) -> Vec<SimId> {
        let nodes = self.upcoming(puppet, ground, 9);
        let edges = nodes.windows(2).filter_map(|pair| {
            let between = ground
                .atlas
                .edges(pair[0])
                .iter()
                .filter(|edge| edge.to == pair[1]);
            between.min_by_key(|edge| ground.props.price(ground.atlas, edge).unwrap_or(Cost::MAX))
        });
        edges
            .flat_map(|edge| &edge.marks)
            .filter_map(|mark| mark.through())
            .collect()
    }

    /// The rest of the way, from the point that it is heading for.
    pub fn waypoints(&self, puppet: &Puppet, ground: Ground) -> Vec<V2> {
        match self {
            Leg::OnFoot(..) => self
                .upcoming(puppet, ground, 400)
                .into_iter()
                .skip(1)
                .map(|node| ground.atlas.place(node).at)
                .collect(),
            Leg::Crossing(line, pursuit) => line.waypoints(pursuit).to_vec(),
        }
    }
}
