mod authoring;
mod drawing;
mod front;
mod movies;
#[cfg(target_os = "linux")]
mod online;
mod replay;
mod shipped_levels;
mod harness;
mod rules;
mod sound;
