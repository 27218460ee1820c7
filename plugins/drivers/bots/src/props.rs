//! The present state of a level's doors, blocks, hazards and lifts, and where the lifts will be.

use std::collections::VecDeque;

use ochre_core::{Aabb, SimId, Tick, V2, stable_hash};
use ochre_nav::Cost;
use ochre_physics::{Grid, Occupant};
use ochre_props::{BarrelClass, DoorClass, HazardClass, LiftClass, SoilClass};

use crate::{
    atlas::{Atlas, AtlasNode, Edge, Mark, STAGE, Way},
    rules::Rules,
    units::TICK,
};

/// How many ticks ahead the lifts are known.
pub const FORECAST: usize = 256;
/// What it costs to open a door, and to shoot a barrel out of the way.
const DOOR_TOLL: Cost = 12 * TICK;
const BARREL_TOLL: Cost = 200 * TICK;
const DIGGING_TOLL: Cost = 60 * TICK;
/// What a tick in a hazard costs for each point of its damage, up to `MAX_HAZARD_DAMAGE`.
const HAZARD_TOLL: Cost = TICK / 2;
const DEADLY_HAZARD_TOLL: Cost = 4 * TICK;
const MAX_HAZARD_DAMAGE: Cost = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Passage {
    #[default]
    Clear,
    /// A door that `use` opens.
    Shut,
    Locked,
    /// With that much health.
    Breakable(u16),
    Explosive,
    /// Soft ground, while someone has the means to dig it.
    Diggable,
    /// What each tick inside it costs.
    Harmful(Cost),
}

#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    phase: usize,
    running: bool,
}

#[derive(Default)]
pub struct PropForecast {
    /// Changes whenever a way opens or closes.
    pub layout: u64,
    pub parked_landers: Vec<Aabb>,
    /// By `SimId`.
    passages: Vec<Passage>,
    lifts: Vec<Motion>,
    /// The teleporters that are off.
    disabled: Vec<SimId>,
    tick: Tick,
    /// The props on each tick from this one, for as long as `outlook` stays the same.
    forecast: VecDeque<Grid>,
    outlook: u64,
}

impl PropForecast {
    pub fn update(&mut self, rules: &Rules, atlas: &Atlas) {
        let elapsed = (rules.now.0 - self.tick).0 as usize;
        self.tick = rules.now.0;
        self.passages.resize(
            atlas
                .obstacles()
                .last()
                .map_or(0, |last| last.id.0 as usize + 1),
            Passage::Clear,
        );
        let is_off = |id: &SimId| {
            rules
                .context
                .object(*id)
                .is_some_and(|object| !rules.switches.enables(object))
        };
        self.disabled = atlas.teleporters.keys().copied().filter(is_off).collect();
        let can_dig = rules.space.players().any(|(slot, _)| rules.can_dig(slot));
        let mut layout = stable_hash(&self.disabled);
        for obstacle in atlas.obstacles() {
            let passage = passage(obstacle.id, can_dig, rules).unwrap_or_default();
            self.passages[obstacle.id.0 as usize] = passage;
            if matches!(
                passage,
                Passage::Locked | Passage::Breakable(_) | Passage::Explosive | Passage::Diggable
            ) {
                layout ^= stable_hash(&(obstacle.id, passage == Passage::Locked));
            }
        }
        self.follow_lifts(rules, atlas, elapsed);
        self.layout = stable_hash(&(
            layout,
            self.lifts.iter().filter(|lift| lift.running).count(),
        ));

        let parked = rules
            .props
            .landers
            .iter()
            .filter(|(_, lander)| !lander.flying && rules.context.gravity());
        self.parked_landers = parked.map(|(body, _)| body.bounds()).collect();
        self.parked_landers.sort_by_key(|bounds| bounds.min);
        self.extend_forecast(rules, atlas, elapsed);
    }

    #[inline]
    pub fn passage(&self, id: SimId) -> Passage {
        self.passages
            .get(id.0 as usize)
            .copied()
            .unwrap_or_default()
    }

    /// The props that a body meets on the step that ends `ahead` ticks from now.
    #[inline]
    pub fn at(&self, ahead: usize) -> &Grid {
        &self.forecast[ahead.min(self.forecast.len() - 1)]
    }

    #[inline]
    pub fn phase(&self, atlas: &Atlas, lift: usize, ahead: usize) -> usize {
        let Motion { phase, running } = self.lifts[lift];
        (phase + if running { ahead } else { 0 }) % atlas.laps[lift].ticks()
    }

