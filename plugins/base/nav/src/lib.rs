//! Finding the way over tiles, for whatever flies or is seen from above.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod flow;
mod grid;
mod search;
mod smooth;

pub use flow::FlowField;
pub use grid::{Cost, NavGrid};
pub use search::{FULL_TANK, Fuel, Search, Visit};
pub use smooth::smooth;
