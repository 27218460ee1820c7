//! Who sends what to whom.
//!
//! Hubs send each other a datagram on every tick, with their own inputs and their leaves'. A leaf
//! sends its own to its hub, and gets everyone's back. Whoever misses a member's inputs asks the
//! others for them, so a broken link or a lost hub is routed around within a round trip.

use std::time::Duration;

use super::{
    InputLog, KEPT, LogDatagram,
    clock::ticks_in,
    datagram::{LogStatus, SUBTICKS},
    entries::Term,
    inputs::{MAX_RUN, PackedInputs},
    neighbour::{LATELY, Neighbour},
};
use crate::{Epoch, MachineId, Place, Places};

/// The longest time between two datagrams on a link that is in use.
const BUSY_LINK: Duration = Duration::from_millis(25);

/// The most datagrams in one round trip. With any loss SCTP lets no more than 4.7 kB out in that
/// time, and the rest would queue without end.
const MAX_IN_FLIGHT: u32 = 20;
/// After this much silence a link carries only probes. What piles up in it would delay its return.
const DOWN: Duration = Duration::from_millis(200);
const PROBE_EVERY: Duration = Duration::from_millis(100);
/// A member counts as connected for this long after a datagram.
const CONNECTED: Duration = Duration::from_millis(600);
/// How long a leaf goes on using its standby after its own hub is heard again.
const STANDBY_FOR: Duration = Duration::from_secs(1);
/// The bytes of input that one datagram is filled with, before packing.
const BUDGET: usize = 1500;
/// More than a deposed leader can have written, so that a difference is always found.
const MAX_SPANS: usize = 256;

impl<T: Clone> InputLog<T> {
    /// Takes another member's datagram. One that is stale, or that makes no sense, is dropped.
    pub fn receive(&mut self, from: MachineId, datagram: LogDatagram<T>) {
        let LogDatagram {
            run,
            serial,
            status,
            needs,
            spans,
            inputs,
            next,
        } = datagram;
        let (now, base) = (self.now, status.committed);
        let sender = self
            .epoch()
            .member(from)
            .filter(|it| it.id != self.me.id && it.since <= status.term.epoch);
        let in_reach =
            base.abs_diff(self.entries.committed) <= 2 * KEPT && spans.1.len() <= MAX_SPANS;
        let Some(sender) = sender.filter(|_| in_reach && run == self.run_tag() && !self.stopped)
        else {
            return;
        };
        self.take_inputs(sender.place, &status, &inputs);
        let is_upstream = self.upstream() == sender.place;
        let neighbour = self.neighbours.entry(sender.place);
        if next.as_ref().is_some_and(|it| it.1.is_well_formed()) {
            neighbour.next = next;
        }
        let is_overtaken = |(at, last): (Duration, u8)| {
            now < at + CONNECTED && serial.wrapping_sub(last) as i8 <= 0
        };
        if neighbour.heard.is_some_and(is_overtaken) {
            return;
        }
        (neighbour.heard, neighbour.status) = (Some((now, serial)), status);
        neighbour.offer = (base.saturating_add_signed(spans.0), spans.1);
        let mut needed = needs.0.iter().zip(needs.1).peekable();
        for place in Place::all() {
            let offset = needed
                .next_if(|(it, _)| *it == place)
                .map_or(0, |(_, offset)| offset);
            neighbour.cursors[place].acknowledge(base.saturating_add(offset.into()), now);
        }
        if is_upstream {
            let journey = ticks_in(neighbour.round_trip) / 2.0;
            let ahead = (f64::from(status.clock) / SUBTICKS).clamp(-f64::from(KEPT), KEPT.into());
            let clock = f64::from(base) + ahead + if status.running { journey } else { 0.0 };
            self.clock.read(clock, status.running, now);
            self.distance =
                f64::from(status.distance) / SUBTICKS + journey + ticks_in(neighbour.backoff);
        }
    }

