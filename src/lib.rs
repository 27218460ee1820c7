//! Ochre's command line, and the composition of its plugins into each kind of app. The rules are
//! all in `plugins/`.

#![deny(clippy::print_stdout, clippy::print_stderr)]

mod app;
mod cli;
mod commands;
mod crash;
mod home;
mod level_picture;
mod online;
mod png_file;
mod recording;
mod report;
mod reporter;
mod solve;
mod terminal;

use std::process::ExitCode;

pub use app::{RulesPlugins, headless, overlay, simulation};
use clap::Parser;
pub use crash::log_crashes;
use include_dir::Dir;
pub use report::Report;
pub use solve::Attempt;

/// Does what the process's arguments ask.
pub fn run(assets: &'static Dir<'static>) -> ExitCode {
    log_crashes();
    match cli::Cli::parse().run(assets) {
        Ok(status) => status,
        Err(error) => {
            terminal::err(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
