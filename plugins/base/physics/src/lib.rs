//! Collision and movement as pure functions: a state and a command give the next state.
//!
//! The rules call [`step`] once a tick for each player. Bots call the same function on copies to
//! see where a move would lead.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod body;
mod grid;
mod lander;
mod motor;
mod ride;
mod slope;
mod surroundings;
mod terrain;
mod top_down;
mod tuning;
mod walk;

pub use body::{Body, Current, Presence, Side, Surface};
pub use grid::{Grid, Occupant};
pub use motor::{Motor, Moved, Stance, step};
pub use ride::{Conditions, MAX_CARRIER_SPEED};
pub use surroundings::{Platforms, Surroundings};
pub use terrain::{ShapeId, Terrain, Tile, TileShape};
pub use tuning::{JetpackTuning, LanderTuning, MoveTuning, Size};
