//! A* that its caller drives one node at a time, and so can spread over many ticks.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::Cost;

/// What is left in a tank, in thousandths.
pub type Fuel = u16;

/// The most [`Fuel`] that there can be.
pub const FULL_TANK: Fuel = 1000;
/// A costlier way to a node is kept only if it arrives with this much more fuel.
const WORTHWHILE: Fuel = 200;

/// One way of getting to a node. Nodes are small numbers of the caller's choosing.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    /// Where it has got to.
    pub node: u32,
    /// Of the whole way from the start.
    pub cost: Cost,
    /// What is left on arriving.
    pub fuel: Fuel,
    index: u32,
    parent: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Known {
    /// The least cost and the most fuel of the ways offered so far.
    offered: Option<(Cost, Fuel)>,
    /// The most fuel with which it has been visited.
    visited: Option<Fuel>,
}

/// A search under way. It visits a node again only by a way that leaves much more fuel.
#[derive(Clone, Debug, Default)]
pub struct Search {
    visits: Vec<Visit>,
    frontier: BinaryHeap<Reverse<(Cost, u32)>>,
    known: Vec<Known>,
}

impl Search {
    /// A search whose first visit is to `start`, at no cost.
    pub fn new(start: u32, fuel: Fuel) -> Self {
        let mut search = Self::default();
        search.add(None, start, 0, fuel, 0);
        search
    }

    /// The most promising visit that is left, and its cost plus its estimate.
    pub fn visit_next(&mut self) -> Option<(Visit, Cost)> {
        loop {
            let Reverse((promise, index)) = self.frontier.pop()?;
            let visit = self.visits[index as usize];
            let visited = &mut self.known[visit.node as usize].visited;
            if visited.is_none_or(|fuel| visit.fuel >= fuel + WORTHWHILE) {
                *visited = Some(visit.fuel);
                return Some((visit, promise));
            }
        }
    }

    /// Offers a step on from a visit. `estimate` must not exceed the cost from `node` to the goal.
    #[inline]
    pub fn offer(&mut self, from: Visit, node: u32, step: Cost, fuel: Fuel, estimate: Cost) {
        let cost = from.cost.saturating_add(step);
        self.add(Some(from.index), node, cost, fuel, estimate);
    }

    /// The least cost found so far.
    #[inline]
    pub fn cost(&self, node: u32) -> Option<Cost> {
        Some(self.known.get(node as usize)?.offered?.0)
    }

    /// Every visit from the start to `last`.
    pub fn path(&self, last: Visit) -> Vec<Visit> {
        let parent = |visit: &Visit| Some(self.visits[visit.parent? as usize]);
        let mut path: Vec<_> = std::iter::successors(Some(last), parent).collect();
        path.reverse();
        path
    }

    #[inline]
    fn add(&mut self, parent: Option<u32>, node: u32, cost: Cost, fuel: Fuel, estimate: Cost) {
        if self.known.len() <= node as usize {
            self.known.resize(node as usize + 1, Known::default());
        }
        let offered = &mut self.known[node as usize].offered;
        if offered.is_some_and(|(least, most)| cost >= least && fuel < most + WORTHWHILE) {
            return;
        }
        let (least, most) = offered.unwrap_or((cost, fuel));
        *offered = Some((least.min(cost), most.max(fuel)));
        let index = self.visits.len() as u32;
        self.visits.push(Visit {
            node,
            cost,
            fuel,
            index,
            parent,
        });
        self.frontier
            .push(Reverse((cost.saturating_add(estimate), index)));
    }
}
