//! A leg on foot. The cost to its end is known from every node near the route, so a jump that
//! lands somewhere unplanned is judged like any other.

use ochre_core::{Aabb, Buttons, Fx, V2};
use ochre_nav::{Cost, FULL_TANK, Search, Visit};

use super::{
    NavContext,
    lookahead::{Guide, LOST},
};
use crate::{
    atlas::{AtlasNode, Edge, LEAPS, NodeId, STAGE, Way},
    sim_body::SimBody,
    stride::{
        Act,
        MoveStyle::{Duck, Jump, Leap, Walk, *},
        Stride,
    },
    units::{StepBudget, TICK, travel},
};

/// How much further from the end than the start is, a node may be and still have its cost known.
const SPREAD: Cost = 400 * TICK;
/// How many of the best edges from a node are tried.
const BEST_EDGES: usize = 3;
const DODGES: [Stride; 3] = [
    Stride::new(Walk, 1),
    Stride::new(Jump, 0),
    Stride::new(Jump, 3),
];
/// The least ticks for which a move is tried.
const HORIZON: usize = 24;
/// How many ticks before a low roof a lift's rider ducks.
const DUCK_AHEAD_TICKS: i32 = 40;

pub struct Footpath {
    /// A search backwards from the end; none for a bot that is to stay where it is.
    costs: Option<(NodeId, Search)>,
    end: V2,
    landmark: Option<Aabb>,
}

impl Footpath {
    pub fn stay(sim: &SimBody) -> Self {
        Self {
            costs: None,
            end: sim.body.at,
            landmark: None,
        }
    }

    pub fn new(visits: &[Visit], nav: NavContext, budget: &mut StepBudget) -> Self {
        let NavContext {
            atlas,
            props,
            detours,
            ..
        } = nav;
        let (first, last) = (visits[0], visits[visits.len() - 1]);
        let mut search = Search::new(last.node, FULL_TANK);
        let limit = (last.cost - first.cost).saturating_add(SPREAD);
        while let Some((visit, _)) = search.visit_next().filter(|(visit, _)| visit.cost <= limit) {
            let arrivals = &atlas.place(visit.node).arrivals;
            budget.spend(1 + arrivals.len() / 4);
            for &(from, index) in arrivals {
                if let Some(cost) =
                    detours.price(&atlas.edges(from)[usize::from(index)], atlas, props)
                {
                    search.offer(visit, from, cost, FULL_TANK, 0);
                }
            }
        }
        let end = atlas.place(last.node);
        let landmark = match end.node {
            AtlasNode::Touching(id) => atlas.landmarks().get(id).map(|landmark| landmark.bounds),
            _ => None,
        };
        Self {
            costs: Some((last.node, search)),
            end: end.at,
            landmark,
        }
    }

    pub fn is_at_a_fork(&self, act: &Act, sim: &SimBody, nav: NavContext) -> bool {
        let here = nav.locate(sim, 0).map(|(node, _)| node);
        let walks_on = |edge: &Edge| edge.way == Way::Stride(act.stride) && act.stride.gait == Walk;
        act.is_over(sim, here)
            && !here
                .and_then(|node| self.best(node, nav))
                .is_some_and(walks_on)
    }

