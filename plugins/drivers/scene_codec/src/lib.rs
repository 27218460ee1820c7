//! Scenes as a compressed stream that needs no rules to read, today's or any others.
//!
//! A scene is written as a few tables of whole numbers and words. The [`Layout`] that travels with
//! the stream names every table and column, and looks, poses and the like go by name, so a later
//! game reads what it still knows and gives the rest their defaults. Each cell is predicted from
//! the tick before, and only the surprises are coded.
//!
//! Replays depend on every detail of `coder`, `number`, `table`, `stream` and `relative`. A change
//! to any of them is a new version of the replay format. `schema` may gain and lose columns freely.

mod coder;
mod columns;
mod layout;
mod number;
mod reader;
mod relative;
mod schema;
mod stream;
mod table;
mod values;
mod writer;

pub use layout::Layout;
pub use reader::SceneReader;
pub use values::{parse_path, spell_path};
pub use writer::SceneWriter;

/// Why a stream cannot be read, or a scene cannot be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodecError {
    /// It is past the codec's limit on the things named.
    #[error("its scenes have too many {0}")]
    TooMany(&'static str),
    /// The bytes do not decode to a scene.
    #[error("its scenes make no sense")]
    Nonsense,
}
