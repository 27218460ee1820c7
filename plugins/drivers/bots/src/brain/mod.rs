//! One bot: from what it notices to its command for a tick.

mod journey;
mod use_key;
mod watch;

use std::collections::VecDeque;

use ochre_core::{Aabb, Buttons, Command, Fx, Slot, Tick, Ticks, px};
use ochre_nav::Cost;
use ochre_physics::Occupant;
use ochre_props::BarrelClass;
use ochre_scene::BotDiagram;

use crate::{
    bots::Blackboard,
    fight::{Foe, Gunner, Reflexes, Senses},
    overlay::BotOverlay,
    plan::{BotRole, Hindrance},
    props::Passage,
    rules::Rules,
    sim_body::SimBody,
    steer::{Candidate, Danger, NavContext},
    units::TICK,
};
use journey::Journey;
use use_key::UseKey;

/// How long steering keeps to a move before it looks ahead again: 100 ms.
const STEP: Ticks = Ticks(6);
/// The longest input delay that the forecast of the props has room for.
const MAX_DELAY: Ticks = Ticks(20);
/// A partner keeps this far from the exit, which is the person's to take.
const EXIT_MARGIN: Fx = px(6);
/// What each tick within that margin costs it.
const EXIT_PENALTY: Cost = 10_000 * TICK;
/// A player this near may be bumped into.
const BUMP_RANGE: Fx = px(24);
/// How far it stays from soil that it is to blast.
const DIGGING_BERTH: Fx = px(80);

#[derive(Default)]
pub struct Brain {
    /// The keys that it has sent for the ticks that have not been run, and for the one before.
    sent: VecDeque<(Tick, Buttons)>,
    /// Its body on the last tick that was run.
    before: Option<SimBody>,
    senses: Senses,
    gunner: Gunner,
    use_key: UseKey,
    journey: Journey,
    pub last_thought: Tick,
    candidates: Vec<Candidate>,
}

/// A bot's turn to give a command.
pub struct Turn<'a> {
    pub slot: Slot,
    /// The tick from which the command will hold.
    pub tick: Tick,
    pub reflexes: Reflexes,
    pub rules: &'a Rules<'a, 'a>,
}

impl Turn<'_> {
    /// The input delay, as far as the forecast of the props allows for one.
    fn delay(&self) -> Ticks {
        (self.tick - self.rules.now.0).min(MAX_DELAY)
    }
}

impl Brain {
    pub fn hindrance(&self) -> Option<Hindrance> {
        self.journey.hindrance
    }

