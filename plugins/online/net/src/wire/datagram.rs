//! What goes to each neighbour on every tick, and may be lost.

use ochre_core::Tick;
use ochre_epochs::{Beacon, LogDatagram};
use serde::{Deserialize, Serialize};

use super::config::EpochConfig;

/// All that one machine has for another on one tick.
#[derive(Debug, Serialize, Deserialize)]
pub struct Datagram {
    /// Present while both play.
    pub(crate) log: Option<LogDatagram<EpochConfig>>,
    /// Present five times a second, with the sender's newest confirmed tick.
    pub(crate) beacon: Option<(Beacon, Tick)>,
}

impl Datagram {
    /// The bytes that [`Datagram::decode`] reads.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("datagrams are plain data")
    }

    /// Reads a datagram, unless it is malformed.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}
