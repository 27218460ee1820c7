//! Agrees on whose input counts on each tick, so that nobody waits for a late machine.
//!
//! Inputs go straight from member to member, or through hubs, and can be played as soon as they
//! come. Behind them, a *leader* writes one entry for each tick, which names the members whose
//! input was overdue. A tick is final once a quorum of the hubs holds its entry and every input
//! that the entry counts. So whichever quorum goes on, it has all that anyone has confirmed.
//!
//! This is Raft, with three changes. Leaders follow each other in a fixed order, so votes cannot
//! split. Entries pass from any newer log to any older one, so no one link matters. And an entry
//! can end the epoch, which is how members come and go while play goes on.

mod clock;
mod datagram;
mod election;
mod entries;
mod exchange;
mod inputs;
mod leader;
mod neighbour;
mod replicate;

use std::{collections::VecDeque, time::Duration};

use clock::MatchClock;
pub use datagram::LogDatagram;
pub use entries::Attendance;
use entries::{Entries, Term, Tip};
pub use inputs::Input;
use inputs::Stream;
use leader::Punctuality;
use neighbour::{Neighbour, Neighbours};

use crate::{Epoch, MAX_MEMBERS, MachineId, Member, Place, Places, TICKS_PER_SECOND};

/// How many committed ticks are kept: more than a silent member is.
const KEPT: u32 = 20 * TICKS_PER_SECOND;
/// A machine that has not run its log for this long was stopped, and trusts none of its timers.
const STOPPED: Duration = Duration::from_millis(200);
/// The match's time does not pass in a longer stop than this. The others may have ended the run.
const SLEPT: Duration = crate::change::QUORUM_TIMEOUT;
/// A game that has not run a frame for this long is busy, and is called so for a while after.
const LONG_FRAME: Duration = Duration::from_millis(250);
const BUSY_FOR: Duration = Duration::from_millis(1500);

/// A match of more members than this sends on every second tick. When its round trips grow by more
/// than is usual, a hub is short of time or of bandwidth, and it sends less often still.
pub(crate) const CROWD: usize = 16;
const USUAL_QUEUEING: Duration = Duration::from_millis(10);
const MAX_BACKOFF: Duration = Duration::from_millis(100);

/// Why a member is away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// Nothing comes from it.
    Silent,
    /// It is connected, but its game is not running frames.
    Busy,
    /// It is connected, and its input is not on time yet.
    CatchingUp,
}

/// One member's copy of the inputs of a run of epochs.
///
/// It needs nothing from the game but this machine's inputs, so a driver can keep it going while
/// the game is held up. In each round the driver calls [`InputLog::set_time`], hands over what has
/// arrived, and calls [`InputLog::poll`] and then [`InputLog::datagram`] for each machine.
pub struct InputLog<T> {
    me: Member,
    now: Duration,
    began: Duration,
    /// Those with an entry that is kept. The last is in force.
    epochs: VecDeque<Epoch<T>>,
    /// The epoch that the last entry leads to, until that is committed.
    next: Option<Epoch<T>>,
    /// An epoch that this machine, as the leader, has been asked to go on to.
    proposal: Option<Epoch<T>>,
    entries: Entries,
    streams: [Stream; MAX_MEMBERS],
    neighbours: Neighbours<T>,
    clock: MatchClock,
    /// How long this machine's packets take to reach the leader, in ticks.
    distance: f64,
    round: u32,
    round_began: Duration,
    wish: u8,
    /// This machine has won the round that it leads.
    elected: bool,
    punctuality: [Punctuality; MAX_MEMBERS],
    /// The first tick that an offered entry could not be taken on, and whose inputs it lacked.
    blocked: Option<(u32, Places)>,
    /// When this machine last heard no quorum or was stopped, and when it last heard one.
    cut_off_at: Duration,
    connected_at: Duration,
    committed_at: Duration,
    /// When each member last was not away.
    present_at: [Duration; MAX_MEMBERS],
    /// A leaf uses its standby until then.
    standby_until: Duration,
    frame_at: Duration,
    busy_until: Duration,
    /// When this machine last gave an input.
    input_at: Option<Duration>,
    stopped: bool,
}

