//! One machine's part in the protocol: its state, and what its driver calls.

use std::{collections::BTreeMap, mem, time::Duration};

use crate::{
    Beacon, Epoch, EpochId, EpochMessage, HashLog, InputLog, MAX_MEMBERS, MachineId, Start,
    liveness::LogHealth,
    message::{Membership, Vote},
    peers::{Loss, PeerTable},
};

/// How often a message that has had no effect is sent again.
const RESEND: Duration = Duration::from_millis(120);

/// What a node needs to know about the game on its machine.
pub trait EpochGame {
    /// The game's own part of an epoch.
    type Config: Clone;

    /// The ticks confirmed here. It is empty in a lobby.
    fn hash_log(&self) -> &HashLog;

    /// Whether the game has been played to its end. The next epoch is then a lobby.
    fn is_over(&self) -> bool;

    /// The run of a playing member who has said that it too passed through the newest state here.
    fn checked_in(&self) -> Option<EpochId>;

    /// Whether this machine has all that it takes to play by `config`.
    fn can_play(&self, config: &Self::Config) -> bool;

    /// The config that follows `old` for these members, or `None` if they cannot all be seated.
    /// It must succeed for any part of the old members.
    fn next_config(&self, old: &Self::Config, members: &[MachineId]) -> Option<Self::Config>;
}

/// What the game on this machine has to be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Play this epoch, on from the newest confirmed tick, with the inputs of the [`InputLog`].
    Play(EpochId),
    /// Confirm no further tick.
    Hold,
    /// Get to this start, or past it, with the help of a member.
    Fetch(MachineId, Start),
    /// Keep up with this member's confirmed ticks.
    Follow(MachineId),
    /// No member can be heard.
    Search,
}

pub(crate) enum Phase {
    /// No member: a joiner, a spectator, or the loser of a partition on its way back.
    Outside {
        upstream: MachineId,
        /// The node's epoch is that of its upstream's side, rather than one it has given up.
        informed: bool,
    },
    Loading,
    Playing,
    /// Has voted, and waits for this epoch.
    Waiting(EpochId),
    /// Has proposed this epoch, and collects votes.
    Gathering(EpochId, BTreeMap<MachineId, Vote>),
    Left,
}

/// One machine's view of who plays.
///
/// In each round its driver calls [`Node::set_time`], hands over what has arrived, and sends what
/// [`Node::poll`] and [`Node::beacon`] return.
pub struct Node<T> {
    pub(crate) me: MachineId,
    pub(crate) epoch: Option<Epoch<T>>,
    pub(crate) phase: Phase,
    pub(crate) peers: PeerTable,
    /// No proposal up to this number is answered, so each number starts at most one epoch here.
    pub(crate) promised: u32,
    pub(crate) wants_seat: bool,
    pub(crate) renewing: bool,
    /// Has played since it was last outside.
    pub(crate) can_vote: bool,
    /// Only a machine that has played can go on alone.
    pub(crate) has_played: bool,
    /// Outside: it has seen the match without itself in it, so a seat there is a new one.
    pub(crate) is_unseated: bool,
    /// It has taken a seat in a run, and has yet to begin its log.
    pub(crate) needs_log: bool,
    pub(crate) health: LogHealth,
    /// The epoch that a member has asked this one, as the leader, to go on to.
    pub(crate) amendment: Option<Epoch<T>>,
    pub(crate) ping: Option<Duration>,
    pub(crate) load_attempts: usize,
    epoch_began: Duration,
    pub(crate) run_began: Duration,
    pub(crate) admitted_at: [Duration; MAX_MEMBERS],
    /// When the phase began.
    pub(crate) progressed: Duration,
    /// Since when a change of epoch has been called for.
    pub(crate) change_due_since: Option<Duration>,
    pub(crate) outbox: Vec<(MachineId, EpochMessage<T>)>,
    next_resend: Duration,
    serial: u16,
}

impl<T: Clone + PartialEq> Node<T> {
    /// Opens a match, with this machine as its only member.
    pub fn host(me: MachineId, config: T, now: Duration) -> Self {
        let mut node = Self::join(me, me, now);
        node.phase = Phase::Loading;
        node.epoch = Some(Epoch::alone(EpochId { number: 0, by: me }, config));
        node
    }

    /// Starts to follow the match that `upstream` is a member of.
    pub fn join(me: MachineId, upstream: MachineId, now: Duration) -> Self {
        Self {
            me,
            epoch: None,
            phase: Phase::Outside {
                upstream,
                informed: false,
            },
            peers: PeerTable {
                now,
                all: BTreeMap::new(),
            },
            promised: 0,
            wants_seat: false,
            renewing: false,
            can_vote: false,
            has_played: false,
            is_unseated: false,
            needs_log: false,
            health: LogHealth::default(),
            amendment: None,
            ping: None,
            load_attempts: 0,
            epoch_began: now,
            run_began: now,
            admitted_at: [now; MAX_MEMBERS],
            progressed: now,
            change_due_since: None,
            outbox: Vec::new(),
            next_resend: now,
            serial: 0,
        }
    }

