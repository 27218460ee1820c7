//! Whole-game tests. They share one binary, since each would link Bevy.

mod authoring;
mod bots;
mod command_line;
mod crash;
mod drawing;
mod files;
mod front;
mod harness;
mod leaks;
mod movies;
#[cfg(target_os = "linux")]
mod online;
mod overwriting;
mod progress;
mod records;
mod replay;
mod rollback;
mod rules;
mod shipped_levels;
mod sound;
mod tuning;
