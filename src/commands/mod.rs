//! One module for each command of the command line.

pub mod check;
mod export;
pub mod host;
pub mod join;
pub mod mods;
pub mod new_level;
mod new_mod;
pub mod play;
pub mod replay;
pub mod screenshot;
pub mod signal;
pub mod sim;

use std::process::{ExitCode, Termination};

use bevy::app::App;

/// Runs an app until it asks to exit.
fn run_to_end(mut app: App) -> anyhow::Result<ExitCode> {
    Ok(app.run().report())
}
