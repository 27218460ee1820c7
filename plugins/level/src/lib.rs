//! Everything that a match is played on, read once and never changed: levels and tuning.
//!
//! Files come from a [`Library`] on this machine, or from a [`Bundle`] that a host or a replay
//! supplies. A [`Map`] is what a level looks like, and needs no rules to load. A [`Level`] adds the
//! objects that the rules spawn. [`Content`] is the tuning and every level that a match can reach.

mod art;
mod check;
mod class;
mod content;
mod error;
mod files;
mod level;
mod library;
mod map;
mod path;
mod properties;
mod replace;
mod ron_file;
mod tiled;
mod tuning;
mod watch;

pub use art::art_files;
pub use class::{Class, Item, LightStyle, Route};
pub use content::{Content, Inspection, inspect};
pub use error::{LoadError, Problem, Severity, suggestion};
pub use files::{Bundle, Bytes, MAX_FILE_BYTES, text};
pub use level::{Level, Loadout, Look, Object, Wave};
pub use library::{LevelRef, Library};
pub use map::{Counts, Decal, Flips, Map, Picture, PlacedTile, Scenery, TileArt, TileLayer};
pub use path::AssetPath;
pub use replace::Replacement;
pub use ron_file::parse_ron;
pub use tuning::{
    Aim, Attack, EnemyKind, EnemyPhase, EnemyTuning, Flight, Gait, Splash, Table, Tuning,
    WeaponKind, WeaponTuning, WorldTuning,
};
pub use watch::{Faults, Watch};
