//! What goes over a link: a short header, and a payload that runs to the end of the packet.

use ochre_epochs::MachineId;
use serde::{Deserialize, Serialize};

use crate::identity::Signed;

/// The most bytes of a message in one packet. Small, so that datagrams pass between the parts.
pub(crate) const PART: usize = 4096;
/// The largest packet.
const MAX_PACKET: usize = 4 * PART;
/// The largest message that nobody asked for.
pub(crate) const MAX_MESSAGE: usize = 64 * 1024;
/// The largest message from a machine that was asked for one.
pub const MAX_BULK: usize = 64 << 20;

/// One packet, borrowing its payload from the bytes that it was read from.
#[derive(Debug)]
pub struct Packet<'a> {
    pub(crate) header: PacketHeader,
    pub(crate) payload: &'a [u8],
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum PacketHeader {
    /// The payload is a datagram.
    Datagram,
    /// The payload is a datagram, and the link's figures come with it.
    Measured(LinkStatus),
    /// The payload is part of a message.
    Part { index: u16, last: bool },
    /// Sets up a direct link. There is no payload.
    Handshake(HandshakeSignal),
    /// The payload is a packet, to be passed on to this machine.
    For(MachineId),
    /// The payload is a packet, passed on from this machine.
    From(MachineId),
    /// All that a silent link carries. There is no payload.
    Probe,
    /// The first packet on a link, by which its sender keeps it. There is no payload.
    Opened,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct LinkStatus {
    /// The sender's clock, in milliseconds.
    pub clock: u16,
    /// The receiver's latest `clock`, plus the time for which the sender has held it.
    pub echo: Option<u16>,
    /// How many datagrams the sender has sent to the receiver.
    pub count: u8,
    /// The receiver's packets arrive without a relay.
    pub hears_directly: bool,
}

/// What a link is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LinkUse {
    /// All that two machines say to each other.
    Main,
    /// Its share of one download.
    Lane,
}

/// One step of a handshake, which is an attempt to set up a link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum HandshakeSignal {
    /// From whoever listens in a room to each newcomer, who may then make an offer. Every release
    /// reads this as JSON to learn that it is refused, so fields may only be added, with defaults.
    Here {
        id: MachineId,
        version: String,
        #[serde(default)]
        manifest: Vec<String>,
    },
    /// Any other signal, as it goes through a server: see [`RoomKey`](crate::RoomKey).
    Sealed(String),
    Offer(HandshakeId, LinkUse, Signed),
    Answer(HandshakeId, Signed),
    Candidate(HandshakeId, String),
    Banned(HandshakeId),
    Full(HandshakeId),
    /// Another running game has the offerer's key, as a copy of a data folder does.
    KeyInUse(HandshakeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct HandshakeId(pub [u8; 4]);

impl<'a> Packet<'a> {
    /// Reads a packet, unless it is malformed or oversized.
    pub fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (header, payload) = postcard::take_from_bytes(bytes).ok()?;
        (bytes.len() <= MAX_PACKET).then_some(Self { header, payload })
    }

    /// The bytes that [`Packet::decode`] reads.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = postcard::to_vec(&self.header).expect("headers are plain data");
        bytes.extend(self.payload);
        bytes
    }
}

impl PacketHeader {
    pub fn with(self, payload: &[u8]) -> Vec<u8> {
        let header = self;
        Packet { header, payload }.encode()
    }
}

/// Puts messages back together. A part is missed only when the route changes, and then its whole
/// message is dropped.
#[derive(Default)]
pub(crate) struct Reassembly {
    bytes: Vec<u8>,
    next: usize,
}

impl Reassembly {
    /// Adds a part, and returns the message that it completes.
    pub fn add(&mut self, index: u16, last: bool, part: &[u8], limit: usize) -> Option<Vec<u8>> {
        if index == 0 {
            *self = Self::default();
        }
        if usize::from(index) != self.next || self.bytes.len() + part.len() > limit {
            *self = Self::default();
            return None;
        }
        self.bytes.extend(part);
        self.next += 1;
        last.then(|| std::mem::take(self).bytes)
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }
}
