//! What WebRTC adds to a packet on the wire.

use std::time::{Duration, Instant};

/// IPv4 20, UDP 8, DTLS 37, SCTP 12, and 16 for a chunk of data or for an acknowledgement.
const HEADERS: usize = 93;
/// The most payload in one IP packet.
const FRAGMENT: usize = 1160;
/// SCTP acknowledges every second packet, and a lone one after this long.
const ACK_DELAY: Duration = Duration::from_millis(200);

/// Reckons the cost of one direction of a link.
#[derive(Default)]
pub(crate) struct WireCost {
    /// When the packet came that has yet to be acknowledged.
    unacknowledged: Option<Instant>,
}

impl WireCost {
    /// The bytes that a payload of `length` takes, and those that it draws the other way.
    pub fn count(&mut self, length: usize, now: Instant) -> (u64, u64) {
        let packets = length.div_ceil(FRAGMENT).max(1);
        let mut acks = usize::from(
            self.unacknowledged
                .take_if(|at| now - *at > ACK_DELAY)
                .is_some(),
        );
        let waiting = packets + usize::from(self.unacknowledged.is_some());
        acks += waiting / 2;
        self.unacknowledged = (waiting % 2 == 1).then_some(now);
        (
            (length.next_multiple_of(4) + packets * HEADERS) as u64,
            (acks * HEADERS) as u64,
        )
    }
}
