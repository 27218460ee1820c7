//! What the machines of a match say to each other: plain data, with no systems.
//!
//! A [`Datagram`] goes to each neighbour on every tick, and may be lost. A [`NetMessage`] is rare. The
//! decoders accept bytes from anyone, and never panic.

mod config;
mod datagram;
mod input;
mod lobby;
mod message;
mod sync;

pub(crate) use config::{EpochConfig, HostConfig};
pub use datagram::Datagram;
pub use input::{decode_input, encode_input};
pub(crate) use lobby::{ChatMessage, LobbyMessage, Participant, Person, Profile};
pub use message::NetMessage;
pub(crate) use message::{MAX_UNPACKED_BULK, Payload};
pub(crate) use sync::{
    BATCH, ContentFile, ContentId, ContentMessage, DesyncDump, FeedAnswer, FeedMessage, Keyframe,
    Step,
};

/// Raise this whenever anything that is sent changes its form or meaning.
pub(crate) const PROTOCOL: u32 = 3;
