//! Levels as the rules see them, read once and never changed.
//!
//! A [`Level`] is a Tiled map with the objects that the rules spawn. [`Content`] is the tuning and
//! every level that a match can reach. No class of object and no mode is defined here: the
//! [`Registry`] holds those that the plugins have added.

mod art;
mod cast;
mod check;
mod class;
mod content;
mod level;
mod media;
mod mode;
mod object;
mod problem;
mod properties;
mod registry;

pub use art::{art_files, effect_files};
pub use class::{Class, Extent, MapSymbol, ObjectReader, Traits};
pub use content::{Content, Inspection, inspect};
pub use level::{Level, Loadout, Look, Wave};
pub use media::{MAX_MEDIA_BYTES, Media, media_in};
pub use mode::{BotAim, ModeRules, Respawn, Restock, StartRule, Teams};
pub use object::{Needs, Object};
pub use problem::{Problem, Severity};
pub use properties::Properties;
pub use registry::Registry;
