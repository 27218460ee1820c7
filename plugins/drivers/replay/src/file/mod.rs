//! The replay format, which `docs/replays.md` describes. Nothing here needs the rules.

mod archive;
mod block;
mod header;
mod index;
mod reader;
mod writer;

pub(crate) use block::is_replay;
pub use block::{FORMAT_VERSION, MAX_FILE_BYTES};
pub use header::{Header, Note};
pub use index::Summary;
pub use reader::Replay;
pub use writer::Writer;
