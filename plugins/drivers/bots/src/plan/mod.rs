//! Deciding where to go, and finding the way there.

mod goal;
mod hindrance;
mod logic;
mod picker;
mod router;

pub use goal::{Goal, Purpose, Target};
pub use hindrance::Hindrance;
pub use picker::{BotRole, GoalPicker};
pub use router::{Detours, Router, Traveller};
