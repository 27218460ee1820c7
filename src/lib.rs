//! Ochre's command line, and the composition of its plugins into each kind of app. The rules are
//! all in `plugins/`. A plugin from outside needs [`Ochre`] and the [`prelude`].

#![deny(clippy::print_stdout, clippy::print_stderr)]

mod app;
mod cli;
mod commands;
mod crash;
mod game;
mod home;
mod level_picture;
mod online;
mod png_file;
pub mod prelude;
mod project;
mod recording;
mod report;
mod reporter;

mod terminal;

pub use app::overlay;
pub use crash::log_crashes;
pub use game::Ochre;
pub use report::Report;
