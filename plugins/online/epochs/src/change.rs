//! A member's life: noticing that play has to stop, and beginning a new run.

use std::{collections::BTreeMap, time::Duration};

use crate::{
    Epoch, EpochGame, EpochId, EpochMessage, InputLog, MachineId, Node, Places, Start,
    message::{Membership, Vote},
    node::Phase,
    vote,
};

/// How long a member goes without a quorum before it plays on with whoever it still hears. A
/// shorter outage changes no confirmed tick, on either side.
pub(crate) const QUORUM_TIMEOUT: Duration = Duration::from_secs(4);
/// How long the coordinator waits for votes.
const VOTE_TIMEOUT: Duration = Duration::from_millis(1500);
/// How long a member waits for the coordinator to make a change that is called for.
const CHANGE_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a member waits for a state to play from before it asks the next member.
const LOAD_TIMEOUT: Duration = Duration::from_secs(8);
/// How long a run lasts before an ordinary member may ask for another.
const MIN_RENEWAL_AGE: Duration = Duration::from_secs(5);
/// Epoch numbers further ahead than this are ignored, so that nobody can use them up.
const MAX_LEAP: u32 = 1000;

impl<T: Clone + PartialEq> Node<T> {
    pub(crate) fn poll_member(
        &mut self,
        game: &impl EpochGame<Config = T>,
        log: Option<&InputLog<T>>,
    ) {
        let is_dropped = self.epoch.as_ref().is_some_and(|it| !it.includes(self.me));
        let upstream = if is_dropped {
            self.others().next().or(Some(self.me))
        } else {
            self.dropped_by()
        };
        if let Some(upstream) = upstream {
            return self.step_outside(upstream);
        }
        self.finish_loading(game, log);
        self.time_out_coordinator();
        match self.coordinator() {
            Some(coordinator) if coordinator != self.me => self.answer(coordinator),
            _ => self.coordinate(game),
        }
        // A run that this machine has just decided on alone goes on without a frame in between.
        self.finish_loading(game, log);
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
            let uninformed = self
                .peers
                .beacons()
                .filter(|&(to, beacon)| match beacon.membership {
                    Membership::Outside { following, .. } => {
                        following && beacon.epoch != Some((epoch.run, epoch.id.number))
                    }
                    _ => {
                        epoch.run.by == self.me
                            && epoch.includes(to)
                            && beacon.epoch.map(|it| it.0) != Some(epoch.run)
                    }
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
            self.needs_log = true;
            self.load_attempts = 0;
            self.adopt(epoch);
            self.enter(Phase::Loading);
        }
    }

    /// The epoch after this one, with those who are `staying` and each applicant that fits.
    pub(crate) fn next_epoch(
        &self,
        id: EpochId,
        mut staying: Vec<MachineId>,
        game: &impl EpochGame<Config = T>,
    ) -> Option<Epoch<T>> {
        let old = self.epoch.as_ref()?;
        let mut next = Epoch {
            id,
            source: self.me,
            desyncs: Vec::new(),
            ..old.clone()
        };
        next.members.retain(|member| staying.contains(&member.id));
        let asking = Membership::Outside {
            following: true,
            wants_seat: true,
        };
        for (applicant, beacon) in self.peers.beacons() {
            if beacon.membership == asking && !old.includes(applicant) {
                staying.push(applicant);
                let fits = game.next_config(&old.config, &staying).is_some();
                if !fits || next.admit(applicant, old.places()).is_none() {
                    staying.pop();
                }
            }
        }
        next.config = game.next_config(&old.config, &staying)?;
        next.arrange(self.health.leader.unwrap_or(old.hubs[0]), |it| {
            self.fitness(it)
        });
        Some(next)
    }

    /// The member to fetch a state from: the epoch's source at first, and then each in turn.
    pub(crate) fn source(&self) -> Option<MachineId> {
        let source = self.epoch.as_ref()?.source;
        let mut heard: Vec<_> = self
            .others()
            .filter(|&id| self.peers.is_heard(id))
            .collect();
        heard.sort_by_key(|&id| id != source);
        heard
            .get(self.load_attempts.checked_rem(heard.len())?)
            .copied()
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

    fn is_ahead(&self, number: u32) -> bool {
        number > self.promised && number - self.promised <= MAX_LEAP
    }

    fn vote(&self, game: &impl EpochGame) -> Vote {
        Vote {
            hash_log: game.hash_log().clone(),
            can_vote: self.can_vote,
        }
    }

    /// Starts to play from the state that the run began with, or from any later one of the run.
    fn finish_loading(&mut self, game: &impl EpochGame, log: Option<&InputLog<T>>) {
        let (Some(epoch), Phase::Loading) = (&self.epoch, &self.phase) else {
            return;
        };
        let oldest = log.map_or(0, InputLog::floor).max(epoch.first_tick());
        let is_of_this_run = |state| {
            game.checked_in() == Some(epoch.run)
                || epoch.start.and_then(Start::state) == Some(state)
        };
        let confirmed = game.hash_log().last();
        if epoch.start.is_none()
            || confirmed.is_some_and(|it| it.tick >= oldest && is_of_this_run(it))
        {
            self.renewing &= std::mem::take(&mut self.load_attempts) == 0;
            self.can_vote = true;
            self.has_played = true;
            self.enter(Phase::Playing);
        } else if self.since(self.progressed) > LOAD_TIMEOUT {
            self.load_attempts += 1;
            self.progressed = self.peers.now;
            // The source may be the only one who had the state.
            self.renewing |= !self.health.is_sound;
        }
    }

    /// Whether the members that are left can go on with this run, and see to changes in play.
    fn is_run_viable(&self) -> bool {
        let Some(epoch) = &self.epoch else {
            return false;
        };
        let present: Places = self
            .present()
            .filter_map(|id| Some(epoch.member(id)?.place))
            .collect();
        epoch.start.is_none() && present == epoch.places()
            || self.health.is_alive && epoch.is_quorum(present)
    }

    /// Passes over a coordinator who does not act, and then over everyone.
    fn time_out_coordinator(&mut self) {
        if !matches!(self.phase, Phase::Waiting(_)) && self.is_run_viable() {
            self.change_due_since = None;
            return;
        }
        let began = *self.change_due_since.get_or_insert(self.peers.now);
        let timed_out = match self.since(began) {
            time if time > 2 * CHANGE_TIMEOUT => usize::MAX,
            time if time > CHANGE_TIMEOUT => 1,
            _ => return,
        };
        for id in self.epoch.iter().flat_map(Epoch::machines).take(timed_out) {
            self.peers.exclude(id);
        }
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
        let due = match &self.phase {
            Phase::Gathering(id, _) => {
                let mut beacons = self.others().filter_map(|other| self.peers.beacon(other));
                beacons.any(|it| it.promised > id.number && self.is_ahead(it.promised))
            }
            Phase::Waiting(_) => true,
            _ => self.needs_new_run(game),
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

    fn needs_new_run(&self, game: &impl EpochGame<Config = T>) -> bool {
        let Some(epoch) = &self.epoch else {
            return false;
        };
        // While the log goes on, a member that has stopped is only away.
        let may_renew = self.since(self.run_began) > MIN_RENEWAL_AGE && !self.health.is_sound;
        let calls_for_it = |id| match self.together(id).map(|beacon| beacon.membership) {
            Some(Membership::Together { check, renew, .. }) => {
                let mine = check.and_then(|theirs| game.hash_log().at(theirs.tick));
                (self.is_playing() && mine.is_some() && mine != check) || (renew && may_renew)
            }
            _ => false,
        };
        let lobby_differs = || {
            let next = self.next_epoch(epoch.id, epoch.machines().collect(), game);
            next.is_some_and(|next| {
                next.config != epoch.config || !next.machines().eq(epoch.machines())
            })
        };
        self.renewing
            || game.is_over() && self.is_playing()
            || !self.is_run_viable()
            || self.others().any(calls_for_it)
            || (epoch.start.is_none() && self.is_stable() && lobby_differs())
    }

    fn decide(
        &self,
        id: EpochId,
        votes: &BTreeMap<MachineId, Vote>,
        game: &impl EpochGame<Config = T>,
    ) -> Option<Epoch<T>> {
        let own = self.vote(game);
        let vote_of = |it| votes.get(&it).or((it == self.me).then_some(&own));
        let voters: Vec<_> = self
            .present()
            .filter_map(|it| Some((it, vote_of(it)?)))
            .collect();
        let result = vote::decide(&voters)?;
        let next = self.next_epoch(id, voters.iter().map(|&(it, _)| it).collect(), game)?;
        let ended = if game.is_over() { result.start } else { None };
        Some(Epoch {
            run: id,
            start: if ended.is_some() {
                None
            } else {
                result.start.map(Start::from)
            },
            earlier: next.earlier.saturating_add(ended.map_or(0, |end| end.tick)),
            source: result.source,
            desyncs: result.desyncs,
            ..next
        })
    }
}