    /// The epoch that this machine is in, follows, or was last in.
    pub fn epoch(&self) -> Option<&Epoch<T>> {
        self.epoch.as_ref()
    }

    /// How long ago this machine learnt of that epoch.
    pub fn epoch_age(&self) -> Duration {
        self.since(self.epoch_began)
    }

    /// This machine's identity.
    pub fn id(&self) -> MachineId {
        self.me
    }

    /// Whether this machine has a seat.
    pub fn is_member(&self) -> bool {
        !matches!(self.phase, Phase::Outside { .. } | Phase::Left)
    }

    /// Whether this machine has had a seat, and so would play on alone.
    pub fn has_played(&self) -> bool {
        self.has_played
    }

    /// The most senior member alive, as far as this machine can tell.
    pub fn coordinator(&self) -> Option<MachineId> {
        match self.phase {
            Phase::Outside { upstream, .. } => self.peers.is_alive(upstream).then_some(upstream),
            Phase::Left => None,
            _ => self.present().next(),
        }
    }

    /// What the game has to be doing now.
    pub fn activity(&self) -> Activity {
        match (&self.phase, &self.epoch) {
            (Phase::Playing, Some(epoch)) => Activity::Play(epoch.id),
            (Phase::Loading, Some(epoch)) => match self.source().zip(epoch.start) {
                Some((source, start)) => Activity::Fetch(source, start),
                None => Activity::Hold,
            },
            (Phase::Outside { informed, .. }, _) => match self.coordinator() {
                Some(upstream) if *informed => Activity::Follow(upstream),
                Some(_) => Activity::Hold,
                None => Activity::Search,
            },
            _ => Activity::Hold,
        }
    }

    /// The members that this machine needs no link to.
    pub fn unlinked_members(&self) -> Vec<MachineId> {
        let Some(epoch) = self
            .epoch
            .as_ref()
            .filter(|it| it.hubs.len() < it.members.len())
        else {
            return Vec::new();
        };
        let coordinator = self.coordinator();
        let linked: Vec<_> = epoch.neighbours(self.me).chain(coordinator).collect();
        let is_needless = |id: &MachineId| coordinator != Some(self.me) && !linked.contains(id);
        epoch.machines().filter(is_needless).collect()
    }

    /// A member's usual round trip to the others, if it is linked to this one and has said.
    pub fn ping_of(&self, machine: MachineId) -> Option<Duration> {
        match self.together(machine).map(|beacon| beacon.membership) {
            _ if machine == self.me => self.ping,
            Some(Membership::Together {
                ping: ping @ 1.., ..
            }) => Some(Duration::from_millis(ping.into())),
            _ => None,
        }
    }

    /// The machines that were cut off, and how long ago. The driver tries to reach them again.
    pub fn lost(&self) -> impl Iterator<Item = (MachineId, Duration)> {
        self.peers
            .lost()
            .map(|(machine, loss)| (machine, self.since(loss.at)))
    }

    /// Whether `machine` has said goodbye.
    pub fn has_left(&self, machine: MachineId) -> bool {
        self.peers.has_left(machine)
    }

    /// Asks for a seat, or stops asking. Catch up first: a new member is away until it has.
    pub fn request_seat(&mut self, wants_seat: bool) {
        self.wants_seat = wants_seat;
    }

    /// Notes this machine's usual round trip to the others, by which hubs are chosen.
    pub fn set_ping(&mut self, ping: Option<Duration>) {
        self.ping = ping;
    }

    /// Asks for a new run, as when the game has set up its first tick in a lobby.
    pub fn renew(&mut self) {
        self.renewing = true;
    }

    /// Counts `machine` as gone from this epoch.
    pub fn exclude(&mut self, machine: MachineId) {
        self.peers.exclude(machine);
    }

    /// Says goodbye in every beacon from now on.
    pub fn leave(&mut self) {
        self.phase = Phase::Left;
    }

    /// Sets the clock. Call it first in each round.
    pub fn set_time(&mut self, now: Duration) {
        self.peers.set_time(now);
    }

    /// Notes that a packet of any kind came from `machine`.
    pub fn hear(&mut self, machine: MachineId) {
        self.peers.hear(machine);
    }

    /// Takes another node's beacon.
    pub fn receive_beacon(&mut self, from: MachineId, beacon: Beacon) {
        self.peers.note(from, beacon);
        self.take_hearsay(from);
    }

    /// Takes another node's message.
    pub fn receive(&mut self, from: MachineId, message: EpochMessage<T>) {
        let peer = self.peers.hear(from);
        match (message, &mut self.phase) {
            (EpochMessage::Propose(id), _) if id.by == from => peer.proposal = Some(id),
            (EpochMessage::Vote(id, vote), Phase::Gathering(asked, votes)) if id == *asked => {
                votes.insert(from, vote);
            }
            (EpochMessage::Amend(epoch), _) if epoch.id.by == from && epoch.is_well_formed() => {
                self.amendment = Some(*epoch);
            }
            (EpochMessage::Epoch(epoch), phase) if epoch.is_well_formed() => match *phase {
                Phase::Waiting(id) if id == epoch.run && id.by == from => self.start(*epoch),
                Phase::Outside { upstream, .. } if upstream == from => self.learn(*epoch),
                _ => {}
            },
            _ => {}
        }
    }