impl<T: Clone> InputLog<T> {
    /// The log of `me` from the start of `epoch`, unless that is a lobby. It takes over the clock
    /// and the own inputs of an `earlier` log, so that what was predicted is played again.
    pub(crate) fn begin(
        me: MachineId,
        epoch: &Epoch<T>,
        now: Duration,
        earlier: Option<Self>,
    ) -> Option<Self> {
        let (me, start) = (epoch.member(me)?, epoch.start?.tick);
        let mut streams: [Stream; MAX_MEMBERS] = Default::default();
        let mut clock = f64::from(start);
        if let Some(mut earlier) = earlier.filter(|it| it.entries.committed.abs_diff(start) < KEPT)
        {
            streams[me.place] = std::mem::take(&mut earlier.streams[earlier.me.place]);
            streams[me.place].forget_before(start);
            clock = clock.max(earlier.clock.ticks.min(streams[me.place].end().into()));
        }
        Some(Self {
            me,
            now,
            began: now,
            epochs: [epoch.clone()].into(),
            next: None,
            proposal: None,
            entries: Entries::starting_at(start),
            streams,
            neighbours: Neighbours::default(),
            clock: MatchClock::stopped_at(clock),
            distance: 0.0,
            round: 0,
            round_began: now,
            wish: 0,
            elected: false,
            punctuality: Default::default(),
            blocked: None,
            cut_off_at: now,
            connected_at: now,
            committed_at: now,
            present_at: [now; MAX_MEMBERS],
            standby_until: now,
            frame_at: now,
            busy_until: now,
            input_at: None,
            stopped: false,
        })
    }

    /// Sets the time. Call it first in each round.
    pub fn set_time(&mut self, now: Duration) {
        let elapsed = now.saturating_sub(self.now);
        self.now += elapsed;
        if elapsed > STOPPED {
            (self.cut_off_at, self.connected_at, self.committed_at) = (now, now, now);
        }
        if elapsed < SLEPT && !self.stopped {
            self.clock.advance(elapsed);
            self.clock.steer(elapsed);
        }
        if now > self.frame_at + LONG_FRAME {
            self.busy_until = now + BUSY_FOR;
        }
    }

    /// Notes that the game is running a frame.
    pub fn note_frame(&mut self) {
        self.frame_at = self.now;
    }

    /// Notes the measured round trip to `machine`.
    pub fn set_round_trip(&mut self, machine: MachineId, round_trip: Duration) {
        if let Some(member) = self.epoch().member(machine) {
            let is_crowded = self.is_crowded();
            let neighbour = self.neighbours.entry(member.place);
            neighbour.round_trip = round_trip;
            neighbour.best_round_trip = neighbour.best_round_trip.min(round_trip);
            let queueing = (round_trip - neighbour.best_round_trip).saturating_sub(USUAL_QUEUEING);
            neighbour.backoff = if is_crowded {
                queueing.min(MAX_BACKOFF)
            } else {
                Duration::ZERO
            };
        }
    }

    /// Gives this machine's input for the step from `tick`, unless it has given a later one.
    pub fn give(&mut self, tick: u32, input: &[u8]) {
        if tick >= self.given() && !self.stopped {
            self.streams[self.me.place].add(tick, input);
            self.input_at = Some(self.now);
        }
    }

    /// The tick after this machine's newest input.
    pub fn given(&self) -> u32 {
        self.streams[self.me.place].end().max(self.entries.floor)
    }

    /// Acts on what has been received and on deadlines.
    pub fn poll(&mut self) {
        if self.stopped {
            return;
        }
        self.watch_links();
        self.take_offers();
        self.elect();
        self.lead();
        self.commit_acknowledged();
        self.forget_the_past();
    }

    /// The tick that is due on every screen, with the share of the next that has passed.
    pub fn clock(&self) -> f64 {
        self.clock.ticks
    }

    /// How many ticks this machine's input takes to reach the leader, or the leader's its nearest
    /// neighbour.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// How much longer than usual the least congested link waits between datagrams.
    pub fn backoff(&self) -> Duration {
        let heard = self
            .others()
            .filter(|(_, it)| it.is_heard_within(STOPPED, self.now));
        heard.map(|(_, it)| it.backoff).min().unwrap_or_default()
    }

