//! Lets a rule's test read like the rule: a sketch of a level, some held buttons, and what the
//! player would see.

mod flail;
mod game;
mod monkey;
mod program;
mod sketch;

pub use flail::{flail, mode_of};
pub use game::{Game, assets};
pub use monkey::{Monkey, TestRng};
use ochre_core::Slot;
pub use program::{Program, Ran};
pub use sketch::Sketch;

pub fn slot(index: usize) -> Slot {
    Slot::new(index).unwrap()
}