    /// Acts on what has been received and on deadlines, and returns the messages to send.
    /// It begins and ends the `log`. Do the new [`Node::activity`] before confirming another tick.
    pub fn poll(
        &mut self,
        game: &impl EpochGame<Config = T>,
        log: &mut Option<InputLog<T>>,
    ) -> Vec<(MachineId, EpochMessage<T>)> {
        self.peers
            .prune(|id| self.epoch.as_ref().is_some_and(|epoch| epoch.includes(id)));
        if let Some(log) = self.tend(log) {
            self.follow_log(game, log);
        }
        if self.is_member() {
            self.poll_member(game, log.as_ref());
        } else {
            self.poll_outside(game);
        }
        let is_time = self.peers.now >= self.next_resend;
        if let Some(log) = self.tend(log) {
            self.grant_amendment(log);
            if is_time {
                self.amend(game, log);
            }
        }
        if is_time {
            self.next_resend = self.peers.now + RESEND;
            self.send_pending(game);
        }
        mem::take(&mut self.outbox)
    }

    /// This node's beacon for `to`.
    pub fn beacon(&mut self, to: MachineId, game: &impl EpochGame<Config = T>) -> Beacon {
        self.serial = self.serial.wrapping_add(1);
        let epoch = self.current_epoch();
        let membership = match self.phase {
            Phase::Left => Membership::Left,
            Phase::Outside { upstream, .. } => Membership::Outside {
                following: upstream == to,
                wants_seat: self.wants_seat,
            },
            _ if epoch.is_some_and(|epoch| epoch.includes(to)) => Membership::Together {
                check: if self.is_playing() {
                    game.hash_log().last_check()
                } else {
                    None
                },
                hears: self.heard_members(),
                ping: self
                    .ping
                    .map_or(0, |it| it.as_millis().clamp(1, u16::MAX.into()) as u16),
                renew: self.renewing,
            },
            _ => Membership::Apart(self.side_for(to, game)),
        };
        Beacon {
            serial: self.serial,
            epoch: epoch.map(|epoch| (epoch.run, epoch.id.number)),
            promised: self.promised,
            membership,
        }
    }

    /// Begins or ends the log as the phase demands, and returns it while it is in use.
    fn tend<'a>(&mut self, log: &'a mut Option<InputLog<T>>) -> Option<&'a mut InputLog<T>> {
        if mem::take(&mut self.needs_log)
            && let Some(epoch) = &self.epoch
        {
            *log = InputLog::begin(self.me, epoch, self.peers.now, log.take());
        }
        let in_use = match self.phase {
            Phase::Loading | Phase::Playing => log.as_mut(),
            Phase::Waiting(_) | Phase::Gathering(..) => {
                log.iter_mut().for_each(InputLog::stop);
                None
            }
            Phase::Outside { .. } | Phase::Left => {
                *log = None;
                None
            }
        };
        self.read_health(in_use.as_deref());
        in_use
    }

    /// The epoch, unless it is one that this machine has given up.
    pub(crate) fn current_epoch(&self) -> Option<&Epoch<T>> {
        match self.phase {
            Phase::Outside {
                informed: false, ..
            } => None,
            _ => self.epoch.as_ref(),
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing)
    }

    pub(crate) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.progressed = self.peers.now;
        self.next_resend = self.peers.now;
    }

    pub(crate) fn since(&self, moment: Duration) -> Duration {
        self.peers.now.saturating_sub(moment)
    }

    /// Replaces the epoch, and notes who was lost on the way.
    pub(crate) fn adopt(&mut self, epoch: Epoch<T>) {
        let now = self.peers.now;
        let old = self.epoch.take();
        let played = epoch.earlier.saturating_add(epoch.first_tick());
        let is_new_run = old.as_ref().is_none_or(|old| old.run != epoch.run);
        let was_member = |id| old.as_ref().is_some_and(|old| old.includes(id));
        for (&id, peer) in &mut self.peers.all {
            peer.excluded &= !is_new_run && epoch.includes(id) && was_member(id);
            if epoch.includes(id) {
                peer.lost = None;
            } else if was_member(id) {
                peer.lost = Some(Loss {
                    at: now,
                    played,
                    outplayed: false,
                });
            }
        }
        // A new member gets the usual time to make itself heard.
        for member in epoch
            .members
            .iter()
            .filter(|it| it.id != self.me && !was_member(it.id))
        {
            self.peers.all.entry(member.id).or_default().vouched_for = now;
            self.admitted_at[member.place] = now;
        }
        if is_new_run {
            self.run_began = now;
        }
        self.epoch = Some(epoch);
        self.epoch_began = now;
        self.change_due_since = None;
    }
}
