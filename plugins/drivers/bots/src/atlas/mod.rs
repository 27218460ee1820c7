//! The graph of a level, which all bots share. A node is surveyed when a search first reaches it.
//!
//! It holds nothing that changes in play. An edge is marked with the doors, blocks and hazards that
//! it meets, and `PropForecast` prices it by their present state.

mod crossing;
mod lap;
mod node;
mod survey;

use std::collections::HashMap;

use bevy_ecs::entity::Entity;
use ochre_core::{Aabb, Axis, Cell, Fx, Segment, SimId, V2, px};
use ochre_exits::ExitClass;
use ochre_level::{BotAim, Object};
use ochre_nav::NavGrid;
use ochre_physics::{Body, Grid, Occupant, Presence, Surface, Terrain, Tile};
use ochre_props::{
    BarrelClass, BlockClass, CheckpointClass, DoorClass, HazardClass, Item, LanderClass, LiftClass,
    PadClass, PitClass, SpringClass, SwitchClass, Switches,
};
use ochre_sim::MatchContext;

use crate::{
    rules::{Physics, grid_of},
    sim_body::SimBody,
    units::StepBudget,
};

pub use lap::{Lap, STAGE};
pub use node::{AtlasNode, AtlasPlace, Craft, Edge, Mark, NodeId, Way};
pub use survey::LEAPS;

/// The work of surveying a node for a craft, in steps of the movement function.
const CROSSING_STEPS: usize = 24;
/// Feet less than this above a floor stand on it.
const FLOOR_SLACK: Fx = px(2);
/// A landmark is a little inside its object, so that a body which is not quite on its mark still
/// touches the object.
const LANDMARK_INSET: Fx = px(2);

pub struct Atlas {
    pub laps: Vec<Lap>,
    pub tiles: NavGrid,
    places: Vec<AtlasPlace>,
    ids: HashMap<AtlasNode, NodeId>,
    /// The props that stay put, with every door shut and with every door and block gone.
    shut: Grid,
    cleared: Grid,
    /// Doors, blocks and barrels, which are solid, and hazards.
    obstacles: Grid,
    pits: Grid,
    /// Where a body must be to take or use each object that is worth going to.
    landmarks: Grid,
    pads: Grid,
    has_lander: bool,
}

impl Atlas {
    pub fn new(context: &MatchContext) -> Self {
        let index = |pick: &dyn Fn(&Object) -> Option<(Aabb, Surface)>| {
            grid_of(context.objects().filter_map(|(id, object)| {
                let (bounds, surface) = pick(object)?;
                let presence = Presence {
                    surface,
                    ..Presence::default()
                };
                Some(Occupant::new(
                    id,
                    Entity::PLACEHOLDER,
                    &Body::filling(bounds),
                    presence,
                ))
            }))
        };
        let laps = context
            .objects_of()
            .map(|(id, object, LiftClass { route, one_way })| {
                Lap::new(id, object.bounds, route, !one_way)
            });
        let held = match context.rules().bots {
            BotAim::Hold(class) => Some(class),
            _ => None,
        };
        Self {
            laps: laps.collect(),
            tiles: NavGrid::new(&context.level().map.terrain),
            places: Vec::new(),
            ids: HashMap::new(),
            shut: index(&|object| spring(object).or(barrier(object))),
            cleared: index(&spring),
            obstacles: index(&|object| {
                barrier(object).or(zone(object, object.is::<HazardClass>()))
            }),
            pits: index(&|object| zone(object, object.is::<PitClass>())),
            landmarks: index(&|object| Some((landmark(object, held)?, Surface::Passable))),
            pads: index(&|object| zone(object, object.is::<PadClass>())),
            has_lander: context
                .objects()
                .any(|(_, object)| object.is::<LanderClass>()),
        }
    }

    #[inline]
    pub fn place(&self, id: NodeId) -> &AtlasPlace {
        &self.places[id as usize]
    }

    pub fn places(&self) -> &[AtlasPlace] {
        &self.places
    }

    #[inline]
    pub fn edges(&self, id: NodeId) -> &[Edge] {
        self.place(id).edges.as_deref().unwrap_or_default()
    }

    #[inline]
    pub fn id(&self, node: AtlasNode) -> Option<NodeId> {
        self.ids.get(&node).copied()
    }

    pub fn obstacles(&self) -> &[Occupant] {
        self.obstacles.all()
    }

    pub fn pits(&self) -> &[Occupant] {
        self.pits.all()
    }

    pub fn landmarks(&self) -> &Grid {
        &self.landmarks
    }

    /// Whether a line touches a pit, or an obstacle that `counts`.
    pub fn is_crossed(&self, line: Segment, counts: impl Fn(&Occupant) -> bool) -> bool {
        self.obstacles.crossing(line, counts).next().is_some()
            || self.pits.crossing(line, |_| true).next().is_some()
    }

    /// `at` counts only the first time that a node is named.
    pub fn add(&mut self, node: AtlasNode, at: V2) -> NodeId {
        *self.ids.entry(node).or_insert_with(|| {
            self.places.push(AtlasPlace {
                node,
                at,
                edges: None,
                arrivals: Vec::new(),
            });
            self.places.len() as NodeId - 1
        })
    }

    /// Finds the edges from a node, unless that has been done.
    pub fn survey(&mut self, id: NodeId, physics: Physics, budget: &mut StepBudget) {
        if self.place(id).edges.is_some() {
            return;
        }
        let edges = match self.place(id).node {
            AtlasNode::Touching(_) => Vec::new(),
            AtlasNode::Crossing(craft, cell) => {
                budget.spend(CROSSING_STEPS);
                self.crossings(craft, cell, physics)
            }
            _ => self.strides(id, physics, budget),
        };
        for (index, edge) in (0..).zip(&edges) {
            if matches!(edge.way, Way::Stride(_) | Way::Ride) {
                self.places[edge.to as usize].arrivals.push((id, index));
            }
        }
        self.places[id as usize].edges = Some(edges);
    }

