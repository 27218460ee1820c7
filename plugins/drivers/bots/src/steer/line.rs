//! A leg in a craft: straight lines between waypoints.

use ochre_core::{Aabb, Buttons, Fx, Segment, V2, px};
use ochre_nav::{Cost, Visit, smooth};
use ochre_physics::Occupant;

use super::{NavContext, flight, lookahead::Guide};
use crate::{
    atlas::{AtlasNode, Craft, NodeId},
    props::Passage,
    sim_body::SimBody,
    units::{StepBudget, TICK, travel},
};

/// It joins a new route at the nearest of this many first waypoints.
const JOIN_WAYPOINTS: usize = 24;
/// The work of smoothing, for each waypoint, in steps of the movement function.
const SMOOTHING_STEPS: usize = 12;
/// The least ticks for which a move is tried. A lander answers its keys slowly.
const HORIZON: usize = 26;
const LANDER_HORIZON: usize = 48;
/// For how many ticks a candidate holds its keys: to correct its course, and to dodge.
const SHORT_BURST: u8 = 6;
const LONG_BURST: u8 = 24;
/// It comes down once it is this near its landing place, and this near sideways.
const SETTLE_RANGE: Fx = px(14);
const SETTLE_OFFSET: Fx = px(7);
/// It then aims this far below the ground, so that it does not hover.
const SETTLE_DEPTH: Fx = px(16);
/// Added to the cost of a leg that lands, until it has.
const TOUCHDOWN: Cost = 10 * TICK;
/// How near its end a leg is over: one that lands, and one that does not.
const LANDED_RANGE: Fx = px(20);
const ARRIVED_RANGE: Fx = px(12);

pub struct Line {
    pub craft: Craft,
    /// Bottom centres, from where the leg began. There are at least two.
    points: Vec<V2>,
    /// The length of the way on from each point.
    beyond: Vec<Fx>,
    nodes: Vec<NodeId>,
    lands: bool,
    landmark: Option<Aabb>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LineProgress {
    /// The index of the waypoint that it has last passed.
    passed: usize,
    /// Keys that are held for some ticks before it follows the line again.
    burst: (Buttons, u8),
}

impl Line {
    pub fn stay(craft: Craft, sim: &SimBody) -> Self {
        Self::through(craft, vec![sim.body.at; 2])
    }

    pub fn new(
        craft: Craft,
        visits: &[Visit],
        lands: bool,
        sim: &SimBody,
        nav: NavContext,
        smoothing: bool,
        budget: &mut StepBudget,
    ) -> Self {
        let (atlas, physics) = (nav.atlas, nav.physics);
        let size = craft.size(physics);
        let to_centre = V2::new(Fx::ZERO, -size.y / 2);
        let landmark = match atlas.place(visits[visits.len() - 1].node).node {
            AtlasNode::Touching(id) => atlas.landmarks().get(id).map(|landmark| landmark.bounds),
            _ => None,
        };
        let nodes: Vec<_> = visits.iter().map(|visit| visit.node).collect();
        let mut centres: Vec<_> = nodes
            .iter()
            .map(|node| atlas.place(*node).at + to_centre)
            .collect();
        if let (Some(landmark), [.., before, last]) = (landmark, &mut centres[..]) {
            *last = *before + Aabb::point(*before).gap_to(landmark);
        }
        // The bot may have moved on while the route was being found.
        let here = sim.body.at + to_centre;
        let is_clear = |line| is_clear(line, nav);
        let near = (0..centres.len().min(JOIN_WAYPOINTS))
            .filter(|index| *index == 0 || is_clear(Segment::new(here, centres[*index])));
        let first = near
            .min_by_key(|index| (centres[*index] - here).length_squared())
            .unwrap_or(0);
        centres.splice(..first, [here]);
        if smoothing {
            let margin = craft.clearance();
            budget.spend(centres.len() * SMOOTHING_STEPS);
            centres = smooth(
                &centres,
                V2::new(size.x / 2 + margin, size.y / 2 + margin),
                is_clear,
            );
        }
        let points = centres
            .into_iter()
            .map(|centre| centre - to_centre)
            .collect();
        Self {
            nodes,
            lands,
            landmark,
            ..Self::through(craft, points)
        }
    }

    fn through(craft: Craft, points: Vec<V2>) -> Self {
        let mut beyond = vec![Fx::ZERO; points.len()];
        for index in (1..points.len()).rev() {
            beyond[index - 1] =
                beyond[index].saturating_add((points[index] - points[index - 1]).length());
        }
        Self {
            craft,
            points,
            beyond,
            nodes: Vec::new(),
            lands: false,
            landmark: None,
        }
    }

    pub fn waypoints(&self, progress: &LineProgress) -> &[V2] {
        &self.points[progress.passed + 1..]
    }

    fn end(&self) -> V2 {
        self.points[self.points.len() - 1]
    }

    /// How far along the present line a point is, and that line's length.
    #[inline]
    fn along(&self, passed: usize, at: V2) -> (Fx, Fx) {
        let (from, length) = (
            self.points[passed],
            self.beyond[passed] - self.beyond[passed + 1],
        );
        let along = flight::dot(at - from, self.points[passed + 1] - from)
            .checked_div(length.to_bits().into());
        (Fx::from_bits(along.unwrap_or(0) as i32), length)
    }
}

impl Guide for Line {
    type Plan = LineProgress;

