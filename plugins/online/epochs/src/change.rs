//! A member's life: noticing that the epoch has to change, and changing it.

use std::{cmp::Ordering, collections::BTreeMap, time::Duration};

use crate::{
    Epoch, EpochGame, EpochId, EpochMessage, MachineId, Member, Node,
    message::{Membership, Vote},
    node::Phase,
    vote,
};

/// How long the coordinator waits for votes.
const VOTE_TIMEOUT: Duration = Duration::from_millis(1500);
/// How long a member has to learn of a new epoch.
const ANNOUNCE_TIMEOUT: Duration = Duration::from_millis(2500);
/// How long a member misses another before it says so. By then the coordinator has noticed any
/// death by itself, so only a broken link is left to complain of.
const COMPLAINT_DELAY: Duration = Duration::from_secs(1);
/// How long a member waits for the coordinator to make a change that is called for.
const CHANGE_TIMEOUT: Duration = Duration::from_secs(5);
/// How long play waits for a member that is heard but sends no input.
const STALL_TIMEOUT: Duration = Duration::from_secs(6);
/// How long a member waits for the state that an epoch starts from.
const LOAD_TIMEOUT: Duration = Duration::from_secs(8);
/// How long an epoch lasts before an ordinary member may ask for another.
const MIN_RENEWAL_AGE: Duration = Duration::from_secs(5);
/// Epoch numbers further ahead than this are ignored, so that nobody can use them up.
const MAX_LEAP: u32 = 1000;

impl<T: Clone> Node<T> {
    pub(crate) fn poll_member(&mut self, game: &impl EpochGame<Config = T>) {
        self.track_progress(game);
        self.time_out_coordinator();
        match self.coordinator() {
            Some(coordinator) if coordinator != self.me => self.answer(coordinator),
            _ => self.coordinate(game),
        }
        self.compare_sides(game);
    }

    /// Sends whatever the present phase has to say.
    pub(crate) fn send_pending(&mut self, game: &impl EpochGame<Config = T>) {
        let mut pending = Vec::new();
        match &self.phase {
            Phase::Gathering(id, votes) => {
                let unheard = self.others().filter(|to| !votes.contains_key(to));
                pending.extend(unheard.map(|to| (to, EpochMessage::Propose(*id))));
            }
            Phase::Waiting(id) => pending.push((id.by, EpochMessage::Vote(*id, self.vote(game)))),
            _ => {}
        }
        if self.is_member()
            && let Some(epoch) = &self.epoch
        {
            let uninformed = self.peers.beacons().filter(|&(to, beacon)| {
                let follows = matches!(
                    beacon.membership,
                    Membership::Outside {
                        following: true,
                        ..
                    }
                );
                let mine = epoch.id.by == self.me && epoch.includes(to);
                (follows || mine) && beacon.epoch != Some(epoch.id)
            });
            pending.extend(
                uninformed.map(|(to, _)| (to, EpochMessage::Epoch(Box::new(epoch.clone())))),
            );
        }
        self.outbox.extend(pending);
    }

    /// Becomes a member of `epoch`, if it has a seat for this machine.
    pub(crate) fn start(&mut self, epoch: Epoch<T>) {
        if epoch.includes(self.me) {
            self.promised = epoch.id.number;
            self.renewing = false;
            self.adopt(epoch);
            self.enter(Phase::Loading);
        }
    }

    /// The members that are not gone, this one included, most senior first.
    pub(crate) fn present(&self) -> impl Iterator<Item = MachineId> {
        self.members().filter(|&id| !self.is_gone(id))
    }

    /// The member to complain of.
    pub(crate) fn missing(&self) -> Option<MachineId> {
        self.change_due_since
            .filter(|&at| self.since(at) > COMPLAINT_DELAY)?;
        self.members().find(|&id| self.is_gone(id))
    }

    /// Whether every member is known to be playing this epoch.
    pub(crate) fn is_stable(&self) -> bool {
        let in_step = |id| id == self.me || self.together(id).is_some();
        self.is_playing() && self.members().all(in_step)
    }