    /// The node that a body on foot is at, and that node's position. There is none in mid-air.
    /// `phase` says how far through its lap each lift is.
    #[inline]
    pub fn locate(
        &self,
        sim: &SimBody,
        terrain: &Terrain,
        props: &Grid,
        phase: impl Fn(usize) -> usize,
    ) -> Option<(AtlasNode, V2)> {
        let (at, bounds, size) = (sim.body.at, sim.body.bounds(), terrain.tile_size());
        let cell_at = |x| terrain.cell_at(V2::new(x, at.y - Fx::DELTA));
        let middle = |cell: Cell| cell.bounds(size).centre();
        if sim.sprang {
            let spring = self.cleared.overlapping(bounds).next()?.bounds.foot();
            return Some((
                AtlasNode::Standing(terrain.cell_at(spring - V2::px(0, 1))),
                spring,
            ));
        }
        if !sim.motor.grounded {
            let cell = cell_at(at.x);
            return sim
                .is_climbing()
                .then(|| (AtlasNode::Climbing(cell), middle(cell)));
        }
        let on_tiles = [at.x, bounds.min.x, bounds.max.x - Fx::DELTA]
            .map(cell_at)
            .into_iter();
        let mut floors = on_tiles.filter(|cell| {
            has_floor(terrain, *cell) && cell.bounds(size).max.y - at.y < FLOOR_SLACK
        });
        let floor = floors.next();
        let on_floor = floor.map(|cell| (AtlasNode::Standing(cell), cell.bounds(size).foot()));
        if floor == Some(cell_at(at.x)) {
            return on_floor;
        }
        let under = bounds.shifted(V2::along(Axis::Y, Fx::DELTA));
        let holds = |prop: &&Occupant| {
            prop.bounds.min.y == at.y
                && matches!(prop.presence.surface, Surface::Solid | Surface::OneWay)
        };
        let Some(prop) = props.overlapping(under).find(holds) else {
            return on_floor;
        };
        if let Some(lift) = self.laps.iter().position(|lap| lap.id == prop.id) {
            let (lap, stage) = (&self.laps[lift], (phase(lift) / STAGE) as u16);
            let part = lap.part(at.x - prop.bounds.centre().x);
            return on_floor.or(Some((
                AtlasNode::Riding {
                    lift: lift as u16,
                    stage,
                    part,
                },
                lap.seat(stage, part),
            )));
        }
        let onto = |x: Fx| x.min(prop.bounds.max.x - Fx::DELTA).max(prop.bounds.min.x);
        let cell = cell_at(onto(at.x));
        Some((
            AtlasNode::Standing(cell),
            V2::new(onto(middle(cell).x), at.y),
        ))
    }

    /// How a body that goes through `path_ahead` meets each obstacle.
    fn marks(&self, path_ahead: &[Aabb], area: Aabb, props_stand: bool) -> Vec<Mark> {
        let near = self.obstacles.overlapping(area.grown(px(1)));
        let mark = |obstacle: &Occupant| {
            let ticks = |bounds: Aabb| {
                path_ahead
                    .iter()
                    .filter(|body| body.overlaps(bounds))
                    .count() as u16
            };
            match ticks(obstacle.bounds) {
                0 => {
                    (props_stand && obstacle.is_solid() && ticks(obstacle.bounds.grown(px(1))) > 0)
                        .then_some(Mark::Against(obstacle.id))
                }
                ticks => Some(Mark::Through(obstacle.id, ticks)),
            }
        };
        near.filter_map(mark).collect()
    }

    fn touching(&mut self, id: SimId, area: Aabb) -> NodeId {
        self.add(AtlasNode::Touching(id), area.foot())
    }
}

#[inline]
fn has_floor(terrain: &Terrain, cell: Cell) -> bool {
    let below = cell + Cell::new(0, 1);
    terrain.tile(below) == Tile::Wall || terrain.is_platform(below)
}

fn zone(object: &Object, wanted: bool) -> Option<(Aabb, Surface)> {
    wanted.then_some((object.bounds, Surface::Passable))
}

fn spring(object: &Object) -> Option<(Aabb, Surface)> {
    let spring: &SpringClass = object.get()?;
    Some((object.bounds, Surface::Spring(spring.tiles)))
}

fn barrier(object: &Object) -> Option<(Aabb, Surface)> {
    (object.is::<DoorClass>() || object.is::<BlockClass>() || object.is::<BarrelClass>())
        .then_some((object.bounds, Surface::Solid))
}

/// Where a bot must be to have touched an object that may be worth going to. `held` is the class
/// that the mode has bots stand in.
fn landmark(object: &Object, held: Option<&str>) -> Option<Aabb> {
    if object.is::<SwitchClass>() {
        return Some(object.bounds.grown(Switches::REACH / 2));
    }
    let is_landmark = object.get().is_some_and(|item: &Item| *item != Item::Coin)
        || object.traits.target.is_some()
        || object.traits.start
        || object.traits.gate
        || object.is::<ExitClass>()
        || object.is::<CheckpointClass>()
        || held == Some(&object.class);
    let size = object.bounds.size();
    is_landmark.then(|| {
        object
            .bounds
            .grown(-LANDMARK_INSET.min(size.x.min(size.y) / 4))
    })
}