    /// What to send to `machine` in this round, if anything. The driver sends each neighbour a
    /// datagram `anyway` four or five times a second, and that is all that an idle link gets.
    pub fn datagram(&mut self, machine: MachineId, anyway: bool) -> Option<LogDatagram<T>> {
        let to = self
            .epoch()
            .member(machine)
            .filter(|it| it.id != self.me.id && !self.stopped)?;
        let (now, base) = (self.now, self.entries.committed);
        let is_crowded = self.is_crowded();
        let in_use = self.is_in_use(to.place, self.neighbours.get(to.place));
        let neighbour = self.neighbours.entry(to.place);
        let is_up = neighbour.is_heard_within(if in_use { DOWN } else { CONNECTED }, now)
            || now < self.began + CONNECTED;
        let is_due = in_use
            && neighbour.sent.is_none_or(|at| match (in_use, is_up) {
                (true, true) if is_crowded => now >= at + BUSY_LINK + neighbour.backoff,
                (true, true) if now < at + neighbour.round_trip / MAX_IN_FLIGHT => false,
                (true, true) => self.input_at > Some(at) || now >= at + BUSY_LINK,
                (true, false) => now >= at + PROBE_EVERY,
                (false, _) => false,
            });
        if !is_due && !anyway {
            return None;
        }
        neighbour.sent = Some(now);
        neighbour.serial = neighbour.serial.wrapping_add(1);
        let (serial, theirs) = (neighbour.serial, neighbour.status);
        let status = self.status(to.place, in_use);
        let mut datagram = LogDatagram {
            run: self.run_tag(),
            serial,
            status,
            needs: Default::default(),
            spans: Default::default(),
            inputs: PackedInputs::default(),
            next: None,
        };
        if in_use {
            let places = status.wants | theirs.carries;
            let from = self
                .blocked
                .map_or(self.entries.end(), |(tick, _)| tick.max(base));
            let need = |place: Place| {
                (self.streams[place].gap_from(from) - base).min(u16::MAX.into()) as u16
            };
            datagram.needs = (places, places.iter().map(need).collect());
        }
        if in_use && is_up {
            let last = theirs.tip().end.saturating_sub(1);
            let their_term = theirs.last_round.map(|round| Term {
                round,
                ..theirs.term
            });
            let is_shared =
                their_term.is_some() && self.entries.get(last).map(|it| it.term) == their_term;
            let first = theirs
                .committed
                .max(if is_shared { last } else { self.entries.floor });
            let spans = self.entries.spans_from(first, MAX_SPANS);
            let end = first
                + spans
                    .iter()
                    .map(|(length, _)| u32::from(*length))
                    .sum::<u32>();
            let closing = spans.last().filter(|(_, entry)| entry.ends_epoch);
            datagram.next =
                closing.and_then(|(_, entry)| self.next_epoch_for(to.place, entry.term, end));
            datagram.spans = (first.wrapping_sub(base) as i32, spans);
            datagram.inputs = self.inputs_for(to.place, (status.carries | theirs.wants) - to.place);
        }
        Some(datagram)
    }

    /// Notes whether this machine is connected, and how far it is from the leader.
    pub(super) fn watch_links(&mut self) {
        let heard = self.with_me(|it| it.is_heard_within(LATELY, self.now));
        let is_connected = if self.is_hub() {
            self.epoch().is_quorum(heard)
        } else {
            heard & self.epoch().hub_places() != Places::default()
        };
        if !is_connected {
            self.cut_off_at = self.now;
        } else {
            self.connected_at = self.now;
            if !self.clock.running {
                self.committed_at = self
                    .committed_at
                    .max(self.now.min(self.heard_upstream_at()));
            }
        }
        if !heard.contains(self.me.uplinks[0]) {
            self.standby_until = self.now + STANDBY_FOR;
        }
        if self.leader() == self.me.place {
            self.distance = self.leaders_distance();
        }
    }

    pub(super) fn nearest_round_trip(&self) -> Duration {
        let heard = self.others().filter(|(_, it)| it.heard.is_some());
        heard.map(|(_, it)| it.round_trip).min().unwrap_or_default()
    }

    /// The members that are connected, and those of them that are busy.
    pub(super) fn heard_and_busy(&self, with_hearsay: bool) -> (Places, Places) {
        let mut heard = Places::from(self.me.place);
        let mut busy = if self.now < self.busy_until {
            heard
        } else {
            Places::default()
        };
        for (place, it) in self
            .others()
            .filter(|(_, it)| it.is_heard_within(CONNECTED, self.now))
        {
            let is_believed = with_hearsay && self.epoch().hubs.contains(&place);
            let told = if is_believed {
                it.status.heard | place
            } else {
                place.into()
            };
            heard |= told;
            busy |= (it.status.busy & told) - self.me.place;
        }
        (heard, busy)
    }

    fn heard_upstream_at(&self) -> Duration {
        let upstream = self.neighbours.get(self.upstream());
        upstream.map_or(self.now, |it| it.heard.map_or(self.began, |(at, _)| at))
    }

    fn is_hub(&self) -> bool {
        self.epoch().hubs.contains(&self.me.place)
    }

    /// The member whose clock this one follows.
    fn upstream(&self) -> Place {
        match self.is_hub() {
            true => self.leader(),
            false => {
                self.me.uplinks
                    [usize::from(self.now < self.standby_until && self.hears(self.me.uplinks[1]))]
            }
        }
    }

    /// Whether one of this leaf's hubs is heard, and still is one.
    fn is_served(&self) -> bool {
        let is_current = |it: &Neighbour<T>| it.status.term.epoch <= self.epoch().id.number;
        let serves =
            |place| self.hears(place) && self.neighbours.get(place).is_some_and(is_current);
        self.me.uplinks.into_iter().any(serves)
    }

    fn hears(&self, place: Place) -> bool {
        self.neighbours
            .get(place)
            .is_some_and(|it| it.is_heard_within(CONNECTED, self.now))
    }