    /// The steps from all ticks before this one are final.
    pub fn committed(&self) -> u32 {
        self.entries.committed
    }

    /// Whose input counts on the step from `tick`, once that is final. Every such input is held.
    pub fn attendance(&self, tick: u32) -> Option<Attendance> {
        let entry = self.entries.get(tick);
        Some(entry.filter(|_| tick < self.entries.committed)?.attendance)
    }

    /// A member's input for the step from `tick`. It may turn out not to count.
    pub fn input(&self, place: Place, tick: u32) -> Option<&Input> {
        self.streams[place].get(tick)
    }

    /// The tick after the newest input of a member's that is here.
    pub fn end_of(&self, place: Place) -> u32 {
        self.streams[place].end()
    }

    /// The epoch that follows `epoch`, once that is final.
    pub fn epoch_after(&self, epoch: &Epoch<T>) -> Option<&Epoch<T>> {
        self.epochs.iter().find(|it| it.id.number > epoch.id.number)
    }

    /// The newest epoch that is final.
    pub fn epoch(&self) -> &Epoch<T> {
        self.epochs.back().expect("the last is never dropped")
    }

    /// Why a member is away on the newest final tick, if it is.
    pub fn absence(&self, place: Place) -> Option<Absence> {
        let (heard, busy) = self.heard_and_busy(true);
        self.away().contains(place).then(|| match place {
            _ if !heard.contains(place) => Absence::Silent,
            _ if busy.contains(place) => Absence::Busy,
            _ => Absence::CatchingUp,
        })
    }

    /// How long no tick has become final, though one was due.
    pub fn stalled_for(&self) -> Duration {
        self.now.saturating_sub(self.committed_at)
    }

    /// How long no quorum of the hubs has been heard.
    pub fn cut_off_for(&self) -> Duration {
        self.now.saturating_sub(self.connected_at)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.clock.running
    }

    pub(crate) fn connected_for(&self) -> Duration {
        self.now.saturating_sub(self.cut_off_at)
    }

    pub(crate) fn away_for(&self, place: Place) -> Duration {
        self.committed_at.saturating_sub(self.present_at[place])
    }

    /// The oldest tick that can still be played from this log.
    pub(crate) fn floor(&self) -> u32 {
        self.entries.floor
    }

    /// Asks this machine, as the leader, to go on to `epoch`.
    pub(crate) fn propose(&mut self, epoch: Epoch<T>) {
        if self.elected && epoch.follows(self.epoch()) {
            self.proposal = Some(epoch);
        }
    }

    /// Ends this log's part in the run.
    pub(crate) fn stop(&mut self) {
        self.stopped = true;
    }

    pub(crate) fn away(&self) -> Places {
        let newest = self.entries.committed.checked_sub(1);
        newest
            .and_then(|tick| self.attendance(tick))
            .unwrap_or_default()
            .away
    }

    fn is_crowded(&self) -> bool {
        self.epoch().members.len() > CROWD
    }

    fn term(&self) -> Term {
        Term {
            epoch: self.epoch().id.number,
            round: self.round,
        }
    }

    fn tip(&self) -> Tip {
        let epoch = self.epoch().id.number;
        let last = self.entries.last().filter(|it| it.term.epoch == epoch);
        Tip {
            epoch,
            round: last.map(|it| it.term.round),
            end: self.entries.end(),
        }
    }

    /// The other members that anything is known of.
    fn others(&self) -> impl Iterator<Item = (Place, &Neighbour<T>)> + Clone {
        self.neighbours.iter()
    }

    /// This machine, and the other members that meet `condition`.
    fn with_me(&self, condition: impl Fn(&Neighbour<T>) -> bool) -> Places {
        let others = self.others().filter(|(_, it)| condition(it));
        others
            .map(|(place, _)| place)
            .chain([self.me.place])
            .collect()
    }

    fn forget_the_past(&mut self) {
        let floor = self.entries.committed.saturating_sub(KEPT);
        if floor > self.entries.floor {
            self.entries.forget_before(floor);
            self.streams
                .iter_mut()
                .for_each(|it| it.forget_before(floor));
            while self.epochs.get(1).is_some_and(|it| it.first_tick() < floor) {
                self.epochs.pop_front();
            }
        }
    }
}
