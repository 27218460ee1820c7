//! Input scripts: lines of `TICK SLOT HELD...` that play in place of people.

use std::{collections::BTreeMap, str::FromStr};

use bevy::prelude::*;
use ochre_core::{Angle, Buttons, Command, Slot, Tick};

use crate::{CollectCommands, CollectSet, LocalCommands, LocalSeats};

/// While it is a resource, this machine's players follow it. Its slots count them from 0.
#[derive(Resource, Clone, Debug, Default)]
pub struct Script(BTreeMap<(Slot, Tick), Command>);

/// A line of a script that cannot be read, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ScriptError {
    line: usize,
    cause: String,
}

impl Script {
    /// What a player holds on a tick.
    pub fn command(&self, player: Slot, tick: Tick) -> Command {
        self.0
            .range((player, Tick(0))..=(player, tick))
            .next_back()
            .map_or(Command::NEUTRAL, |(_, held)| *held)
    }
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        let mut script = Script::default();
        for (line, text) in (1..).zip(text.lines()) {
            let text = text.split('#').next().unwrap_or_default().trim();
            if !text.is_empty() {
                let (when, command) =
                    parse_line(text).map_err(|cause| ScriptError { line, cause })?;
                script.0.insert(when, command);
            }
        }
        Ok(script)
    }
}

fn parse_line(line: &str) -> Result<((Slot, Tick), Command), String> {
    let mut words = line.split_whitespace();
    let (tick, slot) = (
        words.next().unwrap_or_default(),
        words.next().ok_or("a slot must follow the tick")?,
    );
    let tick = tick
        .parse()
        .map(Tick)
        .map_err(|_| format!("`{tick}` is not a tick"))?;
    let slot = slot
        .parse()
        .ok()
        .and_then(Slot::new)
        .ok_or(format!("`{slot}` is not a slot from 0 to 31"))?;
    let (mut held, mut aim) = (Buttons::empty(), None);
    for word in words {
        let name = word.to_uppercase();
        if let Some(degrees) = name.strip_prefix("AIM=") {
            let degrees = degrees
                .parse()
                .ok()
                .filter(|degrees: &f64| degrees.is_finite());
            let turns = degrees
                .ok_or(format!("`{word}` is not an aim in degrees"))?
                .rem_euclid(360.0)
                / 360.0;
            aim = Some(Angle::from_steps(
                (turns * f64::from(Angle::STEPS)).round() as i32
            ));
        } else {
            held |= Buttons::from_name(&name).ok_or(format!(
                "`{word}` is not one of left right up down jump fire use reload switch aim=DEGREES"
            ))?;
        }
    }
    Ok(((slot, tick), Command::new(held, aim)))
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        CollectCommands,
        follow
            .run_if(resource_exists::<Script>)
            .in_set(CollectSet::Script),
    );
}

fn follow(script: Res<Script>, seats: Res<LocalSeats>, mut local: ResMut<LocalCommands>) {
    for (player, slot) in Slot::all().zip(seats.players()) {
        local.commands[slot] = script.command(player, local.tick);
    }
}
