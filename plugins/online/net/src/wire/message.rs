//! Everything but input: rare, compressed, and mostly sent reliably.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::{
    config::EpochConfig,
    lobby::{ChatMessage, LobbyMessage},
    sync::{ContentMessage, DesyncDump, FeedMessage},
};

/// The most that a message may unpack to, and the most if it was asked for.
const MAX_UNPACKED: usize = 256 << 10;
pub(crate) const MAX_UNPACKED_BULK: usize = 128 << 20;

/// A message of any kind but input: for the epoch protocol, the lobby or a transfer.
#[derive(Debug, Serialize, Deserialize)]
pub struct NetMessage(pub(crate) Payload);

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Payload {
    Epoch(ochre_epochs::EpochMessage<EpochConfig>),
    Lobby(LobbyMessage),
    Chat(ChatMessage),
    Content(ContentMessage),
    Feed(FeedMessage),
    Desync(DesyncDump),
}

impl NetMessage {
    /// The bytes that [`NetMessage::decode`] reads.
    pub fn encode(&self) -> Vec<u8> {
        let plain = postcard::to_vec(self).expect("messages are plain data");
        zstd::bulk::compress(&plain, 1).expect("the level is valid")
    }

    /// Reads a message, unless it is malformed or unpacks to too much.
    pub fn decode(bytes: &[u8], asked_for: bool) -> Option<Self> {
        let limit = if asked_for {
            MAX_UNPACKED_BULK
        } else {
            MAX_UNPACKED
        };
        let mut decoder = zstd::Decoder::with_buffer(bytes).ok()?;
        decoder.window_log_max(20).ok()?;
        let mut plain = Vec::new();
        decoder.take(limit as u64).read_to_end(&mut plain).ok()?;
        postcard::from_bytes(&plain).ok()
    }
}
