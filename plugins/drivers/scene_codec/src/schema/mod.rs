//! The columns of each part of a scene. Their names are the format: add or drop one freely, but
//! never give one another name or meaning. Lengths are 4,096ths of a pixel and angles of a turn.

mod events;
mod status;
mod world;

pub use events::{CueRow, NewsRow};
pub use status::{HashByte, Moment};
pub use world::LabelRow;
