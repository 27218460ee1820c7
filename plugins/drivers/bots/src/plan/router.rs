//! One bot's A* over the atlas, which goes on for as long as each tick's budget lasts.

use ochre_core::{Aabb, Fx, Segment, Speed, V2, px};
use ochre_nav::{Cost, FULL_TANK, Fuel, Search, Visit};
use ochre_physics::Occupant;
use ochre_props::Lander;

use super::{Goal, Purpose, Target};
use crate::{
    atlas::{Atlas, AtlasNode, Craft, Edge, NodeId, Way},
    props::PropForecast,
    rules::Physics,
    units::{StepBudget, TICK, travel},
};

/// The search goes on this far past its answer, so that steering knows the ground beside the route.
const MARGIN: Cost = 40 * TICK;
/// The longest way that a pickup is worth.
const SUPPLY_LIMIT: Cost = 300 * TICK;
/// A key that lies beyond a fall is left until last, as there may be no way back for the others.
const ONE_WAY: Cost = 4000 * TICK;
const BOARDING: Cost = 90 * TICK;
/// Beyond this many visits a search settles for what it has, which bounds its memory.
const MAX_VISITS: u32 = 1 << 20;
/// How many of the nodes at which it got stuck a bot remembers, and what each time there adds.
const MAX_DETOURS: usize = 12;
const DETOUR_PENALTY: Cost = 200 * TICK;
/// From a node to where a body there looks from.
const SIGHT_HEIGHT: V2 = V2::px(0, 8);
/// A body that is not quite on its node must still reach the lander.
const BOARDING_SLACK: Fx = px(4);

/// The nodes at which a bot has got stuck, and would now rather go round.
#[derive(Clone, Debug, Default)]
pub struct Detours(Vec<NodeId>);

impl Detours {
    pub fn shun(&mut self, node: NodeId) {
        self.0.insert(0, node);
        self.0.truncate(MAX_DETOURS);
    }

    #[inline]
    pub fn price(&self, edge: &Edge, atlas: &Atlas, props: &PropForecast) -> Option<Cost> {
        let times = self.0.iter().filter(|node| **node == edge.to).count() as Cost;
        Some(
            props
                .price(atlas, edge)?
                .saturating_add(times * DETOUR_PENALTY),
        )
    }
}

/// Who sets out, and from where.
#[derive(Clone, Copy)]
pub struct Traveller {
    pub start: NodeId,
    pub fuel: Fuel,
    pub has_jetpack: bool,
}

pub struct Route {
    pub goal: Goal,
    pub visits: Vec<Visit>,
}

pub struct Router {
    pub goals: Vec<Goal>,
    search: Search,
    has_jetpack: bool,
    visits: u32,
    /// The best goal so far: its cost with its reluctance, its index, and where it is done.
    best: Option<(Cost, usize, Visit)>,
}

impl Router {
    /// There must be at least one goal.
    pub fn new(traveller: Traveller, goals: Vec<Goal>) -> Self {
        let search = Search::new(traveller.start, traveller.fuel);
        Self {
            goals,
            search,
            has_jetpack: traveller.has_jetpack,
            visits: 0,
            best: None,
        }
    }

