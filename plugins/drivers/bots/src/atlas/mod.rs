//! The graph of a level, which all bots share. A node is surveyed when a search first reaches it.
//!
//! It holds nothing that changes in play. An edge is marked with the doors, blocks and hazards that
//! it meets, and `PropForecast` prices it by their present state.

mod crossing;
mod lap;
mod node;
mod objects;
mod survey;

use std::collections::{BTreeMap, HashMap};

use bevy_ecs::entity::Entity;
use ochre_core::{Aabb, Axis, Cell, Fx, Segment, SimId, V2, px};

use ochre_level::{BotAim, Object};
use ochre_nav::NavGrid;
use ochre_physics::{Body, Grid, Occupant, Presence, Stance, Surface, Terrain, Tile};
use ochre_props::{
    HazardClass, LanderClass, LiftClass, PadClass, PitClass, Switches, TeleporterClass,
};
use ochre_sim::MatchContext;

use crate::{
    rules::{Physics, grid_of},
    sim_body::SimBody,
    units::StepBudget,
};

pub use lap::{Lap, STAGE};
pub use node::{AtlasNode, AtlasPlace, Craft, Edge, Mark, NodeId, Way};
use objects::{barrier, boxes, fixture, landmark, spring};
pub use survey::LEAPS;

/// The work of surveying a node for a craft, in steps of the movement function.
const CROSSING_STEPS: usize = 24;
/// Feet less than this above a floor stand on it.
const FLOOR_SLACK: Fx = px(2);

pub struct Atlas {
    pub laps: Vec<Lap>,
    pub tiles: NavGrid,
    places: Vec<AtlasPlace>,
    ids: HashMap<AtlasNode, NodeId>,
    /// The props that stay put, with every door shut and with every door and block gone.
    shut: Grid,
    cleared: Grid,
    springs: Grid,
    /// Where each teleporter sends a body's bottom centre.
    pub teleporters: BTreeMap<SimId, V2>,
    /// Doors, blocks, barrels and soil, which are solid, and hazards.
    obstacles: Grid,
    pits: Grid,
    /// Where a body must be to take or use each object that is worth going to.
    landmarks: Grid,
    pads: Grid,
    has_lander: bool,
}

impl Atlas {
    /// Belts, winds and water are taken to stay as `switches` have them.
    pub fn new(context: &MatchContext, switches: &Switches) -> Self {
        let occupant = |id, bounds, surface| {
            let presence = Presence {
                surface,
                ..Presence::default()
            };
            Occupant::new(id, Entity::PLACEHOLDER, &Body::filling(bounds), presence)
        };
        let index = |pick: &dyn Fn(&Object) -> Option<Surface>| {
            let picked = context
                .objects()
                .filter_map(|(id, object)| Some((id, boxes(object), pick(object)?)));
            grid_of(picked.flat_map(|(id, boxes, surface)| {
                boxes
                    .into_iter()
                    .map(move |bounds| occupant(id, bounds, surface))
            }))
        };
        let zone = |is_wanted: bool| is_wanted.then_some(Surface::Passable);
        let teleporters =
            context
                .objects_of()
                .filter_map(|(id, object, TeleporterClass { offset })| {
                    let to = Body::new(
                        object.bounds.foot() + (*offset)?,
                        context.tuning().movement.size.seen(context.gravity()),
                    );
                    Some((id, context.unstuck(to, &[]).at))
                });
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
            shut: index(&|object| fixture(object, switches).or(barrier(object))),
            cleared: index(&|object| fixture(object, switches)),
            springs: index(&spring),
            teleporters: teleporters.collect(),
            obstacles: index(&|object| barrier(object).or(zone(object.is::<HazardClass>()))),
            pits: index(&|object| zone(object.is::<PitClass>())),
            landmarks: grid_of(context.objects().filter_map(|(id, object)| {
                Some(occupant(id, landmark(object, held)?, Surface::Passable))
            })),
            pads: index(&|object| zone(object.is::<PadClass>())),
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
            AtlasNode::Touching(id) => Vec::from_iter(self.teleport(id, physics)),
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
            let spring = self.springs.overlapping(bounds).next()?.bounds.foot();
            return Some((
                AtlasNode::Standing(terrain.cell_at(spring - V2::px(0, 1))),
                spring,
            ));
        }
        if !sim.motor.grounded {
            let cell = cell_at(at.x);
            let depth = if sim.motor.stance == Stance::Swimming {
                at.y
            } else {
                middle(cell).y
            };
            return sim
                .is_climbing()
                .then(|| (AtlasNode::Climbing(cell), V2::new(middle(cell).x, depth)));
        }
        let is_on_lift = || {
            (props.overlapping(bounds.grown(Fx::DELTA)))
                .any(|prop| self.laps.iter().any(|lap| lap.id == prop.id))
        };
        if terrain.meets_shapes(bounds.grown(px(4))) && !is_on_lift() {
            return Some((AtlasNode::Perched(Cell::at(at, size.scaled(1, 2))), at));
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
        let holds = |prop: &&Occupant| prop.bounds.min.y == at.y && prop.presence.surface.holds();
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
