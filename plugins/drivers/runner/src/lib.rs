//! Drives the tick: gathers this machine's commands, and runs a match offline or through GGRS.
//!
//! Keyboards, scripts and bots all write [`LocalCommands`] in the [`CollectCommands`] schedule.
//! Offline, those go straight into a tick. Under GGRS they travel as one [`MachineInput`], and the
//! inputs of all machines are joined into the tick's input.

mod commands;
mod ggrs;
mod local;
mod media;
mod plan;
mod records;
mod reload;
mod script;
mod sync_test;

use bevy::prelude::*;
pub use commands::{
    CollectCommands, CollectSet, LocalCommands, LocalSeats, Pilot, ScheduledChange,
    ScheduledChanges, collect_commands,
};
pub use ggrs::{GgrsConfig, Machine, MachineInput, Seating, SlotInput, begin_ggrs_session};
pub use local::{LocalMatch, TICK, headless, start_local};
pub use plan::{MatchPlan, OVERWORLD, Prepared, first_level};

pub use reload::{AwaitedMatch, ContentSaved, ReloadPlugin};
pub use script::{Script, ScriptError};
pub use sync_test::{MAX_SYNC_TEST_DEPTH, SyncFailure, start_sync_test};

/// Ticks are run and confirmed in this set of `PreUpdate`, after Bevy has read its devices.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DriveSystems;

/// Collects commands and runs the ticks: by this machine's clock, under GGRS, or in a sync test.
pub struct RunnerPlugin;

impl Plugin for RunnerPlugin {
    fn build(&self, app: &mut App) {
        app.configure_sets(PreUpdate, DriveSystems.after(bevy::input::InputSystems))
            .add_plugins((
                commands::plugin,
                ggrs::plugin,
                local::plugin,
                media::plugin,
                records::plugin,
                script::plugin,
                sync_test::plugin,
            ));
    }
}
