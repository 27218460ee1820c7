//! The words that every other crate shares: exact geometry, time, commands and identities.
//!
//! Positions are Tiled's pixels with y down. Nothing here uses floats, so every machine gets the
//! same answers.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod angle;
pub mod bounded;
mod command;
mod cue;
mod geometry;
mod id;
mod kinds;
mod mode;
mod name;
mod outline;
mod phase;
mod printable;
mod segment;
mod units;

pub use angle::Angle;
pub use command::{Buttons, Command};
pub use cue::CueKind;
pub use geometry::{Aabb, Axis, Cell, Fx, V2, approach, px};
pub use id::{LevelId, MAX_PLAYERS, ObjectId, SimId, Slot, Slots};
pub use kinds::{Direction, DrawLayer, Facing, Flow, Skill};
pub use mode::{Mode, Results, Team};
pub use name::{Name, PlayerName};
pub use outline::Outline;
pub use phase::LevelPhase;
pub use printable::printable;
pub use segment::{Along, Contact, Segment};
pub use stable_hasher::{StableHasher, stable_hash};
pub use units::{Accel, Length, Speed, TICKS_PER_SECOND, Tick, Ticks};
