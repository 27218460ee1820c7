//! Finds, reads and safely replaces files.
//!
//! They come from the [`GameAssets`] of this machine, its [`Mod`]s among them, or from a [`Bundle`]
//! that a host or a replay supplies. A [`FileReader`] reads from either, and remembers what it read
//! for the next bundle.

mod assets;
mod error;
mod layer;
mod merge;
mod mod_files;
mod mod_manifest;
mod path;
mod reader;
mod replace;
mod ron_file;

pub use assets::{GameAssets, LevelRef};
pub use error::{LoadError, suggestion};
pub use merge::settings_in;
pub use mod_files::{MAX_MOD_BYTES, MAX_MOD_FILES, Mod};
pub use mod_manifest::ModManifest;
pub use path::AssetPath;
pub use reader::{Bundle, Bytes, FileReader, FileSource, MAX_FILE_BYTES, text};
pub use replace::Replacement;
pub use ron_file::{Entries, parse_ron};