    /// Each edge on from a node, with the cost to the end by it.
    fn choices<'a>(
        &'a self,
        node: AtlasNode,
        nav: NavContext<'a>,
    ) -> impl Iterator<Item = (Cost, &'a Edge)> {
        let costs = self.costs.as_ref();
        let from = nav
            .atlas
            .id(node)
            .filter(|id| costs.is_some_and(|(end, _)| end != id));
        let edges = from.into_iter().flat_map(move |id| nav.atlas.edges(id));
        edges
            .filter(|edge| edge.way != Way::Change)
            .filter_map(move |edge| {
                let beyond = costs?.1.cost(edge.to)?;
                Some((
                    beyond.saturating_add(nav.detours.price(edge, nav.atlas, nav.props)?),
                    edge,
                ))
            })
    }

    fn best<'a>(&'a self, node: AtlasNode, nav: NavContext<'a>) -> Option<&'a Edge> {
        self.choices(node, nav)
            .min_by_key(|(cost, _)| *cost)
            .map(|(_, edge)| edge)
    }

    /// The move that needs no thought. Getting on or off a lift always does, so there it waits.
    fn follow(&self, (node, at): (AtlasNode, V2), sim: &SimBody, nav: NavContext) -> Act {
        let origin = origin(node, at, sim);
        let edge = self.best(node, nav);
        let stride = match edge.map(|edge| (edge.way, nav.atlas.place(edge.to).node)) {
            Some((Way::Stride(stride), to)) if lift_of(to) == lift_of(node) => stride,
            _ => Stride::default(),
        };
        let stride = match stride.gait {
            Wait if must_duck(node, sim, nav) => Stride::new(Duck, 0),
            _ => stride,
        };
        let act = Act::new(stride, origin, Some(node));
        let strolls = matches!(
            stride,
            Stride {
                gait: Walk | Crawl,
                to: -1 | 1,
                via: None,
                ..
            }
        );
        if strolls || self.costs.is_none() {
            act
        } else {
            act.with_care()
        }
    }
}

impl Guide for Footpath {
    type Plan = Act;

    fn horizon(&self) -> usize {
        HORIZON
    }

    fn candidates(&self, act: &Act, sim: &SimBody, nav: NavContext, threatened: bool) -> Vec<Act> {
        let mut acts = vec![*act];
        let Some((node, at)) = nav.locate(sim, 0) else {
            let swerves = [0, 1, 2, 3, 12]
                .into_iter()
                .flat_map(|to| Stride::new(Walk, to).both_ways());
            let x = nav
                .physics
                .terrain
                .cell_at(sim.body.at)
                .bounds(nav.physics.terrain.tile_size())
                .centre()
                .x;
            acts.extend(swerves.map(|stride| act.swerved(stride, x)));
            return acts;
        };
        let begin = |stride| Act::new(stride, origin(node, at, sim), Some(node));
        let mut choices: Vec<_> = self.choices(node, nav).collect();
        choices.sort_by_key(|(cost, _)| *cost);
        choices.truncate(BEST_EDGES);
        let mut strides: Vec<_> = choices
            .iter()
            .filter_map(|(_, edge)| match edge.way {
                Way::Stride(stride) => Some(stride),
                _ => None,
            })
            .collect();
        let by_lift = lift_of(node).is_some()
            || choices
                .iter()
                .any(|(_, edge)| lift_of(nav.atlas.place(edge.to).node).is_some());
        if by_lift {
            strides.extend(
                LEAPS
                    .into_iter()
                    .chain([Stride::new(Leap, 12), Stride::new(Drop, 0)])
                    .flat_map(Stride::both_ways),
            );
        } else if threatened || choices.is_empty() {
            strides.extend(DODGES.into_iter().flat_map(Stride::both_ways));
        }
        if threatened || by_lift {
            strides.push(Stride::new(Duck, 0));
        }
        acts.push(self.follow((node, at), sim, nav));
        for (index, stride) in strides.iter().enumerate() {
            acts.extend((!strides[..index].contains(stride)).then(|| begin(*stride)));
        }
        acts.push(begin(Stride::default()).for_good());
        if threatened {
            acts.extend(
                Stride::new(Walk, 3)
                    .both_ways()
                    .map(|stride| begin(stride).for_good()),
            );
        }
        acts
    }

    #[inline]
    fn keys(&self, act: &mut Act, sim: &SimBody, nav: NavContext, ahead: usize) -> Buttons {
        let here = nav.locate(sim, ahead);
        if let Some(here) = here.filter(|(node, _)| act.is_over(sim, Some(*node))) {
            *act = self.follow(here, sim, nav);
        }
        act.keys(sim, nav.physics)
    }

