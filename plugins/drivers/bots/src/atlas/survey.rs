//! Finds the edges from a node on foot, by trying each stride with the real movement function.

use bevy_ecs::entity::Entity;
use ochre_core::{Aabb, Buttons, Cell, Facing, Segment, SimId, V2, px};
use ochre_nav::Cost;
use ochre_physics::{Body, Grid, Motor, Occupant, Presence, Stance, Surface, Tile};

use super::{Atlas, AtlasNode, Craft, Edge, Mark, NodeId, STAGE, Way};
use crate::{
    rules::{Physics, grid_of},
    sim_body::SimBody,
    stride::{Act, MoveStyle::*, Stride},
    units::{StepBudget, TICK, travel},
};

const LONGEST_FALL: usize = 400;
/// Walking is preferred to a jump that is barely quicker.
const RISK: Cost = 6 * TICK;

/// What a fall costs that would leave a lander behind for good.
const STRANDING: Cost = 3000 * TICK;

/// Tried both ways from every node.
pub const LEAPS: [Stride; 7] = [
    Stride::new(Walk, 1),
    Stride::new(Jump, 0),
    Stride::new(Jump, 1),
    Stride::new(Jump, 2),
    Stride::new(Jump, 3),
    Stride::new(Jump, 4),
    Stride::new(Jump, 12),
];
/// Tried beside an edge, on a ladder and on a spring.
const FALLS: [Stride; 12] = [
    Stride::new(Walk, 2),
    Stride::new(Walk, 3),
    Stride::new(Walk, 5),
    Stride::new(Walk, 12),
    Stride::new(Walk, -1).via(1, 14),
    Stride::new(Walk, 3).via(1, 28),
    Stride::new(Walk, 2).via(0, 20),
    Stride::new(Hop, 2),
    Stride::new(Hop, 3),
    Stride::new(Leap, 5),
    Stride::new(Leap, 6),
    Stride::new(Leap, 12),
];
/// Tried under a ledge.
const DETOURS: [Stride; 2] = [
    Stride::new(Jump, 2).via(0, 12),
    Stride::new(Jump, 0).via(1, 14),
];

/// Tried beside a wind, which may lift it for as long as it stays in it.
const GLIDES: [Stride; 8] = [
    Stride::new(Walk, 12).via(1, 50),
    Stride::new(Walk, 12).via(1, 100),
    Stride::new(Walk, 12).via(1, 170),
    Stride::new(Walk, 12).via(1, 255),
    Stride::new(Walk, -3).via(1, 50),
    Stride::new(Walk, -3).via(1, 100),
    Stride::new(Walk, -3).via(1, 170),
    Stride::new(Walk, -3).via(1, 255),
];
const TELEPORT: Cost = 20 * TICK;

/// One stride, tried.
struct Trial {
    stride: Stride,
    path_ahead: Vec<Aabb>,
    area: Aabb,
    /// None if it ends in a pit, or never.
    end: Option<(AtlasNode, V2)>,
    props_stand: bool,
}

impl Atlas {
    pub(super) fn strides(
        &mut self,
        id: NodeId,
        physics: Physics,
        budget: &mut StepBudget,
    ) -> Vec<Edge> {
        let (node, at) = (self.place(id).node, self.place(id).at);
        let mut edges = Vec::new();
        for trial in self.trials(node, at, physics) {
            budget.spend(trial.path_ahead.len() * 3 / 2);
            for edge in self.edges_of(&trial, node, physics) {
                match edges
                    .iter_mut()
                    .find(|known: &&mut Edge| known.to == edge.to && known.marks == edge.marks)
                {
                    Some(known) if known.cost > edge.cost => *known = edge,
                    Some(_) => {}
                    None => edges.push(edge),
                }
            }
        }
        let mut link = |to, cost, way| edges.push(Edge::unmarked(to, cost, way));
        match node {
            AtlasNode::Riding { lift, stage, part } => {
                let lap = &self.laps[usize::from(lift)];
                let ride = ((stage + 1) % lap.stages(), part, Way::Ride);
                let sidesteps = [-1, 1].into_iter().filter(|side| part != *side);
                let sidesteps = sidesteps
                    .map(|side| (stage, part + side, Way::Stride(Stride::new(Walk, side))));
                for (stage, part, way) in sidesteps.chain([ride]) {
                    let seat = self.laps[usize::from(lift)].seat(stage, part);
                    let cost = if way == Way::Ride {
                        STAGE as Cost * TICK
                    } else {
                        travel(seat.x - at.x, physics.tuning.run_speed)
                    };
                    if !physics.terrain.overlaps_wall(Aabb::standing(
                        seat,
                        physics.tuning.crouched_size.seen(true),
                    )) {
                        link(
                            self.add(AtlasNode::Riding { lift, stage, part }, seat),
                            cost,
                            way,
                        );
                    }
                }
            }
            AtlasNode::Standing(cell) => {
                if let Some(aloft) = self.crossing(Craft::Jetpack, cell, physics) {
                    link(aloft, 2 * RISK, Way::Change);
                }
            }
            AtlasNode::Perched(_) => {
                if let Some(aloft) = self.crossing_near(Craft::Jetpack, at, physics)
                    && physics
                        .terrain
                        .first_wall(Segment::new(
                            at - V2::px(0, 8),
                            self.place(aloft).at - V2::px(0, 8),
                        ))
                        .is_none()
                {
                    link(aloft, 2 * RISK, Way::Change);
                }
            }
            _ => {}
        }
        edges
    }

