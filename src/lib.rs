//! Ochre's command line, and the composition of its plugins into each kind of app. The rules are
//! all in `plugins/`.

mod app;
mod cli;
mod commands;
mod crash;
mod home;
mod level_picture;
mod online;
mod recording;
mod report;
mod reporter;
mod solve;

use std::process::ExitCode;

use clap::Parser;
use include_dir::Dir;

pub use app::{RulesPlugins, headless, overlay, simulation};
pub use crash::log_crashes;
pub use report::Report;
pub use solve::Attempt;

/// Does what the process's arguments ask.
pub fn run(assets: &'static Dir<'static>) -> ExitCode {
    log_crashes();
    match cli::Cli::parse().run(assets) {
        Ok(status) => status,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