    fn remaining(&self, _: &Act, sim: &SimBody, nav: NavContext, ahead: usize) -> Option<Cost> {
        let (node, at) = nav.locate(sim, ahead)?;
        let (x, speed) = (sim.body.at.x, nav.physics.tuning.run_speed);
        let offset = self.end - sim.body.at;
        let Some((_, costs)) = &self.costs else {
            return Some(travel(offset.x, speed) / 4 + travel(offset.y, speed) * 8);
        };
        let Some(cost) = nav.atlas.id(node).and_then(|id| costs.cost(id)) else {
            return Some(LOST + travel(offset.length(), speed));
        };
        let cost = cost.min(LOST);
        // Nodes are a tile or a stage apart. This evens out the steps between them.
        Some(match (node, self.best(node, nav).map(|edge| edge.way)) {
            (AtlasNode::Riding { lift, .. }, _) => {
                cost.saturating_sub((nav.phase(lift.into(), ahead) % STAGE) as Cost * TICK)
            }
            (
                AtlasNode::Climbing(_),
                Some(Way::Stride(Stride {
                    gait: gait @ (Ascend | Descend),
                    ..
                })),
            ) => {
                let gained = travel(sim.body.at.y - at.y, speed);
                if (sim.body.at.y < at.y) == (gait == Ascend) {
                    cost.saturating_sub(gained)
                } else {
                    cost + gained
                }
            }
            (
                _,
                Some(Way::Stride(Stride {
                    gait: Walk | Crawl,
                    to,
                    ..
                })),
            ) if (x > at.x) == (to > 0) => cost.saturating_sub(travel(x - at.x, speed)),
            _ => cost + travel(x - at.x, speed),
        })
    }

    #[inline]
    fn touches(&self, sim: &SimBody) -> bool {
        self.landmark
            .is_some_and(|landmark| landmark.overlaps(sim.body.bounds()))
    }

    fn has_ended(&self, sim: &SimBody, nav: NavContext) -> bool {
        let here = nav.locate(sim, 0).and_then(|(node, _)| nav.atlas.id(node));
        self.touches(sim)
            || self
                .costs
                .as_ref()
                .is_some_and(|(end, _)| here == Some(*end))
    }

    fn upcoming(&self, sim: &SimBody, nav: NavContext, count: usize) -> Vec<NodeId> {
        let here = nav.locate(sim, 0).and_then(|(node, _)| nav.atlas.id(node));
        let next = |id: &NodeId| Some(self.best(nav.atlas.place(*id).node, nav)?.to);
        std::iter::successors(here, next).take(count).collect()
    }
}

fn lift_of(node: AtlasNode) -> Option<u16> {
    match node {
        AtlasNode::Riding { lift, .. } => Some(lift),
        _ => None,
    }
}

/// Where a stride's distances count from. On a lift the node itself is only roughly placed.
fn origin(node: AtlasNode, at: V2, sim: &SimBody) -> Fx {
    if lift_of(node).is_some() {
        sim.body.at.x
    } else {
        at.x
    }
}

/// Whether a lift may be about to carry its rider into a low roof.
fn must_duck(node: AtlasNode, sim: &SimBody, nav: NavContext) -> bool {
    let Some(lift) = lift_of(node).map(usize::from) else {
        return false;
    };
    let (lap, physics) = (&nav.atlas.laps[lift], nav.physics);
    let reach = lap.speed * DUCK_AHEAD_TICKS;
    let (standing, crouched) = (
        physics.tuning.size.seen(true),
        physics.tuning.crouched_size.seen(true),
    );
    let neck = sim.body.at - V2::new(Fx::ZERO, crouched.y);
    physics.terrain.overlaps_wall(Aabb::standing(
        neck,
        V2::new(standing.x + reach * 2, standing.y - crouched.y),
    ))
}
