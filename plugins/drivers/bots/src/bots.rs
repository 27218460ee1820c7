//! This machine's bots, and what they share: the atlas, the props and each tick's budget of work.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use ochre_core::{Buttons, Command, LevelId, LevelPhase, Skill, Slot, Tick, Ticks};
use ochre_props::GroundClass;
use ochre_runner::{LocalCommands, LocalSeats, Pilot};
use ochre_scene::BotDiagram;

use crate::{
    Hindrance,
    atlas::Atlas,
    brain::{Brain, Turn},
    props::PropForecast,
    rules::Rules,
    units::StepBudget,
};

/// The work of all bots together in one tick, in steps of the movement function.
const PLANNING: u32 = 5000;
const STEERING: u32 = 5000;
/// An atlas is begun again when a belt, a wind or a water is switched, but no more often than this.
const ATLAS_LIFE: Ticks = Ticks::seconds(3);

/// Parts of steering that can be turned off, to measure what each gives.
#[derive(Clone, Copy, Debug)]
pub struct Technique {
    /// In flight and from above, it drops the waypoints that it can skip.
    pub smoothing: bool,
    /// It tries moves ahead of time, and does not just follow its route.
    pub lookahead: bool,
}

impl Default for Technique {
    fn default() -> Self {
        Self {
            smoothing: true,
            lookahead: true,
        }
    }
}

/// The bots that this machine plays, and all that they remember.
#[derive(Resource, Default)]
pub struct Bots {
    /// A bot that is not listed plays at the match's skill, and the autopilot at its best.
    pub skills: BTreeMap<Slot, Skill>,
    /// It holds for all of them.
    pub technique: Technique,
    brains: BTreeMap<Slot, Brain>,
    blackboard: Option<Blackboard>,
    /// The content, level and skill that the atlas is of.
    charted: (u64, LevelId, Skill),
    /// Which belts, winds and waters were running when it was begun, and when that was.
    running: (Vec<bool>, Tick),
    /// The rebuilding of the level that the brains belong to, and the last tick that they saw.
    visit: (u32, Tick),
}

pub struct Blackboard {
    pub atlas: Atlas,
    pub props: PropForecast,
    pub planning: StepBudget,
    pub steering: StepBudget,
    pub technique: Technique,
}

impl Bots {
    /// What stood between a bot and the exit when it last looked for a way there.
    pub fn hindrance(&self, slot: Slot) -> Option<Hindrance> {
        self.brains.get(&slot)?.hindrance()
    }

    /// Forgets what belongs to another level or another match.
    fn keep_up(&mut self, rules: &Rules) {
        let (context, now) = (&rules.context, rules.now.0);
        let chart = (
            context.content.hash(),
            context.current.id,
            context.settings.skill,
        );
        // A new match begins at tick zero, and must not inherit a head start.
        if std::mem::replace(&mut self.charted, chart) != chart
            || now == Tick(0) && self.visit.1 > now
        {
            self.blackboard = None;
        }
        if self.blackboard.is_none() || now - self.running.1 > ATLAS_LIFE || now < self.running.1 {
            let grounds = context
                .objects_of::<GroundClass>()
                .filter(|(_, object, _)| !object.switched_by.is_empty());
            let running: Vec<_> = grounds
                .map(|(_, object, _)| rules.switches.enables(object))
                .collect();
            self.blackboard.take_if(|_| running != self.running.0);
            self.running = (running, now);
        }
        let (visit, before) = std::mem::replace(&mut self.visit, (context.current.visit, now));
        if visit != context.current.visit || now < before || self.blackboard.is_none() {
            self.brains.clear();
            self.blackboard
                .iter_mut()
                .for_each(|blackboard| blackboard.props = PropForecast::default());
        }
    }
}

pub fn play(
    rules: Rules,
    seats: Res<LocalSeats>,
    mut bots: ResMut<Bots>,
    mut local: ResMut<LocalCommands>,
    mut diagram: ResMut<BotDiagram>,
) {
    diagram.lines.clear();
    let mut seats: Vec<_> = seats
        .0
        .iter()
        .copied()
        .filter(|(_, pilot)| *pilot != Pilot::Person)
        .collect();
    bots.brains
        .retain(|slot, _| seats.iter().any(|(seat, _)| seat == slot));
    if seats.is_empty() {
        bots.blackboard = None;
        return;
    }
    bots.keep_up(&rules);
    if **rules.phase != LevelPhase::Playing {
        // Only a fresh press counts as ready.
        let presses = matches!(**rules.phase, LevelPhase::Stats | LevelPhase::Credits)
            && local.tick.0.is_multiple_of(2);
        for (slot, _) in seats {
            local.commands[slot] = if presses {
                Buttons::USE.into()
            } else {
                Command::NEUTRAL
            };
        }
        return;
    }

    let Bots {
        skills,
        technique,
        brains,
        blackboard,
        ..
    } = &mut *bots;
    let blackboard = blackboard.get_or_insert_with(|| Blackboard {
        atlas: Atlas::new(&rules.context, &rules.switches),
        props: PropForecast::default(),
        planning: StepBudget::default(),
        steering: StepBudget::default(),
        technique: *technique,
    });
    blackboard.props.update(&rules, &blackboard.atlas);
    blackboard.planning.renew(PLANNING);
    blackboard.steering.renew(STEERING);
    blackboard.technique = *technique;

    // Whoever has gone longest without looking ahead is first in line for the budget.
    seats.sort_by_key(|(slot, _)| brains.get(slot).map(|brain| brain.last_thought));
    for (slot, pilot) in seats {
        let usual = if pilot == Pilot::Autopilot {
            Skill::Hard
        } else {
            rules.context.settings.skill
        };
        let reflexes = skills.get(&slot).copied().unwrap_or(usual).into();
        let turn = Turn {
            slot,
            tick: local.tick,
            reflexes,
            rules: &rules,
        };
        local.commands[slot] =
            brains
                .entry(slot)
                .or_default()
                .command(&turn, blackboard, &mut diagram);
    }
}
