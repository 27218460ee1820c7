//! What the machines of a match say to each other: plain data, with no systems.
//!
//! A [`Datagram`] goes to each peer on every tick, and may be lost. A [`NetMessage`] is rare. The
//! decoders accept bytes from anyone, and never panic.

mod config;
mod datagram;
mod lobby;
mod message;
mod sync;

pub(crate) use config::{EpochConfig, HostConfig};
pub(crate) use datagram::MAX_RUN;
pub use datagram::{Datagram, InputRun};
pub(crate) use lobby::{ChatMessage, LobbyMessage, Participant, Person, Profile};
pub use message::NetMessage;
pub(crate) use message::{MAX_UNPACKED_BULK, Payload};
pub(crate) use sync::{
    BATCH, ContentFile, ContentId, ContentMessage, DesyncDump, FeedMessage, Keyframe, Step,
};

/// Raise this whenever anything that is sent changes its form or meaning.
pub(crate) const PROTOCOL: u32 = 2;
