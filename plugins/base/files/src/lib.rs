//! Finds, reads and safely replaces files.
//!
//! They come from the [`GameAssets`] of this machine, or from a [`Bundle`] that a host or a replay
//! supplies. A [`FileReader`] reads from either, and remembers what it read for the next bundle.

mod assets;
mod error;
mod path;
mod reader;
mod replace;
mod ron_file;

pub use assets::{GameAssets, LevelRef};
pub use error::{LoadError, suggestion};
pub use path::AssetPath;
pub use reader::{Bundle, Bytes, FileReader, FileSource, MAX_FILE_BYTES, text};
pub use replace::Replacement;
pub use ron_file::parse_ron;