    /// The way on from an object, if it is a teleporter.
    pub(super) fn teleport(&mut self, id: SimId, physics: Physics) -> Option<Edge> {
        let to = *self.teleporters.get(&id)?;
        let arrival = if physics.gravity {
            let from = AtlasNode::Touching(id);
            let (node, at) = self
                .try_stride(Stride::new(Wait, 0), from, to, &self.shut, physics)
                .end?;
            self.add(node, at)
        } else {
            self.crossing_near(Craft::TopDown, to, physics)?
        };
        Some(Edge::unmarked(arrival, TELEPORT, Way::Teleport(id)))
    }

    fn trials(&self, node: AtlasNode, at: V2, physics: Physics) -> Vec<Trial> {
        let terrain = physics.terrain;
        let cell = terrain.cell_at(at - V2::px(0, 1));
        let tile = |x, y| terrain.tile(cell + Cell::new(x, y));
        let lift = match node {
            AtlasNode::Riding { lift, stage, .. } => {
                let lap = &self.laps[usize::from(lift)];
                let presence = Presence {
                    surface: Surface::OneWay,
                    ..Presence::default()
                };
                let body = Body::filling(lap.bounds(usize::from(stage) * STAGE));
                Some(grid_of(
                    [Occupant::new(lap.id, Entity::PLACEHOLDER, &body, presence)].into_iter(),
                ))
            }
            _ => None,
        };
        let on_spring = self.springs.near(Aabb::point(at), px(1)).next().is_some();
        let near = self
            .cleared
            .near(Aabb::point(at), terrain.tile_size().x)
            .map(|prop| prop.presence.surface);
        let near: Vec<_> = near.collect();
        let has_edge = |side| {
            tile(side, 0) != Tile::Wall && !super::has_floor(terrain, cell + Cell::new(side, 0))
        };
        let covered = (-1..=1).any(|x| (-3..=-1).any(|y| tile(x, y) == Tile::Wall));

        let mut strides = vec![Stride::new(Wait, 0)];
        strides.extend(LEAPS.into_iter().flat_map(Stride::both_ways));
        for (side, index) in [(1, 0), (-1, 1)] {
            let this_way = |stride: &Stride| stride.both_ways().nth(index);
            if on_spring || lift.is_none() && has_edge(side) {
                strides.extend(FALLS.iter().filter_map(this_way));
            }
            if near
                .iter()
                .any(|surface| matches!(surface, Surface::Wind(_)))
            {
                strides.extend(GLIDES.iter().filter_map(this_way));
            }
            if covered && lift.is_none() {
                strides.extend(DETOURS.iter().filter_map(this_way));
            }
            let beside = Aabb::standing(
                at + V2::new(terrain.tile_size().x * side, px(0)),
                physics.tuning.size.seen(true),
            );
            if !physics.among(&self.shut).is_free(beside) {
                strides.extend(this_way(&Stride::new(Crawl, 1)));
            }
        }
        if tile(0, 1) != Tile::Wall {
            strides.extend(
                [0, 2]
                    .into_iter()
                    .flat_map(|to| Stride::new(Drop, to).both_ways()),
            );
        }
        if (-1..=1).any(|y| tile(0, y) == Tile::Ladder) || near.contains(&Surface::Water) {
            strides.extend([Stride::new(Ascend, 0), Stride::new(Descend, 0)]);
        }
        let meets_ladder = |stride: &&Stride| {
            matches!(stride.gait, Walk | Jump | Leap)
                && (-4..=4).any(|y| tile(stride.to.into(), y) == Tile::Ladder)
        };
        let grabs: Vec<_> = strides
            .iter()
            .filter(meets_ladder)
            .map(|stride| Stride {
                grabs: true,
                ..*stride
            })
            .collect();

        let mut trials = Vec::new();
        for stride in strides.into_iter().chain(grabs) {
            let trial = self.try_stride(
                stride,
                node,
                at,
                lift.as_ref().unwrap_or(&self.shut),
                physics,
            );
            let meets_prop = self
                .obstacles
                .near(trial.area, px(1))
                .any(Occupant::is_solid);
            trials.push(Trial {
                props_stand: lift.is_none(),
                ..trial
            });
            if meets_prop && lift.is_none() {
                trials.push(self.try_stride(stride, node, at, &self.cleared, physics));
            }
        }
        trials
    }

