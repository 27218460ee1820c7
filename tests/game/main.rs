mod authoring;
mod command_line;
mod drawing;
mod front;
mod movies;
#[cfg(target_os = "linux")]
mod online;
mod replay;
mod shipped_levels;
mod files;
mod harness;
mod movies;
mod progress;
mod replay;
mod rollback;
mod rules;
mod shipped_levels;
mod sound;
