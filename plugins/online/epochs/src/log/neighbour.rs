//! What a log knows of another member's, and what it has sent there.

use std::time::Duration;

use super::{
    datagram::LogStatus,
    entries::{Span, Term},
    inputs::Stream,
};
use crate::{Epoch, Input, MAX_MEMBERS, Place, Places};

/// A member that sends on every tick is in doubt after this long.
pub(super) const LATELY: Duration = Duration::from_millis(120);

pub(super) struct Neighbour<T> {
    /// When its latest datagram came, and that datagram's serial.
    pub heard: Option<(Duration, u8)>,
    pub status: LogStatus,
    pub round_trip: Duration,
    /// The shortest that it has been.
    pub best_round_trip: Duration,
    /// What is added to the time between datagrams, and to the patience for them, while they queue.
    pub backoff: Duration,
    /// Its entries from a tick on, until the inputs that they count are here too.
    pub offer: (u32, Vec<Span>),
    pub next: Option<Box<(Term, Epoch<T>)>>,
    pub cursors: [SendCursor; MAX_MEMBERS],
    pub serial: u8,
    pub sent: Option<Duration>,
    pub next_due: Duration,
}

impl<T> Default for Neighbour<T> {
    fn default() -> Self {
        Self {
            heard: None,
            status: LogStatus::default(),
            round_trip: Duration::ZERO,
            best_round_trip: Duration::MAX,
            backoff: Duration::ZERO,
            offer: (0, Vec::new()),
            next: None,
            cursors: Default::default(),
            serial: 0,
            sent: None,
            next_due: Duration::ZERO,
        }
    }
}

impl<T> Neighbour<T> {
    pub fn is_heard_within(&self, time: Duration, now: Duration) -> bool {
        self.heard
            .is_some_and(|(at, _)| now <= at + time + 3 * self.backoff)
    }
}

/// The members that anything is known of, by place.
pub(super) struct Neighbours<T> {
    known: Places,
    all: [Option<Box<Neighbour<T>>>; MAX_MEMBERS],
}

impl<T> Default for Neighbours<T> {
    fn default() -> Self {
        Self {
            known: Places::default(),
            all: Default::default(),
        }
    }
}

impl<T> Neighbours<T> {
    pub fn get(&self, place: Place) -> Option<&Neighbour<T>> {
        self.all[place].as_deref()
    }

    pub fn entry(&mut self, place: Place) -> &mut Box<Neighbour<T>> {
        self.known |= place;
        self.all[place].get_or_insert_default()
    }

    pub fn remove(&mut self, place: Place) -> Option<Box<Neighbour<T>>> {
        self.known = self.known - place;
        self.all[place].take()
    }

    pub fn put_back(&mut self, place: Place, neighbour: Box<Neighbour<T>>) {
        self.known |= place;
        self.all[place] = Some(neighbour);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Place, &Neighbour<T>)> + Clone {
        self.known
            .iter()
            .filter_map(|place| Some((place, self.get(place)?)))
    }
}

/// How far one member's inputs have been sent to a neighbour.
#[derive(Clone, Copy, Default)]
pub(super) struct SendCursor {
    /// The first tick that the neighbour lacks, and since when.
    needed: u32,
    since: Duration,
    sent: u32,
}

impl SendCursor {
    pub fn acknowledge(&mut self, needed: u32, now: Duration) {
        if self.needed != needed {
            (self.needed, self.since) = (needed, now);
        }
    }

    /// The next `window` inputs to send. Half of them at most repeat what was sent, so a loss is
    /// made good by the next datagram. After `timeout` without progress it begins again.
    pub fn advance<'a>(
        &mut self,
        stream: &'a Stream,
        window: usize,
        (now, timeout): (Duration, Duration),
    ) -> impl Iterator<Item = (u32, &'a Input)> + use<'a> {
        if now > self.since + timeout {
            (self.sent, self.since) = (self.needed, now);
        }
        let first = self.needed.max(self.sent.saturating_sub(window as u32 / 2));
        let inputs = stream.since(first).take(window);
        self.sent = inputs
            .clone()
            .last()
            .map_or(self.sent, |(tick, _)| tick + 1);
        inputs
    }
}
