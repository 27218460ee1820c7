//! One bot: from what it notices to its command for a tick.

mod hands;
mod journey;
mod watch;

use std::collections::VecDeque;

use hands::Hands;
use journey::Journey;
use ochre_core::{Aabb, Buttons, Command, Mode, Slot, Tick, Ticks, px};
use ochre_level::Class;
use ochre_physics::Occupant;
use ochre_scene::BotDiagram;

use crate::{
    crew::Commons,
    fight::{Foe, Gunner, Reflexes, Senses},
    insight::Insight,
    plan::{BotRole, Hindrance},
    props::Passage,
    puppet::Puppet,
    rules::Rules,
    steer::{Candidate, Danger, Ground},
    units::TICK,
};

/// How long steering keeps to a move before it looks ahead again: 100 ms.
const STEP: Ticks = Ticks(6);

#[derive(Default)]
pub struct Brain {
    /// The keys that it has sent for the ticks that have not been run, and for the one before.
    sent: VecDeque<(Tick, Buttons)>,
    /// Its body on the last tick that was run.
    before: Option<Puppet>,
    senses: Senses,
    gunner: Gunner,
    hands: Hands,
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
        (self.tick - self.rules.now.0).min(Ticks(20))
    }
}

impl Brain {
    pub fn hindrance(&self) -> Option<Hindrance> {
        self.journey.hindrance
    }

    pub fn command(
        &mut self,
        turn: &Turn,
        commons: &mut Commons,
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
        let Some((me, puppet)) = me.and_then(|me| Some((me, self.foresee(me, turn, commons)?)))
        else {
            (self.journey, self.before) = (std::mem::take(&mut self.journey).abandoned(), None);
            return Command::NEUTRAL;
        };
        self.senses.update(me, reflexes, rules);
        let role = BotRole::of(slot, puppet.body.at, rules);
        let rivals = rivals(me, rules);
        self.journey
            .plan(turn, role, &puppet, &self.senses, commons);

        let Commons {
            atlas,
            props,
            steering,
            technique,
            ..
        } = commons;
        let Journey {
            leg: Some(leg),
            detours,
            watch,
            ..
        } = &mut self.journey
        else {
            return Command::NEUTRAL;
        };
        let ground = Ground {
            physics: rules.physics(),
            atlas,
            props,
            detours,
            rivals: &rivals,
            delay: delay.0 as usize,
        };
        let obstacles = leg.obstacles(&puppet, ground);
        let breakables: Vec<_> = obstacles
            .iter()
            .filter_map(|id| breakable(rules.space.props.get(*id)?, ground, rules))
            .collect();

        let due = now - self.last_thought >= STEP || leg.is_at_a_fork(&puppet, ground);
        if due && technique.lookahead && steering.remains() {
            self.last_thought = now;
            let threats = self.senses.threats(me, reflexes, rules);
            let barrels = breakables.iter().filter(|prop| prop.berth > 0);
            let foes = self.senses.foes().iter().chain(barrels).copied().collect();
            let mut danger = Danger::new(me.bounds, ground, threats, foes, watch.boldness(now));
            if matches!(role, BotRole::Partner(_)) {
                for exit in rules
                    .props
                    .exits
                    .iter()
                    .filter_map(|(id, _)| rules.context.object(*id))
                {
                    danger.forbid(exit.bounds.grown(px(6)), 10_000 * TICK);
                }
            }
            leg.reconsider(
                &puppet,
                ground,
                &danger,
                steering,
                diagram.shown.then_some(&mut self.candidates),
            );
        }
        let keys = leg.keys(&puppet, ground);
        if diagram.shown {
            let path = leg.waypoints(&puppet, ground);
            let insight = Insight {
                at: me.bounds.foot(),
                velocity: me.velocity,
                path,
                candidates: &self.candidates,
            };
            insight.draw(
                &atlas.tiles,
                rules.terrain().tile_size(),
                &mut diagram.lines,
            );
        }
        watch.note_wounds(self.senses.foes().iter().chain(&breakables), now);

        let (trigger, aim) = self.gunner.act(
            (me, &puppet),
            self.senses.foes(),
            &breakables,
            reflexes,
            delay,
            rules,
        );
        let uses = self
            .hands
            .uses(&self.journey, role, &puppet, &obstacles, props, turn);
        let keys = self.journey.adjust(keys, &puppet, turn);
        self.sent.push_back((turn.tick, keys));
        Command::new(keys | trigger | uses, aim)
    }

    /// Its body on the tick that the command is for, once the keys on their way have had their effect.
    fn foresee(&mut self, me: &Occupant, turn: &Turn, commons: &Commons) -> Option<Puppet> {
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
                .step(held, physics.tuning, &physics.among(commons.props.at(0)))
                .sprang
        });
        let mut puppet = Puppet {
            held,
            sprang,
            ..Puppet::new(*body, *motor)
        };
        self.before = Some(puppet);
        for (ahead, (_, held)) in (1..).zip(self.sent.iter().filter(|(tick, _)| *tick >= now)) {
            puppet.step(
                *held,
                physics.tuning,
                &physics.among(commons.props.at(ahead)),
            );
        }
        Some(puppet)
    }
}

/// The players close enough to bump into, in the one mode where they block each other.
fn rivals(me: &Occupant, rules: &Rules) -> Vec<Aabb> {
    let near = rules.space.players().filter(|(_, other)| {
        rules.context.settings.mode == Mode::Deathmatch
            && other.id != me.id
            && other.bounds.overlaps(me.bounds.grown(px(24)))
    });
    near.map(|(_, other)| other.bounds).collect()
}

/// A block or a barrel on the route, as a target.
fn breakable(prop: &Occupant, ground: Ground, rules: &Rules) -> Option<Foe> {
    let (health, berth) = match (ground.props.passage(prop.id), rules.context.class(prop.id)?) {
        (Passage::Breakable(health), _) => (health, px(0)),
        (_, Class::Barrel) => (1, rules.context.tuning().world.barrel_splash.radius.0 * 2),
        _ => return None,
    };
    Some(Foe {
        id: prop.id,
        bounds: prop.bounds,
        health,
        berth,
        ..Foe::default()
    })
}
