//! A leg in a craft: straight lines between waypoints.

use ochre_core::{Aabb, Buttons, Fx, Segment, V2, px};
use ochre_nav::{Cost, Visit, smooth};
use ochre_physics::Occupant;

use super::{Ground, flight, lookahead::Guide};
use crate::{
    atlas::{AtlasNode, Craft, NodeId},
    props::Passage,
    puppet::Puppet,
    units::{StepBudget, TICK, travel},
};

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
pub struct Pursuit {
    /// The index of the waypoint that it has last passed.
    passed: usize,
    /// Keys that are held for some ticks before the pursuit goes on.
    burst: (Buttons, u8),
}

impl Line {
    pub fn stay(craft: Craft, puppet: &Puppet) -> Self {
        Self::through(craft, vec![puppet.body.at; 2])
    }

    pub fn new(
        craft: Craft,
        visits: &[Visit],
        lands: bool,
        puppet: &Puppet,
        ground: Ground,
        smoothing: bool,
        budget: &mut StepBudget,
    ) -> Self {
        let (atlas, physics) = (ground.atlas, ground.physics);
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
        let here = puppet.body.at + to_centre;
        let is_clear = |line| is_clear(line, ground);
        let near = (0..centres.len().min(24))
            .filter(|index| *index == 0 || is_clear(Segment::new(here, centres[*index])));
        let first = near
            .min_by_key(|index| (centres[*index] - here).length_squared())
            .unwrap_or(0);
        centres.splice(..first, [here]);
        if smoothing {
            let margin = px(match craft {
                Craft::TopDown => 1,
                Craft::Jetpack => 3,
                Craft::Lander => 9,
            });
            budget.spend(centres.len() * 12);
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

    pub fn waypoints(&self, pursuit: &Pursuit) -> &[V2] {
        &self.points[pursuit.passed + 1..]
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
    type Plan = Pursuit;

    fn horizon(&self) -> usize {
        if self.craft == Craft::Lander { 48 } else { 26 }
    }

    fn candidates(
        &self,
        pursuit: &Pursuit,
        _: &Puppet,
        _: Ground,
        threatened: bool,
    ) -> Vec<Pursuit> {
        use Buttons as B;
        let sides = [B::empty(), B::LEFT, B::RIGHT];
        let others: &[B] = if self.craft == Craft::TopDown {
            &[B::empty(), B::UP, B::DOWN]
        } else {
            &[B::empty(), B::JUMP]
        };
        let lengths: &[u8] = if threatened { &[6, 24] } else { &[6] };
        let held = sides
            .into_iter()
            .flat_map(|side| others.iter().map(move |other| side | *other));
        let bursts = held.flat_map(|held| lengths.iter().map(move |ticks| (held, *ticks)));
        std::iter::once(Default::default())
            .chain(bursts)
            .map(|burst| Pursuit { burst, ..*pursuit })
            .collect()
    }

    #[inline]
    fn keys(&self, pursuit: &mut Pursuit, puppet: &Puppet, ground: Ground, _: usize) -> Buttons {
        let (at, last) = (puppet.body.at, self.points.len() - 2);
        let (near, lead) = self.craft.tolerances();
        let (mut along, mut length) = self.along(pursuit.passed, at);
        while pursuit.passed < last
            && length - along < near
            && (self.points[pursuit.passed + 1] - at).is_within(near * 3)
        {
            pursuit.passed += 1;
            (along, length) = self.along(pursuit.passed, at);
        }
        if let (held, ticks @ 1..) = &mut pursuit.burst {
            *ticks -= 1;
            return *held;
        }
        let (from, to) = (self.points[pursuit.passed], self.points[pursuit.passed + 1]);
        let carrot = from
            + (to - from).scaled(
                (along + lead).clamp(Fx::ZERO, length).to_bits().into(),
                length.to_bits().into(),
            );
        let settles = self.lands
            && pursuit.passed == last
            && (to - at).is_within(px(14))
            && (to.x - at.x).abs() < px(7);
        let bearing = flight::Bearing {
            towards: if settles {
                V2::new(to.x, to.y + px(16))
            } else {
                carrot
            } - at,
            to_corner: length - along,
            to_end: self.beyond[pursuit.passed] - along,
            settles,
        };
        self.craft.keys(bearing, puppet, ground.physics)
    }

    fn remaining(
        &self,
        pursuit: &Pursuit,
        puppet: &Puppet,
        ground: Ground,
        _: usize,
    ) -> Option<Cost> {
        let next = pursuit.passed + 1;
        let left = (self.points[next] - puppet.body.at)
            .length()
            .saturating_add(self.beyond[next]);
        let landed = self.lands && self.has_ended(puppet, ground);
        let cost = if landed {
            0
        } else {
            travel(left, self.craft.cruising_speed(ground.physics))
                + 10 * TICK * Cost::from(self.lands)
        };
        // Burning fuel to dodge or to cut a corner may leave too little to arrive with.
        let spent = Cost::from(ochre_nav::FULL_TANK - self.craft.fuel(puppet, ground.physics));
        Some(
            cost + if self.craft == Craft::Jetpack && !landed {
                spent * TICK / 16
            } else {
                0
            },
        )
    }

    #[inline]
    fn touches(&self, puppet: &Puppet) -> bool {
        self.landmark
            .is_some_and(|landmark| landmark.overlaps(puppet.body.bounds()))
    }

    fn has_ended(&self, puppet: &Puppet, _: Ground) -> bool {
        let is_near = |reach| (self.end() - puppet.body.at).is_within(px(reach));
        match self.landmark {
            Some(_) => self.touches(puppet),
            None if self.lands => puppet.motor.grounded && is_near(20),
            None => !self.nodes.is_empty() && is_near(12),
        }
    }

    fn upcoming(&self, puppet: &Puppet, ground: Ground, count: usize) -> Vec<NodeId> {
        let distance = |index: &usize| {
            (ground.atlas.place(self.nodes[*index]).at - puppet.body.at).length_squared()
        };
        let nearest = (0..self.nodes.len()).min_by_key(distance).unwrap_or(0);
        self.nodes[nearest..].iter().take(count).copied().collect()
    }
}

/// Whether a line meets nothing that stops or hurts a body.
fn is_clear(line: Segment, ground: Ground) -> bool {
    let (terrain, tile) = (ground.physics.terrain, ground.physics.terrain.tile_size());
    let falls = ground.physics.gravity && line.to.y > line.from.y;
    let is_live = |obstacle: &Occupant| ground.props.passage(obstacle.id) != Passage::Clear;
    terrain.first_wall(line).is_none()
        && !(falls && line.cells(tile).any(|cell| terrain.is_platform(cell)))
        && !ground.atlas.is_crossed(line, is_live)
}