    fn horizon(&self) -> usize {
        if self.craft == Craft::Lander {
            LANDER_HORIZON
        } else {
            HORIZON
        }
    }

    fn candidates(
        &self,
        progress: &LineProgress,
        _: &SimBody,
        _: NavContext,
        threatened: bool,
    ) -> Vec<LineProgress> {
        use Buttons as B;
        let sides = [B::empty(), B::LEFT, B::RIGHT];
        let others: &[B] = if self.craft == Craft::TopDown {
            &[B::empty(), B::UP, B::DOWN]
        } else {
            &[B::empty(), B::JUMP]
        };
        let lengths: &[u8] = if threatened {
            &[SHORT_BURST, LONG_BURST]
        } else {
            &[SHORT_BURST]
        };
        let held = sides
            .into_iter()
            .flat_map(|side| others.iter().map(move |other| side | *other));
        let bursts = held.flat_map(|held| lengths.iter().map(move |ticks| (held, *ticks)));
        std::iter::once(Default::default())
            .chain(bursts)
            .map(|burst| LineProgress { burst, ..*progress })
            .collect()
    }

    #[inline]
    fn keys(
        &self,
        progress: &mut LineProgress,
        sim: &SimBody,
        nav: NavContext,
        _: usize,
    ) -> Buttons {
        let (at, last) = (sim.body.at, self.points.len() - 2);
        let (near, lead) = self.craft.tolerances();
        let (mut along, mut length) = self.along(progress.passed, at);
        while progress.passed < last
            && length - along < near
            && (self.points[progress.passed + 1] - at).is_within(near * 3)
        {
            progress.passed += 1;
            (along, length) = self.along(progress.passed, at);
        }
        if let (held, ticks @ 1..) = &mut progress.burst {
            *ticks -= 1;
            return *held;
        }
        let (from, to) = (
            self.points[progress.passed],
            self.points[progress.passed + 1],
        );
        let carrot = from
            + (to - from).scaled(
                (along + lead).clamp(Fx::ZERO, length).to_bits().into(),
                length.to_bits().into(),
            );
        let settles = self.lands
            && progress.passed == last
            && (to - at).is_within(SETTLE_RANGE)
            && (to.x - at.x).abs() < SETTLE_OFFSET;
        let bearing = flight::Bearing {
            towards: if settles {
                V2::new(to.x, to.y + SETTLE_DEPTH)
            } else {
                carrot
            } - at,
            to_corner: length - along,
            to_end: self.beyond[progress.passed] - along,
            settles,
        };
        self.craft.keys(bearing, sim, nav.physics)
    }

    fn remaining(
        &self,
        progress: &LineProgress,
        sim: &SimBody,
        nav: NavContext,
        _: usize,
    ) -> Option<Cost> {
        let next = progress.passed + 1;
        let left = (self.points[next] - sim.body.at)
            .length()
            .saturating_add(self.beyond[next]);
        let landed = self.lands && self.has_ended(sim, nav);
        let cost = if landed {
            0
        } else {
            travel(left, self.craft.cruising_speed(nav.physics))
                + TOUCHDOWN * Cost::from(self.lands)
        };
        // Burning fuel to dodge or to cut a corner may leave too little to arrive with.
        let spent = Cost::from(ochre_nav::FULL_TANK - self.craft.fuel(sim, nav.physics));
        Some(
            cost + if self.craft == Craft::Jetpack && !landed {
                spent * TICK / 16
            } else {
                0
            },
        )
    }

    #[inline]
    fn touches(&self, sim: &SimBody) -> bool {
        self.landmark
            .is_some_and(|landmark| landmark.overlaps(sim.body.bounds()))
    }

    fn has_ended(&self, sim: &SimBody, _: NavContext) -> bool {
        let is_near = |reach| (self.end() - sim.body.at).is_within(reach);
        match self.landmark {
            Some(_) => self.touches(sim),
            None if self.lands => sim.motor.grounded && is_near(LANDED_RANGE),
            None => !self.nodes.is_empty() && is_near(ARRIVED_RANGE),
        }
    }

    fn upcoming(&self, sim: &SimBody, nav: NavContext, count: usize) -> Vec<NodeId> {
        let distance =
            |index: &usize| (nav.atlas.place(self.nodes[*index]).at - sim.body.at).length_squared();
        let nearest = (0..self.nodes.len()).min_by_key(distance).unwrap_or(0);
        self.nodes[nearest..].iter().take(count).copied().collect()
    }
}

/// Whether a line meets nothing that stops or hurts a body.
fn is_clear(line: Segment, nav: NavContext) -> bool {
    let (terrain, tile) = (nav.physics.terrain, nav.physics.terrain.tile_size());
    let falls = nav.physics.gravity && line.to.y > line.from.y;
    let is_live = |obstacle: &Occupant| nav.props.passage(obstacle.id) != Passage::Clear;
    terrain.first_wall(line).is_none()
        && !(falls && line.cells(tile).any(|cell| terrain.is_platform(cell)))
        && !nav.atlas.is_crossed(line, is_live)
}
