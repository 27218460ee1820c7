//! Finds the edges from a node for whatever crosses tiles freely, at the shared grid's costs.

use ochre_core::{Aabb, Cell, Fx, Speed, V2, px};
use ochre_nav::{Cost, FULL_TANK, Fuel};
use ochre_physics::{Occupant, Platforms};

use super::{Atlas, AtlasNode, Craft, Edge, Mark, NodeId, Way};
use crate::{
    rules::Physics,
    sim_body::SimBody,
    units::{TICK, travel},
};

/// Steps beside a wall cost ten times their time, so a hazard must weigh more here than on foot.
const HAZARD_TICKS: u16 = 40;
/// What landing costs.
const LANDING: Cost = 40 * TICK;
/// What a stop to refuel takes, besides filling the tank.
const REFUEL_STOP_TICKS: u32 = 60;
/// The fuel to plan for, as a share of what holding off gravity burns.
const JETPACK_BURN_PERCENT: i64 = 110;
const LANDER_BURN_PERCENT: i64 = 220;

impl Craft {
    pub fn size(self, physics: Physics) -> V2 {
        match self {
            Craft::Lander => physics.tuning.lander.size,
            _ => physics.tuning.size,
        }
        .seen(physics.gravity)
    }

    pub fn cruising_speed(self, physics: Physics) -> Speed {
        let tuning = physics.tuning;
        match self {
            Craft::TopDown => tuning.top_down_speed,
            Craft::Jetpack => tuning.run_speed,
            Craft::Lander => Speed(tuning.lander.safe_speed.0 * 3 / 2),
        }
    }

    /// What is left in a body's tank.
    pub fn fuel(self, sim: &SimBody, physics: Physics) -> Fuel {
        let (left, tank) = match self {
            Craft::TopDown => return FULL_TANK,
            Craft::Jetpack => (
                sim.motor.jetpack.unwrap_or_default(),
                physics.tuning.jetpack.fuel,
            ),
            Craft::Lander => (sim.motor.lander_fuel, physics.tuning.lander.fuel),
        };
        (u64::from(left.0) * u64::from(FULL_TANK) / u64::from(tank.0.max(1))).min(FULL_TANK.into())
            as Fuel
    }

    /// What a step burns: the share of its time that thrust must hold off gravity, and some to spare.
    fn burn(self, step: Cell, physics: Physics) -> Fuel {
        let (tuning, lander) = (physics.tuning, &physics.tuning.lander);
        let (gravity, thrust, tank, percent) = match self {
            Craft::TopDown => return 0,
            Craft::Jetpack if step == Cell::new(0, 1) => return 0,
            Craft::Jetpack => (
                tuning.gravity,
                tuning.jetpack.thrust,
                tuning.jetpack.fuel,
                JETPACK_BURN_PERCENT,
            ),
            Craft::Lander => (
                lander.gravity,
                lander.thrust,
                lander.fuel,
                LANDER_BURN_PERCENT,
            ),
        };
        let time = i64::from(travel(
            physics.terrain.tile_size().x,
            self.cruising_speed(physics),
        ));
        let burnt = time * i64::from(gravity.0.to_bits()) / i64::from(thrust.0.to_bits().max(1))
            * percent
            / 100;
        (burnt * i64::from(FULL_TANK) / (i64::from(TICK) * i64::from(tank.0.max(1))))
            .min(Fuel::MAX.into()) as Fuel
    }

    /// The body, centred on the cell's column and on the rows that it needs from that cell up.
    fn bounds_in(self, cell: Cell, physics: Physics) -> Aabb {
        let (size, tile) = (self.size(physics), physics.terrain.tile_size());
        let spare = (-size.y).rem_euclid(tile.y);
        Aabb::standing(
            cell.bounds(tile).foot() - V2::new(Fx::ZERO, spare / 2),
            size,
        )
    }
}

impl Atlas {
    /// The node for a craft in a cell, if it fits there.
    pub fn crossing(&mut self, craft: Craft, cell: Cell, physics: Physics) -> Option<NodeId> {
        let bounds = craft.bounds_in(cell, physics);
        let fits = !physics.terrain.overlaps_wall(bounds)
            && self.pits.overlapping(bounds).next().is_none();
        fits.then(|| self.add(AtlasNode::Crossing(craft, cell), bounds.foot()))
    }

    /// The node nearest to a craft whose bottom centre is `at`.
    pub fn crossing_near(&mut self, craft: Craft, at: V2, physics: Physics) -> Option<NodeId> {
        let around = Aabb::point(at).grown(physics.terrain.tile_size().x);
        let mut cells: Vec<_> = around.cells(physics.terrain.tile_size()).collect();
        cells.sort_by_key(|cell| (craft.bounds_in(*cell, physics).foot() - at).length_squared());
        cells
            .into_iter()
            .find_map(|cell| self.crossing(craft, cell, physics))
    }

    pub(super) fn crossings(&mut self, craft: Craft, cell: Cell, physics: Physics) -> Vec<Edge> {
        let (terrain, here) = (physics.terrain, craft.bounds_in(cell, physics));
        let (tile, speed) = (terrain.tile_size(), craft.cruising_speed(physics));
        let mut edges = Vec::new();
        for (next, cost) in self.tiles.steps(cell).collect::<Vec<_>>() {
            let swept = here.union(craft.bounds_in(next, physics));
            let is_floor = |under: Cell| under.y > cell.y && terrain.is_platform(under);
            let lands = physics.gravity && swept.cells(tile).any(is_floor);
            if lands
                || terrain.overlaps_wall(swept)
                || self.cleared.overlapping(swept).any(Occupant::is_solid)
                || self.pits.overlapping(swept).next().is_some()
            {
                continue;
            }
            let marks = self
                .obstacles
                .overlapping(swept)
                .map(|obstacle| Mark::Through(obstacle.id, HAZARD_TICKS))
                .collect();
            if let Some(to) = self.crossing(craft, next, physics) {
                let way = Way::Cross {
                    burns: craft.burn(next - cell, physics),
                };
                edges.push(Edge {
                    to,
                    cost: travel(tile.x, speed).saturating_mul(cost) / 100,
                    way,
                    marks,
                });
            }
        }

        let mut link = |to, cost, way| edges.push(Edge::unmarked(to, cost, way));
        let reach = here.union(cell.bounds(tile));
        for landmark in self
            .landmarks
            .overlapping(reach)
            .copied()
            .collect::<Vec<_>>()
        {
            let cost = travel((landmark.bounds.centre() - here.centre()).length(), speed);
            link(
                self.touching(landmark.id, landmark.bounds),
                cost,
                Way::Cross { burns: 0 },
            );
        }
        let foot = cell.bounds(tile).foot();
        let sole = Aabb::standing(foot, V2::new(px(1), here.size().y));
        if physics.gravity && physics.among(&self.cleared).supports(sole, Platforms::Hold) {
            link(
                self.add(AtlasNode::Standing(cell), foot),
                LANDING,
                Way::Change,
            );
            if craft == Craft::Lander {
                let lander = &physics.tuning.lander;
                let on_pad = self.pads.near(sole, px(0)).next().is_some();
                let rate = if on_pad {
                    Cost::from(lander.pad_refuel_rate) + 1
                } else {
                    1
                };
                link(
                    self.add(AtlasNode::Crossing(craft, cell), foot),
                    (lander.fuel.0 / rate)
                        .saturating_add(REFUEL_STOP_TICKS)
                        .saturating_mul(TICK),
                    Way::Change,
                );
            }
        }
        edges
    }
}
