//! Whole-game tests. They share one binary, since each would link Bevy.

mod authoring;

mod command_line;
mod crash;
mod drawing;
mod files;
mod front;

mod leaks;
mod mods;
mod movies;
#[cfg(target_os = "linux")]
mod online;
mod overwriting;
mod program;
mod progress;
mod records;
mod replay;

mod solving;
mod sound;
mod tuning;
