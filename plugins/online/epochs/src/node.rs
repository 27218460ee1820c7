//! One machine's part in the protocol: its state, and what its driver calls.

use std::{collections::BTreeMap, mem, time::Duration};

use crate::{
    Beacon, Epoch, EpochId, EpochMessage, HashLog, MachineId, Member, StateId,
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

    /// The member whose input is furthest behind.
    fn slowest(&self) -> Option<MachineId>;

    /// The config that follows `old` for these members, or `None` if they cannot all be seated.
    /// It must succeed for any part of the old members.
    fn next_config(&self, old: &Self::Config, members: &[MachineId]) -> Option<Self::Config>;
}

/// What the game on this machine has to be doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// Play this epoch, from its start.
    Play(EpochId),
    /// Confirm no further tick.
    Hold,
    /// Get to exactly this state, with the help of a machine that has it.
    Fetch(MachineId, StateId),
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
    /// The epoch that it last played. Only a machine that has played can go on alone.
    pub(crate) played_in: Option<EpochId>,
    epoch_began: Duration,
    /// When the phase began, or play last confirmed a tick.
    pub(crate) progressed: Duration,
    pub(crate) last_confirmed: Option<StateId>,
    /// Since when a change of epoch has been called for.
    pub(crate) change_due_since: Option<Duration>,
    pub(crate) outbox: Vec<(MachineId, EpochMessage<T>)>,
    next_resend: Duration,
    serial: u16,
}

impl<T: Clone> Node<T> {
    /// Opens a match, with this machine as its only member.
    pub fn host(me: MachineId, config: T, now: Duration) -> Self {
        let mut node = Self::join(me, me, now);
        node.phase = Phase::Loading;
        node.epoch = Some(Epoch {
            id: EpochId { number: 0, by: me },
            members: vec![Member { since: 0, id: me }],
            start: None,
            earlier: 0,
            source: me,
            desyncs: Vec::new(),
            config,
        });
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
            played_in: None,
            epoch_began: now,
            progressed: now,
            last_confirmed: None,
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
        self.played_in.is_some()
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
            (Phase::Loading, Some(epoch)) => epoch
                .start
                .map_or(Activity::Hold, |start| Activity::Fetch(epoch.source, start)),
            (Phase::Outside { informed, .. }, _) => match self.coordinator() {
                Some(upstream) if *informed => Activity::Follow(upstream),
                Some(_) => Activity::Hold,
                None => Activity::Search,
            },
            _ => Activity::Hold,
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

    /// Asks for a seat, or stops asking. Catch up first: the others wait for a new member.
    pub fn request_seat(&mut self, wants_seat: bool) {
        self.wants_seat = wants_seat;
    }

    /// Asks for a new epoch, as when the config has changed.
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
        self.peers.now = now;
    }

    /// Notes that a packet of any kind came from `machine`.
    pub fn hear(&mut self, machine: MachineId) {
        self.peers.hear(machine);
    }

    /// Takes another node's beacon.
    pub fn receive_beacon(&mut self, from: MachineId, beacon: Beacon) {
        self.peers.note(from, beacon);
    }

    /// Takes another node's message.
    pub fn receive(&mut self, from: MachineId, message: EpochMessage<T>) {
        let peer = self.peers.hear(from);
        match (message, &mut self.phase) {
            (EpochMessage::Propose(id), _) if id.by == from => peer.proposal = Some(id),
            (EpochMessage::Vote(id, vote), Phase::Gathering(asked, votes)) if id == *asked => {
                votes.insert(from, vote);
            }
            (EpochMessage::Epoch(epoch), phase) if epoch.is_well_formed() => match *phase {
                Phase::Waiting(id) if id == epoch.id && id.by == from => self.start(*epoch),
                Phase::Outside { upstream, .. } if upstream == from => self.learn(*epoch),
                _ => {}
            },
            _ => {}
        }
    }

    /// Acts on what has been received and on deadlines, and returns the messages to send.
    /// Do the new [`Node::activity`] before confirming another tick.
    pub fn poll(&mut self, game: &impl EpochGame<Config = T>) -> Vec<(MachineId, EpochMessage<T>)> {
        self.peers
            .prune(|id| self.epoch.as_ref().is_some_and(|epoch| epoch.includes(id)));
        if self.is_member() {
            self.poll_member(game);
        } else {
            self.poll_outside(game);
        }
        if self.peers.now >= self.next_resend {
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
                missing: self.missing(),
                renew: self.renewing,
            },
            _ => Membership::Apart(self.side_for(to, game)),
        };
        Beacon {
            serial: self.serial,
            epoch: epoch.map(|epoch| epoch.id),
            promised: self.promised,
            membership,
        }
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
        let played = epoch
            .earlier
            .saturating_add(epoch.start.map_or(0, |start| start.tick));
        let was_member = |id| old.as_ref().is_some_and(|old| old.includes(id));
        for (&id, peer) in &mut self.peers.all {
            peer.excluded = false;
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
        for id in epoch.machines().filter(|&id| id != self.me) {
            if !was_member(id) {
                self.peers.hear(id);
            }
        }
        self.epoch = Some(epoch);
        self.epoch_began = now;
        self.change_due_since = None;
    }
}
