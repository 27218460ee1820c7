//! Replaces a leader that is late.
//!
//! A hub that misses the leader only *wishes* for a later round. The round changes when a quorum
//! wishes it, so a machine whose own link failed disturbs nobody when it comes back.

use std::time::Duration;

use super::{InputLog, entries::Entry, neighbour::LATELY};
use crate::Place;

/// A leader is given up on if it is silent, or hears no quorum, for this long.
const LEADER_SILENCE: Duration = Duration::from_millis(200);
/// Or if, for this long and three round trips, it commits nothing or its own game is away.
const LEADER_IDLE: Duration = Duration::from_millis(700);

impl<T: Clone> InputLog<T> {
    /// The hub that leads the present round.
    pub fn leader(&self) -> Place {
        self.leader_of(self.round)
    }

    pub(super) fn elect(&mut self) {
        let term = self.term();
        let hubs = self.epoch().hub_places();
        let voters = self
            .others()
            .filter(|(place, it)| hubs.contains(*place) && it.status.term.epoch == term.epoch);
        let reached = voters.map(|(_, it)| it.status.term.round).max();
        if let Some(round) = reached.filter(|&round| round > self.round) {
            self.enter_round(round);
        }
        self.wish = if hubs.contains(self.me.place) && self.doubts_leader() {
            self.rounds_to_a_fit_leader()
        } else {
            0
        };
        let term = self.term();
        let is_wished = |&rounds: &u8| {
            self.epoch().is_quorum(self.with_me(|it| {
                it.is_heard_within(LATELY, self.now)
                    && it.status.term == term
                    && it.status.wish >= rounds
            }))
        };
        if let Some(rounds) = (1..=self.wish).rfind(is_wished) {
            self.enter_round(self.round.saturating_add(rounds.into()));
        }
        self.count_votes();
    }

    pub(super) fn enter_round(&mut self, round: u32) {
        (self.round, self.round_began) = (round, self.now);
        (self.wish, self.elected) = (0, false);
    }

    fn leader_of(&self, round: u32) -> Place {
        let hubs = &self.epoch().hubs;
        hubs[round as usize % hubs.len()]
    }

    fn doubts_leader(&self) -> bool {
        let leader = self.leader();
        let patience = LEADER_IDLE + 3 * self.nearest_round_trip();
        let is_idle = self.stalled_for().max(self.away_for(leader)) > patience
            && self.now > self.round_began + patience;
        let neighbour = self.neighbours.get(leader);
        is_idle
            || match neighbour {
                _ if leader == self.me.place => self.cut_off_for() > LEADER_SILENCE,
                Some(it) if it.heard.is_some() => {
                    !it.is_heard_within(LEADER_SILENCE, self.now)
                        || (it.status.term == self.term() && it.status.wish > 0)
                }
                _ => false,
            }
    }

    fn rounds_to_a_fit_leader(&self) -> u8 {
        let heard = self.with_me(|it| it.is_heard_within(LATELY, self.now));
        let mut choices = [heard - self.away(), heard].into_iter();
        let first_of = |fit: crate::Places| {
            let leader = |rounds: u8| self.leader_of(self.round.saturating_add(rounds.into()));
            (1..self.epoch().hubs.len() as u8).find(|&rounds| fit.contains(leader(rounds)))
        };
        choices.find_map(first_of).unwrap_or(0)
    }

    /// A leader takes office once a quorum has entered its round with no newer log than its own.
    /// It then holds every entry that an earlier leader can have committed.
    fn count_votes(&mut self) {
        if self.elected || self.leader() != self.me.place {
            return;
        }
        let (term, tip) = (self.term(), self.tip());
        let votes = self.with_me(|it| it.status.term == term && it.status.tip() <= tip);
        self.elected = self.round == 0 || self.epoch().is_quorum(votes);
        // Only an entry of its own term commits those before, and none can follow this one.
        if self.elected
            && self.entries.is_closed()
            && let Some(last) = self.entries.last()
        {
            self.entries.put(tip.end - 1, Entry { term, ..last });
        }
    }
}