    fn try_stride(
        &self,
        stride: Stride,
        node: AtlasNode,
        at: V2,
        props: &Grid,
        physics: Physics,
    ) -> Trial {
        let (tuning, around) = (physics.tuning, physics.among(props));
        let mut sim = SimBody::new(
            Body::new(at, tuning.size.seen(true)),
            Motor::new(Facing::Right),
        );
        if physics.terrain.overlaps_wall(sim.body.bounds()) {
            (sim.motor.stance, sim.body.size) = (Stance::Crouched, tuning.crouched_size.seen(true));
        } else if matches!(node, AtlasNode::Climbing(_)) {
            sim.motor.stance = Stance::Climbing;
        }
        // A tick at rest gives it its footing, or fires the spring.
        sim.step(Buttons::empty(), tuning, &around);

        let mut act = Act::new(stride, at.x, Some(node));
        let mut path_ahead = vec![sim.body.bounds()];
        let (mut area, mut end) = (path_ahead[0], None);
        while end.is_none() && path_ahead.len() < LONGEST_FALL {
            sim.step(act.keys(&sim, physics), tuning, &around);
            let bounds = sim.body.bounds();
            if self.pits.overlapping(bounds).next().is_some() {
                break;
            }
            path_ahead.push(bounds);
            area = area.union(bounds);
            let here = self.locate(&sim, physics.terrain, props, |_| 0);
            let stays = stride.gait == Wait && here.is_some();
            end = here.filter(|(here, _)| stays || act.is_over(&sim, Some(*here)));
        }
        Trial {
            stride,
            path_ahead,
            area,
            end,
            props_stand: false,
        }
    }

    /// To where it ends, to each landmark that it touches, and to each lift that could catch it.
    fn edges_of(&mut self, trial: &Trial, from: AtlasNode, physics: Physics) -> Vec<Edge> {
        let Trial {
            stride,
            ref path_ahead,
            area,
            end,
            props_stand,
        } = *trial;
        let marks = |atlas: &Self, ticks: usize| -> Vec<Mark> {
            atlas.marks(&path_ahead[..=ticks], area, props_stand)
        };
        let risk = if matches!(stride.gait, Hop | Jump | Leap) || stride.via.is_some() {
            RISK
        } else {
            0
        };
        let strands = self.has_lander
            && end.is_some_and(|(_, at)| physics.is_one_way_fall(at.y - path_ahead[0].max.y));
        let risk = risk + if strands { STRANDING } else { 0 };
        let edge = |to, cost, marks| Edge {
            to,
            cost: cost + risk,
            way: Way::Stride(stride),
            marks,
        };
        let mut edges = Vec::new();

        if let Some((node, at)) = end {
            let ticks = path_ahead.len() - 1;
            let whole = marks(self, ticks);
            if node != from && !matches!(node, AtlasNode::Riding { .. }) {
                let (first, last, speed) = (
                    path_ahead[0].foot(),
                    path_ahead[ticks].foot(),
                    physics.tuning.run_speed,
                );
                // A walk is usually taken at a run, and was surveyed from rest.
                let strolls = stride.gait == Walk && area.size().y == path_ahead[0].size().y;
                let cost = if strolls {
                    travel(at.x - first.x, speed)
                } else {
                    ticks as Cost * TICK + travel((at - last).length(), speed)
                };
                edges.push(edge(self.add(node, at), cost, whole.clone()));
            }
            let landmarks: Vec<_> = self.landmarks.overlapping(area).copied().collect();
            for landmark in landmarks {
                if let Some(ticks) = path_ahead
                    .iter()
                    .position(|body| body.overlaps(landmark.bounds))
                {
                    edges.push(edge(
                        self.touching(landmark.id, landmark.bounds),
                        ticks as Cost * TICK,
                        whole.clone(),
                    ));
                }
            }
        }
        for (lift, lap) in (0..)
            .zip(self.laps.iter())
            .filter(|(_, lap)| lap.sweep.grown(px(1)).overlaps(area))
            .map(|(lift, lap)| (lift, lap.stages()))
            .collect::<Vec<_>>()
        {
            if matches!(from, AtlasNode::Riding { lift: own, .. } if own == lift) {
                continue;
            }
            for stage in 0..lap {
                let lap = &self.laps[usize::from(lift)];
                let deck = lap.bounds(usize::from(stage) * STAGE);
                let lands = |pair: &[Aabb]| {
                    (pair[0].max.y..pair[1].max.y).contains(&deck.min.y)
                        && (deck.min.x..deck.max.x).contains(&pair[1].foot().x)
                };
                if let Some(ticks) = path_ahead.windows(2).position(lands) {
                    let part = lap.part(path_ahead[ticks].foot().x - deck.centre().x);
                    let (seat, wait) = (lap.seat(stage, part), lap.ticks() / 2);
                    let to = self.add(AtlasNode::Riding { lift, stage, part }, seat);
                    edges.push(edge(
                        to,
                        (ticks + wait) as Cost * TICK + RISK,
                        marks(self, ticks),
                    ));
                }
            }
        }
        edges
    }
}
