//! What is known about the way to one other machine.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use ochre_epochs::MachineId;

use crate::{
    RateLimit,
    link::Link,
    overhead::WireCost,
    packet::{LinkStatus, Reassembly},
};

/// A route that has brought nothing for this long is in doubt.
const SUSPECT_AFTER: Duration = Duration::from_millis(500);
/// How often a datagram carries a [`LinkStatus`].
const STATUS_EVERY: Duration = Duration::from_millis(180);
/// How many round trips the ping is taken from.
const PING_SAMPLES: usize = 9;

/// How well a machine is reached.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quality {
    /// The round trip.
    pub ping: Duration,
    /// The share of its datagrams that do not arrive, from 0 to 1.
    pub loss: f32,
    /// Packets go through a third machine.
    pub relayed: bool,
}

pub(crate) struct Peer {
    pub link: Option<Link>,
    /// When the link opened, or last brought a packet.
    pub heard_directly: Option<Instant>,
    /// The member who last passed on a packet from it, and when.
    pub relay: Option<(MachineId, Instant)>,
    /// Takes the search for a relay through all members in turn.
    pub guesses: usize,
    /// When it last showed that it reads what it is sent.
    pub answered: Instant,
    pub reassembly: Reassembly,
    /// What it may send: far more than an honest machine does, even as a hub.
    pub packets: RateLimit,
    pub bytes: RateLimit,
    /// How much it may have passed on. Less, so that its relay is never taken for a flooder.
    pub forwards: RateLimit,
    pub violations: RateLimit,
    pub incoming: WireCost,
    pub outgoing: WireCost,
    pub probes: RateLimit,
    pub hears_directly: bool,
    origin: Instant,
    status_sent: Option<Instant>,
    status_received: Option<(LinkStatus, Instant)>,
    sent: u8,
    received: u8,
    round_trips: VecDeque<Duration>,
    ping: Option<Duration>,
    loss: f32,
}

impl Peer {
    pub fn new(now: Instant) -> Self {
        Self {
            link: None,
            heard_directly: None,
            relay: None,
            guesses: 0,
            answered: now,
            reassembly: Reassembly::default(),
            packets: RateLimit::new(12_000, Duration::from_micros(250)),
            bytes: RateLimit::new(48 << 20, Duration::from_nanos(250)),
            forwards: RateLimit::new(4_000, Duration::from_millis(1)),
            violations: RateLimit::new(10, Duration::from_secs(1)),
            probes: RateLimit::new(1, Duration::from_millis(90)),
            hears_directly: false,
            origin: now,
            status_sent: None,
            status_received: None,
            sent: 0,
            received: 0,
            incoming: WireCost::default(),
            outgoing: WireCost::default(),
            round_trips: VecDeque::new(),
            ping: None,
            loss: 0.0,
        }
    }

    pub fn connect(&mut self, link: Link, now: Instant) {
        self.link = Some(link);
        self.heard_directly = Some(now);
        self.answered = now;
        self.hears_directly = true;
    }

    /// Whether its link has brought a packet within `time`.
    pub fn is_heard_within(&self, time: Duration, now: Instant) -> bool {
        self.link.is_some() && self.heard_directly.is_some_and(|at| now - at < time)
    }

    pub fn is_heard_directly(&self, now: Instant) -> bool {
        self.is_heard_within(SUSPECT_AFTER, now)
    }

    /// Whether the link works both ways.
    pub fn is_direct(&self, now: Instant) -> bool {
        self.hears_directly && self.is_heard_directly(now)
    }

    pub fn working_relay(&self, now: Instant) -> Option<MachineId> {
        let (relay, at) = self.relay?;
        (now - at < SUSPECT_AFTER).then_some(relay)
    }

    pub fn quality(&self, now: Instant) -> Option<Quality> {
        Some(Quality {
            ping: self.ping?,
            loss: self.loss.clamp(0.0, 1.0),
            relayed: !self.is_direct(now) && self.working_relay(now).is_some(),
        })
    }

    /// Counts a datagram to it, and returns the status to go with it if one is due.
    pub fn count_sent(&mut self, now: Instant) -> Option<LinkStatus> {
        self.sent = self.sent.wrapping_add(1);
        if self.status_sent.is_some_and(|at| now - at < STATUS_EVERY) {
            return None;
        }
        self.status_sent = Some(now);
        let recent = self
            .status_received
            .filter(|(_, at)| now - *at < 4 * SUSPECT_AFTER);
        let echo =
            |(status, at): (LinkStatus, Instant)| status.clock.wrapping_add(millis(now - at));
        Some(LinkStatus {
            clock: millis(now - self.origin),
            echo: recent.map(echo),
            count: self.sent,
            hears_directly: self.is_heard_directly(now),
        })
    }

    /// Counts a datagram from it, and learns from the status that came with it.
    pub fn count_received(&mut self, status: Option<LinkStatus>, now: Instant) {
        self.received = self.received.wrapping_add(1);
        let Some(status) = status else { return };
        self.hears_directly = status.hears_directly;
        if let Some(echo) = status.echo {
            let sample = millis(now - self.origin).wrapping_sub(echo) as i16;
            let sample = Duration::from_millis(sample.clamp(0, 2000) as u64);
            self.round_trips.push_front(sample);
            self.round_trips.truncate(PING_SAMPLES);
            // Clocks are set by it, so the packets that an outage held up must not move it.
            let mut sorted = Vec::from(self.round_trips.clone());
            self.ping = Some(*sorted.select_nth_unstable(self.round_trips.len() / 3).1);
            self.answered = now;
        }
        if let Some((last, _)) = self.status_received.replace((status, now)) {
            let sent = status.count.wrapping_sub(last.count) as i8;
            if sent > 0 {
                // Overtaken datagrams make a sample negative, which evens out the one before.
                let sample = 1.0 - f32::from(self.received) / f32::from(sent);
                self.loss += (sample - self.loss) / 16.0;
            }
        }
        self.received = 0;
    }
}

/// Milliseconds on a clock that wraps.
fn millis(time: Duration) -> u16 {
    time.as_millis() as u16
}
