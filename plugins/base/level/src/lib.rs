//! Levels as the rules see them, read once and never changed.
//!
//! A [`Level`] is a Tiled map with the objects that the rules spawn. [`Content`] is the tuning and
//! every level that a match can reach.

mod art;
mod check;
mod class;
mod content;
mod level;
mod problem;
mod properties;

pub use art::{art_files, effect_files};
pub use class::{Class, Item, LightStyle, Route};
pub use content::{Content, Inspection, inspect};
pub use level::{Level, Loadout, Look, Object, Wave};
pub use problem::{Problem, Severity};
