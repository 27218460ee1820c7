//! All that enters a tick from outside.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Buttons, Command, LevelId, MAX_PLAYERS, SimId, Slot};
use serde::{Deserialize, Serialize};

use crate::{GgrsSchedule, RollbackApp, Roster, Section, TickSet};

/// A match is its start and one of these for each tick.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TickInput {
    /// By slot. The commands of empty slots are ignored.
    pub commands: [Command; MAX_PLAYERS],
    /// What the host asks on this tick, if anything.
    pub control: Option<Control>,
    /// Who plays from this tick on.
    pub roster: Option<Roster>,
    /// The content has just been replaced, so the level is built again around the players.
    pub reloaded: bool,
}

/// What the host asks of the match. Repeating one, as a prediction does, does no more than asking
/// once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    /// Begin the present level again.
    Restart,
    /// Go on to the next level or round without finishing this one.
    Skip,
    /// Go straight to this level, if the match has it and allows it.
    Pick(LevelId),
    /// On a results screen: play the same level again instead of the next.
    Rematch,
    /// For trying a level out: puts a player at a pixel, and the match then sets no record.
    Place {
        /// The player to move.
        slot: Slot,
        /// In pixels from the map's left edge.
        x: i32,
        /// In pixels from the map's top edge.
        y: i32,
    },
}

/// The commands of this tick and the last, which together give presses.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Controls {
    now: [Command; MAX_PLAYERS],
    before: [Command; MAX_PLAYERS],
}

impl Controls {
    /// This tick's command; neutral for an empty slot.
    pub fn command(&self, slot: Slot) -> Command {
        self.now[slot]
    }

    /// Whether `id` is a player whose machine is late.
    pub fn is_away(&self, id: impl Into<SimId>) -> bool {
        id.into()
            .slot()
            .is_some_and(|slot| self.now[slot].is_away())
    }

    /// The buttons that went down on this tick.
    pub fn pressed(&self, slot: Slot) -> Buttons {
        self.now[slot].held() - self.before[slot].held()
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<TickInput>()
        .rollback_resource::<Controls>(Section::Match)
        .add_systems(GgrsSchedule, take_commands.in_set(TickSet::Commands));
}

fn take_commands(input: Res<TickInput>, roster: Res<Roster>, mut controls: ResMut<Controls>) {
    controls.before = std::mem::take(&mut controls.now);
    for (slot, _) in roster.seats() {
        controls.now[slot] = input.commands[slot];
    }
}
