//! Deciding where to go, and finding the way there.

mod agenda;
mod errand;
mod hindrance;
mod router;

pub use agenda::{Agenda, Role};
pub use errand::{Errand, Purpose, Target};
pub use hindrance::Hindrance;
pub use router::{Detours, Router, Traveller};