    pub fn command(
        &mut self,
        turn: &Turn,
        blackboard: &mut Blackboard,
        diagram: &mut BotDiagram,
    ) -> Command {
        let Turn {
            slot,
            rules,
            reflexes,
            ..
        } = *turn;
        let (now, delay) = (rules.now.0, turn.delay());
        let me = rules.space.player(slot);
        let Some((me, sim)) = me.and_then(|me| Some((me, self.foresee(me, turn, blackboard)?)))
        else {
            (self.journey, self.before) = (std::mem::take(&mut self.journey).abandoned(), None);
            return Command::NEUTRAL;
        };
        self.senses.update(me, reflexes, rules);
        let role = BotRole::of(slot, sim.body.at, rules);
        let rivals = rivals(me, rules);
        self.journey
            .plan(turn, role, &sim, &self.senses, blackboard);

        let Blackboard {
            atlas,
            props,
            steering,
            technique,
            ..
        } = blackboard;
        let Journey {
            leg: Some(leg),
            detours,
            watch,
            ..
        } = &mut self.journey
        else {
            return Command::NEUTRAL;
        };
        let nav = NavContext {
            physics: rules.physics(),
            atlas,
            props,
            detours,
            rivals: &rivals,
            delay: delay.0 as usize,
        };
        let obstacles = leg.obstacles(&sim, nav);
        let breakables: Vec<_> = obstacles
            .iter()
            .filter_map(|id| breakable(rules.space.props.get(*id)?, nav, rules))
            .collect();

        let due = now - self.last_thought >= STEP || leg.is_at_a_fork(&sim, nav);
        if due && technique.lookahead && steering.remains() {
            self.last_thought = now;
            let threats = self.senses.threats(me, reflexes, rules);
            let barrels = breakables.iter().filter(|prop| prop.berth > 0);
            let foes = self.senses.foes().iter().chain(barrels).copied().collect();
            let mut danger = Danger::new(me.bounds, nav, threats, foes, watch.boldness(now));
            if matches!(role, BotRole::Partner(_)) {
                for exit in rules
                    .props
                    .exits
                    .iter()
                    .filter_map(|(id, _)| rules.context.object(*id))
                {
                    danger.forbid(exit.bounds.grown(EXIT_MARGIN), EXIT_PENALTY);
                }
            }
            leg.reconsider(
                &sim,
                nav,
                &danger,
                steering,
                diagram.shown.then_some(&mut self.candidates),
            );
        }
        let keys = leg.keys(&sim, nav);
        if diagram.shown {
            let path = leg.waypoints(&sim, nav);
            let overlay = BotOverlay {
                at: me.bounds.foot(),
                velocity: me.velocity,
                path,
                candidates: &self.candidates,
            };
            overlay.draw(
                &atlas.tiles,
                rules.terrain().tile_size(),
                &mut diagram.lines,
            );
        }
        watch.note_wounds(self.senses.foes().iter().chain(&breakables), now);

        let (trigger, aim) = self.gunner.act(
            (me, &sim),
            self.senses.foes(),
            &breakables,
            reflexes,
            delay,
            rules,
        );
        let uses = self
            .use_key
            .uses(&self.journey, role, &sim, &obstacles, props, turn);
        let keys = self.journey.adjust(keys, &sim, turn);
        self.sent.push_back((turn.tick, keys));
        Command::new(keys | trigger | uses, aim)
    }

    /// Its body on the tick that the command is for, once the keys on their way have had their effect.
    fn foresee(&mut self, me: &Occupant, turn: &Turn, blackboard: &Blackboard) -> Option<SimBody> {
        let (now, physics) = (turn.rules.now.0, turn.rules.physics());
        let (body, motor, _) = turn.rules.players.get(me.entity).ok()?;
        self.sent
            .retain(|(tick, _)| *tick + Ticks(1) >= now && *tick < turn.tick);
        let held = self
            .sent
            .iter()
            .find(|(tick, _)| *tick < now)
            .map_or(Buttons::empty(), |(_, held)| *held);
        // No component says that a spring has just fired, so the last step is taken again.
        let sprang = self.before.is_some_and(|mut before| {
            before
                .step(held, physics.tuning, &physics.among(blackboard.props.at(0)))
                .sprang
        });
        let mut sim = SimBody {
            held,
            sprang,
            ..SimBody::new(*body, *motor)
        };
        self.before = Some(sim);
        for (ahead, (_, held)) in (1..).zip(self.sent.iter().filter(|(tick, _)| *tick >= now)) {
            sim.step(
                *held,
                physics.tuning,
                &physics.among(blackboard.props.at(ahead)),
            );
        }
        Some(sim)
    }
}

/// The players close enough to bump into, where they block each other.
fn rivals(me: &Occupant, rules: &Rules) -> Vec<Aabb> {
    let near = rules.space.players().filter(|(_, other)| {
        rules.context.rules().bodies_block
            && other.id != me.id
            && other.bounds.overlaps(me.bounds.grown(BUMP_RANGE))
    });
    near.map(|(_, other)| other.bounds).collect()
}

/// A block or a barrel on the route, as a target.
fn breakable(prop: &Occupant, nav: NavContext, rules: &Rules) -> Option<Foe> {
    let (health, berth) = match (
        nav.props.passage(prop.id),
        rules.context.class::<BarrelClass>(prop.id),
    ) {
        (Passage::Breakable(health), _) => (health, px(0)),
        (Passage::Diggable, _) => (1, DIGGING_BERTH),
        (_, Some(BarrelClass)) => (1, rules.context.tuning().world.barrel_splash.radius.0 * 2),
        _ => return None,
    };
    Some(Foe {
        id: prop.id,
        bounds: prop.bounds,
        health,
        berth,
        is_soil: nav.props.passage(prop.id) == Passage::Diggable,
        ..Foe::default()
    })
}
