//! The leader's work: keeping the time, and writing down who was late.

use std::time::Duration;

use super::{Attendance, InputLog, clock::ticks_in, entries::Entry};
use crate::{Place, Places, Start};

/// The least and the most ticks that an input may be overdue, after its tick was on screen.
const MARGIN: (f64, f64) = (15.0, 32.0);
/// An input that is at most this many ticks behind the clock is on time.
const ON_TIME: f64 = 12.0;
/// A member that is away plays again once its input has been on time for this long.
const PROBATION: Duration = Duration::from_millis(300);
/// After being cut off itself, a leader blames nobody for this long.
const GRACE: Duration = Duration::from_millis(250);
/// How long a new run waits for all of its members to load.
const START_TIMEOUT: Duration = Duration::from_secs(5);
/// How many ticks of a member's worst lateness are forgotten with each second.
const FORGIVEN: f64 = 0.1;

/// How one member's input has been arriving. Every hub keeps this, since any may come to lead.
#[derive(Clone, Copy, Default)]
pub(super) struct Punctuality {
    on_time_since: Option<Duration>,
    /// The most ticks that it has lately been behind while it played, and when.
    worst: (f64, Duration),
    /// It is overdue, and is away from this tick on.
    away_from: Option<u32>,
}

impl Punctuality {
    fn worst(&self, now: Duration) -> f64 {
        self.worst.0 - FORGIVEN * now.saturating_sub(self.worst.1).as_secs_f64()
    }

    fn margin(&self, now: Duration) -> f64 {
        (1.5 * self.worst(now) + 10.0).clamp(MARGIN.0, MARGIN.1)
    }

    /// Notes that an input came when the newest before it was `behind` ticks old. An outage
    /// longer than the margin says nothing about jitter.
    pub fn note_arrival(&mut self, behind: f64, now: Duration) {
        if behind > self.worst(now) && behind <= self.margin(now) {
            self.worst = (behind, now);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Present,
    Missing,
    Away,
}

impl<T: Clone> InputLog<T> {
    pub(super) fn lead(&mut self) {
        for place in self.epoch().places().iter() {
            let is_on_time = self.behind(place) <= ON_TIME;
            let since = &mut self.punctuality[place].on_time_since;
            *since = is_on_time.then(|| since.unwrap_or(self.now));
        }
        if self.elected {
            self.keep_time();
            while !self.entries.is_closed()
                && let Some(attendance) = self.attendance_of_next()
            {
                self.append(attendance);
            }
        }
    }

    /// By how many ticks a member's newest input trails the clock.
    pub(super) fn behind(&self, place: Place) -> f64 {
        self.clock.ticks - f64::from(self.streams[place].end())
    }

    /// The clock waits for a new run to load, and whenever nobody at all keeps up with it.
    fn keep_time(&mut self) {
        let mut places = self.epoch().places().iter();
        let running = if self.is_loading() {
            false
        } else {
            self.connected_for() < GRACE || places.any(|place| self.behind(place) < ON_TIME - 2.0)
        };
        self.clock.lead(running);
    }

    fn is_loading(&self) -> bool {
        let is_new = self.epoch().id == self.epoch().run && self.entries.last().is_none();
        let has_loaded = |place: Place| self.streams[place].end() > self.entries.floor;
        is_new
            && self.now < self.began + START_TIMEOUT
            && !self.epoch().places().iter().all(has_loaded)
    }

    /// The next tick's entry, unless it has to wait for someone.
    fn attendance_of_next(&mut self) -> Option<Attendance> {
        let (tick, places) = (self.entries.end(), self.epoch().places());
        let mut away = self
            .entries
            .last()
            .map(|it| it.attendance.away)
            .unwrap_or_default();
        if tick == self.epoch().first_tick() && self.epoch().id != self.epoch().run {
            let members = self.epoch().members.iter();
            let newcomers = members.filter(|it| it.since == self.epoch().id.number);
            away |= newcomers.map(|it| it.place).collect::<Places>();
        }
        let mut attendance = Attendance::default();
        for place in places.iter() {
            let presence = self.presence(place, tick, away.contains(place))?;
            if presence != Presence::Present {
                attendance.missing |= place;
            }
            if presence == Presence::Away {
                attendance.away |= place;
            }
        }
        (attendance.missing != places || f64::from(tick) < self.clock.ticks).then_some(attendance)
    }

    fn presence(&mut self, place: Place, tick: u32, was_away: bool) -> Option<Presence> {
        let (now, stream) = (self.now, &self.streams[place]);
        let may_blame = self.connected_for() > GRACE && self.clock.running;
        let punctuality = &mut self.punctuality[place];
        let is_overdue = may_blame && self.clock.ticks - f64::from(tick) > punctuality.margin(now);
        if was_away {
            let is_back = punctuality
                .on_time_since
                .is_some_and(|since| now >= since + PROBATION);
            return match stream.has(tick) {
                true if is_back => Some(Presence::Present),
                false if is_back && !is_overdue && stream.end() <= tick => None,
                _ => Some(Presence::Away),
            };
        }
        if stream.has(tick) {
            punctuality.away_from = None;
            return Some(Presence::Present);
        }
        // Until now everyone has seen it go on as it was. Leaving it so takes nothing back from
        // their screens, and does not let it dodge what was already coming.
        if is_overdue {
            let seen = (self.clock.ticks as u32).min(tick + MARGIN.1 as u32);
            punctuality.away_from.get_or_insert(seen);
        }
        Some(if tick < punctuality.away_from? {
            Presence::Missing
        } else {
            Presence::Away
        })
    }

    fn append(&mut self, attendance: Attendance) {
        let tick = self.entries.end();
        for place in attendance.away.iter() {
            self.punctuality[place].away_from = None;
        }
        self.next = self.proposal.take();
        if let Some(next) = &mut self.next {
            next.start = Some(Start {
                tick: tick + 1,
                hash: None,
            });
        }
        let entry = Entry {
            term: self.term(),
            attendance,
            ends_epoch: self.next.is_some(),
        };
        self.entries.put(tick, entry);
    }

    /// How far the leader's own input has to go.
    pub(super) fn leaders_distance(&self) -> f64 {
        ticks_in(self.nearest_round_trip()) / 2.0
    }
}