    fn propose(&mut self) {
        let theirs = self.others().filter_map(|id| self.peers.beacon(id));
        let highest = theirs
            .map(|beacon| beacon.promised)
            .filter(|&number| self.is_ahead(number))
            .max();
        self.promised = highest.unwrap_or(self.promised).saturating_add(1);
        let id = EpochId {
            number: self.promised,
            by: self.me,
        };
        self.enter(Phase::Gathering(id, BTreeMap::new()));
    }

    fn members(&self) -> impl Iterator<Item = MachineId> {
        self.epoch.iter().flat_map(Epoch::machines)
    }

    fn others(&self) -> impl Iterator<Item = MachineId> {
        self.present().filter(|&id| id != self.me)
    }

    fn is_ahead(&self, number: u32) -> bool {
        number > self.promised && number - self.promised <= MAX_LEAP
    }

    /// The membership of a member whose beacon is from this epoch.
    fn together(&self, id: MachineId) -> Option<Membership> {
        let beacon = self.peers.beacon(id)?;
        let same = beacon.epoch == Some(self.epoch.as_ref()?.id);
        (same && matches!(beacon.membership, Membership::Together { .. }))
            .then_some(beacon.membership)
    }

    /// Whether a member is dead, has left, or has gone on without this one.
    fn is_gone(&self, id: MachineId) -> bool {
        if id == self.me {
            return false;
        }
        let number = |epoch: Option<EpochId>| epoch.map(|epoch| epoch.number);
        let mine = number(self.epoch.as_ref().map(|epoch| epoch.id));
        let beacon = self.peers.beacon(id);
        let with_me = beacon.is_some_and(|it| matches!(it.membership, Membership::Together { .. }));
        !self.peers.is_alive(id)
            || match number(beacon.and_then(|beacon| beacon.epoch)).cmp(&mine) {
                Ordering::Less => self.epoch_age() > ANNOUNCE_TIMEOUT,
                Ordering::Equal => self.together(id).is_none(),
                Ordering::Greater => !with_me,
            }
    }

    fn vote(&self, game: &impl EpochGame) -> Vote {
        Vote {
            hash_log: game.hash_log().clone(),
            can_vote: self.can_vote,
        }
    }

    /// Starts to play once loaded, and gives up on whoever holds up loading or play.
    fn track_progress(&mut self, game: &impl EpochGame) {
        let Some(epoch) = &self.epoch else { return };
        let confirmed = game.hash_log().last();
        let waited = self.since(self.progressed);
        match self.phase {
            Phase::Loading if epoch.start.is_none() || epoch.start == confirmed => {
                self.can_vote = true;
                self.played_in = Some(epoch.id);
                self.enter(Phase::Playing);
            }
            Phase::Loading if waited > LOAD_TIMEOUT => self.peers.exclude(epoch.source),
            Phase::Playing if epoch.start.is_none() || confirmed != self.last_confirmed => {
                self.progressed = self.peers.now;
            }
            Phase::Playing if waited > STALL_TIMEOUT => {
                if let Some(slowest) = game.slowest() {
                    self.peers.exclude(slowest);
                }
            }
            _ => {}
        }
        self.last_confirmed = confirmed;
    }

    /// Passes over a coordinator who does not act, and then over everyone.
    fn time_out_coordinator(&mut self) {
        let waiting = matches!(self.phase, Phase::Waiting(_));
        if !waiting && !self.members().any(|id| self.is_gone(id)) {
            self.change_due_since = None;
            return;
        }
        let began = *self.change_due_since.get_or_insert(self.peers.now);
        let timed_out: Vec<_> = match self.since(began) {
            time if time > 2 * CHANGE_TIMEOUT => self.members().collect(),
            time if time > CHANGE_TIMEOUT => self.members().take(1).collect(),
            _ => return,
        };
        timed_out.into_iter().for_each(|id| self.peers.exclude(id));
    }