    /// Whether the link to `place` carries a datagram on every tick.
    fn is_in_use(&self, place: Place, neighbour: Option<&Neighbour<T>>) -> bool {
        let asks = neighbour.is_some_and(|it| it.status.wants != Places::default());
        let ([own, standby], epoch) = (self.me.uplinks, self.epoch());
        if self.is_hub() {
            return asks || epoch.hubs.contains(&place);
        }
        // A leaf that has missed a change of hubs hears of it from an old one, or from the host.
        let is_behind = neighbour.is_some_and(|it| it.status.term.epoch < epoch.id.number);
        let is_last_resort = place == epoch.members[0].place && self.stalled_for() > STANDBY_FOR;
        place == own
            || asks && is_behind
            || place == standby && self.now < self.standby_until
            || is_last_resort && !self.is_served()
    }

    fn status(&self, to: Place, in_use: bool) -> LogStatus {
        let (epoch, base) = (self.epoch(), self.entries.committed);
        let (mut carries, mut covered) = (Places::from(self.me.place), Places::default());
        let hubs = epoch.hub_places();
        for (place, it) in self
            .others()
            .filter(|(_, it)| it.is_heard_within(LATELY, self.now))
        {
            if hubs.contains(place) {
                covered |= it.status.carries;
            } else if self.is_hub() && it.status.wants != Places::default() {
                carries |= place;
            }
        }
        let lacking = self.blocked.map(|(_, lacking)| lacking).unwrap_or_default();
        let wants = match self.is_hub() {
            _ if !in_use => Places::default(),
            true => (epoch.places() - covered - carries) | lacking,
            false => epoch.places() - self.me.place,
        };
        // Hearsay goes only from hubs to leaves, so that it cannot go round in a circle.
        let (heard, busy) = self.heard_and_busy(self.is_hub() && !hubs.contains(to));
        let distance = if self.leader() == self.me.place {
            0.0
        } else {
            self.distance
        };
        LogStatus {
            committed: base,
            term: self.term(),
            wish: self.wish,
            last_round: self.tip().round,
            uncommitted: (self.entries.end() - base).min(u16::MAX.into()) as u16,
            clock: ((self.clock.ticks - f64::from(base)) * SUBTICKS) as i32,
            running: self.clock.running,
            distance: (distance * SUBTICKS) as u16,
            carries,
            wants,
            heard,
            busy,
        }
    }

    fn inputs_for(&mut self, to: Place, places: Places) -> PackedInputs {
        let width: usize = places.iter().map(|place| self.streams[place].width()).sum();
        let window = (BUDGET / width.max(1)).clamp(6, MAX_RUN);
        let neighbour = self.neighbours.entry(to);
        let timer = (self.now, neighbour.round_trip + LATELY / 2);
        let inputs = places.iter().flat_map(|place| {
            let inputs = neighbour.cursors[place].advance(&self.streams[place], window, timer);
            inputs.map(move |(tick, input)| (place, tick, input))
        });
        PackedInputs::pack(self.entries.committed, inputs)
    }

    /// The epoch that begins on `tick`, unless that member has it or was sent it a moment ago.
    fn next_epoch_for(
        &mut self,
        to: Place,
        term: Term,
        tick: u32,
    ) -> Option<Box<(Term, Epoch<T>)>> {
        let neighbour = self.neighbours.entry(to);
        let has_it =
            neighbour.status.last_round == Some(term.round) && neighbour.status.tip().end == tick;
        if has_it || self.now < neighbour.next_due {
            return None;
        }
        neighbour.next_due = self.now + LATELY / 2;
        let mut known = self.epochs.iter().chain(&self.next);
        Some(Box::new((
            term,
            known.find(|it| it.first_tick() == tick)?.clone(),
        )))
    }

    fn take_inputs(&mut self, sender: Place, status: &LogStatus, inputs: &PackedInputs) {
        let epoch = self.epoch();
        // Whoever is heard speaks for itself, unless an entry counts an input that never came.
        let direct = self.with_me(|it| it.is_heard_within(LATELY, self.now)) & epoch.hub_places();
        let lacking = self.blocked.map(|(_, lacking)| lacking).unwrap_or_default();
        let passed_on = match self.is_hub() {
            true if !epoch.hubs.contains(&sender) => lacking,
            true => (epoch.places() - direct) | lacking,
            false if epoch.hubs.contains(&sender) || status.term.epoch > epoch.id.number => {
                epoch.places()
            }
            false => lacking,
        };
        // A sender that is behind may know an earlier member in the same place.
        let known = epoch
            .members
            .iter()
            .filter(|it| it.since <= status.term.epoch);
        let accepted = ((passed_on | sender) - self.me.place) & known.map(|it| it.place).collect();
        let ticks = self.entries.floor..self.entries.committed + 2 * KEPT;
        inputs.unpack(status.committed, |place, tick, input| {
            if accepted.contains(place) && ticks.contains(&tick) {
                let end = self.streams[place].end();
                if tick >= end {
                    self.punctuality[place]
                        .note_arrival(self.clock.ticks - f64::from(end), self.now);
                }
                self.streams[place].add(tick, input);
            }
        });
    }

    fn run_tag(&self) -> [u8; 3] {
        let run = self.epoch().run;
        [run.number as u8, run.by.0[0], run.by.0[1]]
    }
}