    /// What an edge costs as things stand; none if it is barred.
    #[inline]
    pub fn price(&self, atlas: &Atlas, edge: &Edge) -> Option<Cost> {
        if let AtlasNode::Riding { lift, stage, .. } = atlas.place(edge.to).node {
            let Motion { phase, running } = self.lifts[usize::from(lift)];
            if !running && (edge.way == Way::Ride || usize::from(stage) != phase / STAGE) {
                return None;
            }
        }
        if matches!(edge.way, Way::Teleport(id) if self.disabled.contains(&id)) {
            return None;
        }
        edge.marks.iter().try_fold(edge.cost, |cost, mark| {
            let toll = match *mark {
                Mark::Against(id) => (self.passage(id) != Passage::Clear).then_some(0)?,
                Mark::Through(id, ticks) => match self.passage(id) {
                    Passage::Clear => 0,
                    Passage::Shut => DOOR_TOLL,
                    Passage::Locked => return None,
                    Passage::Breakable(health) => Cost::from(health) * TICK / 2,
                    Passage::Explosive => BARREL_TOLL,
                    Passage::Diggable => DIGGING_TOLL,
                    // More than steering fears it, or the bot would balk at what it had planned.
                    Passage::Harmful(cost) => cost.saturating_mul(Cost::from(ticks) * 3 / 2 + 1),
                },
            };
            Some(cost.saturating_add(toll))
        })
    }

    fn follow_lifts(&mut self, rules: &Rules, atlas: &Atlas, elapsed: usize) {
        let fresh = self.lifts.is_empty();
        self.lifts.resize(atlas.laps.len(), Motion::default());
        for (lap, motion) in atlas.laps.iter().zip(&mut self.lifts) {
            let (Some(object), Some(prop)) =
                (rules.context.object(lap.id), rules.space.props.get(lap.id))
            else {
                continue;
            };
            let running = rules.switches.power(object).unwrap_or(true);
            motion.phase = (motion.phase + if motion.running { elapsed } else { 0 }) % lap.ticks();
            let lost =
                fresh || running != motion.running || lap.bounds(motion.phase) != prop.bounds;
            if let (true, Ok(lift), Some(LiftClass { route, .. })) =
                (lost, rules.props.lifts.get(prop.entity), object.get())
            {
                motion.phase = lap.phase_of(*lift, prop.bounds, route);
            }
            motion.running = running;
        }
    }

    fn extend_forecast(&mut self, rules: &Rules, atlas: &Atlas, elapsed: usize) {
        let props = rules.space.props.all();
        let lift_of = |prop: &Occupant| atlas.laps.iter().position(|lap| lap.id == prop.id);
        let outlook = props.iter().fold(0, |hash, prop| match lift_of(prop) {
            Some(lift) if self.lifts[lift].running => {
                let lap = atlas.laps[lift].ticks();
                stable_hash(&(
                    hash,
                    (self.lifts[lift].phase + lap - self.tick.0 as usize % lap) % lap,
                ))
            }
            _ => stable_hash(&(hash, prop.bounds)),
        });
        let moving = self.lifts.iter().any(|lift| lift.running);
        let stale = match std::mem::replace(&mut self.outlook, outlook) == outlook {
            true if moving => elapsed.min(self.forecast.len()),
            true => 0,
            false => self.forecast.len(),
        };
        let mut spare: Vec<_> = self.forecast.drain(..stale).collect();
        for ahead in self.forecast.len()..if moving { FORECAST } else { 1 } {
            let mut grid = spare.pop().unwrap_or_default();
            grid.rebuild(props.iter().map(|prop| match lift_of(prop) {
                Some(lift) if self.lifts[lift].running => {
                    let (lap, phase) = (&atlas.laps[lift], self.phase(atlas, lift, ahead));
                    let bounds = lap.bounds(phase);
                    Occupant {
                        bounds,
                        velocity: bounds.min - lap.bounds(phase + lap.ticks() - 1).min,
                        ..*prop
                    }
                }
                _ => Occupant {
                    velocity: V2::ZERO,
                    ..*prop
                },
            }));
            self.forecast.push_back(grid);
        }
    }
}

fn passage(id: SimId, can_dig: bool, rules: &Rules) -> Option<Passage> {
    let object = rules.context.object(id)?;
    if let Some(&HazardClass { damage, .. }) = object.get() {
        let deadly = damage >= rules.context.tuning().world.health / 2;
        let cost = Cost::from(damage).min(MAX_HAZARD_DAMAGE)
            * if deadly {
                DEADLY_HAZARD_TOLL
            } else {
                HAZARD_TOLL
            };
        return (!rules.is_powered(object)).then_some(Passage::Harmful(cost));
    }
    let entity = rules.space.props.get(id)?.entity;
    Some(match object.get::<DoorClass>() {
        Some(_) if rules.props.doors.get(entity).ok()?.opening => Passage::Clear,
        Some(door) if ochre_props::opens_by_hand(object, door.key, &rules.loot) => Passage::Shut,
        Some(_) => Passage::Locked,
        None if object.is::<BarrelClass>() => Passage::Explosive,
        None if object.is::<SoilClass>() => {
            if can_dig {
                Passage::Diggable
            } else {
                Passage::Locked
            }
        }
        None => Passage::Breakable(rules.health.get(entity).ok()?.0.points),
    })
}