    fn answer(&mut self, coordinator: MachineId) {
        let peer = self.peers.all.get_mut(&coordinator);
        match peer.and_then(|peer| peer.proposal.take()) {
            Some(id) if self.is_ahead(id.number) => {
                self.promised = id.number;
                self.enter(Phase::Waiting(id));
            }
            // A senior member has turned up again, but the others may have stopped for this one.
            _ if matches!(self.phase, Phase::Gathering(..)) => self.renewing = true,
            _ => {}
        }
    }

    fn coordinate(&mut self, game: &impl EpochGame<Config = T>) {
        self.settle_complaints();
        let due = match &self.phase {
            Phase::Gathering(id, _) => {
                let mut beacons = self.others().filter_map(|other| self.peers.beacon(other));
                beacons.any(|it| it.promised > id.number && self.is_ahead(it.promised))
            }
            Phase::Waiting(_) => true,
            _ => self.needs_change(game),
        };
        if due {
            self.propose();
        }
        if let Phase::Gathering(id, votes) = &self.phase
            && (self.others().all(|other| votes.contains_key(&other))
                || self.since(self.progressed) > VOTE_TIMEOUT)
            && let Some(epoch) = self.decide(*id, votes, game)
        {
            self.start(epoch);
        }
    }

    /// Of two members that cannot reach each other by any route, the junior goes.
    fn settle_complaints(&mut self) {
        let complaint = self.others().find_map(|id| match self.together(id)? {
            Membership::Together { missing, .. } => Some((id, missing?)),
            _ => None,
        });
        if let Some((id, missing)) = complaint
            && self.present().any(|other| other == missing)
            && let Some(junior) = self
                .present()
                .filter(|&it| it == id || it == missing)
                .last()
        {
            self.peers.exclude(junior);
        }
    }

    fn needs_change(&self, game: &impl EpochGame<Config = T>) -> bool {
        let may_renew = self.epoch_age() > MIN_RENEWAL_AGE;
        let calls_for_it = |id| match self.together(id) {
            Some(Membership::Together { check, renew, .. }) => {
                let mine = check.and_then(|theirs| game.hash_log().at(theirs.tick));
                (self.is_playing() && mine.is_some() && mine != check) || (renew && may_renew)
            }
            _ => false,
        };
        let staying: Vec<_> = self.present().collect();
        self.renewing
            || game.is_over() && self.is_playing()
            || staying.len() < self.members().count()
            || self.others().any(calls_for_it)
            || (self.is_stable() && self.with_joiners(staying.clone(), game) != staying)
    }

    /// Adds to `seated` each applicant for whom the game has room.
    fn with_joiners(
        &self,
        mut seated: Vec<MachineId>,
        game: &impl EpochGame<Config = T>,
    ) -> Vec<MachineId> {
        let asking = Membership::Outside {
            following: true,
            wants_seat: true,
        };
        for (id, beacon) in self.peers.beacons() {
            if let Some(epoch) = &self.epoch
                && beacon.membership == asking
                && !epoch.includes(id)
            {
                seated.push(id);
                if game.next_config(&epoch.config, &seated).is_none() {
                    seated.pop();
                }
            }
        }
        seated
    }

    fn decide(
        &self,
        id: EpochId,
        votes: &BTreeMap<MachineId, Vote>,
        game: &impl EpochGame<Config = T>,
    ) -> Option<Epoch<T>> {
        let old = self.epoch.as_ref()?;
        let own = self.vote(game);
        let vote_of = |it| votes.get(&it).or((it == self.me).then_some(&own));
        let present = self.present();
        let voters: Vec<_> = present.filter_map(|it| Some((it, vote_of(it)?))).collect();
        let result = vote::decide(&voters)?;
        let seated = self.with_joiners(voters.iter().map(|&(it, _)| it).collect(), game);
        let since = id.number;
        let member = |&id: &MachineId| old.member(id).unwrap_or(Member { since, id });
        let ended = if game.is_over() { result.start } else { None };
        Some(Epoch {
            id,
            members: seated.iter().map(member).collect(),
            start: if ended.is_some() { None } else { result.start },
            earlier: old.earlier.saturating_add(ended.map_or(0, |end| end.tick)),
            source: result.source,
            desyncs: result.desyncs,
            config: game.next_config(&old.config, &seated)?,
        })
    }
}