    /// Returns whether the search is over.
    pub fn work(
        &mut self,
        atlas: &mut Atlas,
        props: &PropForecast,
        detours: &Detours,
        physics: Physics,
        budget: &mut StepBudget,
    ) -> bool {
        let first = self.goals[0];
        let limit = if first.purpose == Purpose::Supply {
            SUPPLY_LIMIT
        } else {
            Cost::MAX
        };
        let top_speed = Speed(
            physics
                .tuning
                .run_speed
                .0
                .max(physics.tuning.top_down_speed.0),
        );
        let estimate = |at: V2| {
            let gap = Aabb::point(at).gap_to(first.target.area());
            travel(gap.x.abs().max(gap.y.abs()), top_speed).saturating_add(first.reluctance)
        };
        let estimate = |at| {
            if first.reluctance == 0 {
                estimate(at)
            } else {
                0
            }
        };
        let least_reluctance = self
            .goals
            .iter()
            .map(|goal| goal.reluctance)
            .min()
            .unwrap_or(0);

        while budget.remains() {
            let Some((visit, promise)) = self.search.visit_next() else {
                return true;
            };
            let enough = self
                .best
                .map_or(limit, |(cost, ..)| cost.saturating_add(MARGIN));
            self.visits += 1;
            if promise.saturating_add(least_reluctance) > enough || self.visits > MAX_VISITS {
                return true;
            }
            atlas.survey(visit.node, physics, budget);
            self.consider(visit, atlas, props, physics);
            let edges = atlas.edges(visit.node);
            budget.spend(2 + edges.len() / 6 + self.goals.len() / 16);
            for edge in edges {
                let to = atlas.place(edge.to);
                let fuel = match (edge.way, to.node) {
                    (_, AtlasNode::Crossing(Craft::Jetpack, _)) if !self.has_jetpack => None,
                    (Way::Cross { burns }, _) => visit.fuel.checked_sub(burns),
                    _ => Some(FULL_TANK),
                };
                if let (Some(fuel), Some(cost)) = (fuel, detours.price(edge, atlas, props)) {
                    self.search
                        .offer(visit, edge.to, cost, fuel, estimate(to.at));
                }
            }
            if let Some(craft) = board(visit.node, atlas, props, physics) {
                self.search.offer(
                    visit,
                    craft,
                    BOARDING,
                    FULL_TANK,
                    estimate(atlas.place(craft).at),
                );
            }
        }
        false
    }

    pub fn route(&self) -> Option<Route> {
        let (_, index, last) = self.best?;
        Some(Route {
            goal: self.goals[index],
            visits: self.search.path(last),
        })
    }

    pub fn reached(&self, node: NodeId) -> bool {
        self.search.cost(node).is_some()
    }

    fn consider(&mut self, visit: Visit, atlas: &Atlas, props: &PropForecast, physics: Physics) {
        let place = atlas.place(visit.node);
        for (index, goal) in self.goals.iter().enumerate() {
            let cost = visit.cost.saturating_add(goal.reluctance);
            let is_done = || match (goal.target, place.node) {
                (Target::Touch(_), node) => node == AtlasNode::Touching(goal.subject),
                (
                    Target::Sight { at, range },
                    AtlasNode::Standing(_)
                    | AtlasNode::Perched(_)
                    | AtlasNode::Climbing(_)
                    | AtlasNode::Crossing(Craft::TopDown | Craft::Lander, _),
                ) => {
                    let line = Segment::new(place.at - SIGHT_HEIGHT, at);
                    (line.to - line.from).is_within(range)
                        && physics.terrain.first_wall(line).is_none()
                        && props
                            .at(0)
                            .crossing(line, Occupant::is_solid)
                            .next()
                            .is_none()
                }
                _ => false,
            };
            let beats = |cost| self.best.is_none_or(|(best, ..)| cost < best);
            if !beats(cost) || !is_done() {
                continue;
            }
            let height = |visit: &Visit| atlas.place(visit.node).at.y;
            let falls = |path: Vec<Visit>| {
                path.windows(2)
                    .any(|step| physics.is_one_way_fall(height(&step[1]) - height(&step[0])))
            };
            let one_way = goal.purpose == Purpose::Unlock && falls(self.search.path(visit));
            let cost = cost.saturating_add(if one_way { ONE_WAY } else { 0 });
            if beats(cost) {
                self.best = Some((cost, index, visit));
            }
        }
    }
}

/// The node of a parked lander that can be boarded from here.
fn board(
    from: NodeId,
    atlas: &mut Atlas,
    props: &PropForecast,
    physics: Physics,
) -> Option<NodeId> {
    let place = atlas.place(from);
    let body = Aabb::standing(place.at, physics.tuning.size.seen(true));
    let in_reach = |lander: &&Aabb| {
        matches!(place.node, AtlasNode::Standing(_) | AtlasNode::Perched(_))
            && body
                .gap_to(**lander)
                .is_within(Lander::REACH - BOARDING_SLACK)
    };
    let lander = props.parked_landers.iter().find(in_reach)?;
    atlas.crossing_near(Craft::Lander, lander.foot(), physics)
}
