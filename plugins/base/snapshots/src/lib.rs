#![doc = include_str!("../README.md")]
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod bytes;
mod components;
mod data;
mod entities;
mod matcher;
mod page;
mod plugin;
mod register;
mod resources;
mod store;
mod unregistered;
mod value;

pub use bytes::SnapshotDecodeError;
pub use plugin::SnapshotStorePlugin;
pub use register::{SnapshotAppExt, SnapshotRegistrar};
pub use store::{RegisteredType, SnapshotStore, SnapshotWorldExt};
pub use unregistered::ResourceWatch;
pub use value::{SectionId, SnapshotKey, SnapshotValue, StableId};
