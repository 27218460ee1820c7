//! Life without a seat: following a match, getting into it, and mending a partition.

use std::time::Duration;

use crate::{
    Epoch, EpochGame, EpochId, MachineId, Node, Start,
    message::{Membership, PartitionSide},
    node::Phase,
};

/// How long a machine that gave up its side waits for the other before it plays on alone.
const REJOIN_TIMEOUT: Duration = Duration::from_secs(4);

/// A side has played on while another did not if it is this many ticks ahead, and an eighth of all
/// that it has played since they parted. A side that is merely slower is not that far behind.
const LEAD: u32 = 120;

impl<T: Clone + PartialEq> Node<T> {
    pub(crate) fn poll_outside(&mut self, game: &impl EpochGame<Config = T>) {
        let Phase::Outside { upstream, informed } = self.phase else {
            return;
        };
        let best = self
            .current_epoch()
            .into_iter()
            .flat_map(Epoch::machines)
            .chain([upstream])
            .chain(self.peers.lost().map(|(id, _)| id))
            .find(|&id| self.is_a_member_somewhere(id));
        match best {
            Some(upstream) => {
                self.phase = Phase::Outside { upstream, informed };
                self.progressed = self.peers.now;
            }
            None if self.has_played && self.since(self.progressed) > REJOIN_TIMEOUT => {
                self.go_on_alone(game);
            }
            None => {}
        }
    }

    /// Takes the upstream member's word for the epoch, which may let this machine in.
    pub(crate) fn learn(&mut self, epoch: Epoch<T>) {
        let is_newer = |known: &Epoch<T>| {
            (known.run == epoch.run || known.id.by == epoch.id.by)
                && known.id.number > epoch.id.number
        };
        let is_stale = self.current_epoch().is_some_and(is_newer);
        let Phase::Outside { upstream, informed } = &mut self.phase else {
            return;
        };
        if is_stale || !epoch.includes(*upstream) {
            return;
        }
        *informed = true;
        // An older seat is one that this machine held before it restarted or gave up.
        self.is_unseated |= !epoch.includes(self.me);
        if self.is_unseated && epoch.includes(self.me) {
            self.is_unseated = false;
            self.start(epoch);
        } else {
            self.adopt(epoch);
        }
    }

    /// This side of a partition as `to` should hear of it, once it is stable.
    pub(crate) fn side_for(&self, to: MachineId, game: &impl EpochGame) -> Option<PartitionSide> {
        if !self.is_stable() {
            return None;
        }
        let loss = self.peers.all.get(&to).and_then(|peer| peer.lost);
        Some(PartitionSide {
            rank: self.epoch.as_ref()?.rank(),
            played: self.played(game),
            outplays: loss.is_some_and(|loss| loss.outplayed),
        })
    }

    fn played(&self, game: &impl EpochGame) -> u32 {
        let earlier = self.epoch.as_ref().map_or(0, |epoch| epoch.earlier);
        earlier.saturating_add(game.hash_log().last().map_or(0, |state_id| state_id.tick))
    }

    /// Gives up this side of a partition for one that has played on while this one did not, or
    /// that outranks it when both have.
    pub(crate) fn compare_sides(&mut self, game: &impl EpochGame) {
        let (Some(epoch), Phase::Playing) = (&self.epoch, &self.phase) else {
            return;
        };
        let (rank, played) = (epoch.rank(), self.played(game));
        let mut winners = Vec::new();
        for (id, mut loss) in self.peers.lost().collect::<Vec<_>>() {
            let Some(Membership::Apart(Some(theirs))) =
                self.peers.beacon(id).map(|it| it.membership)
            else {
                continue;
            };
            let is_ahead = played.saturating_sub(theirs.played)
                > LEAD + played.saturating_sub(loss.played) / 8;
            loss.outplayed = (loss.outplayed || is_ahead) && played > theirs.played;
            self.peers
                .all
                .entry(id)
                .and_modify(|peer| peer.lost = Some(loss));
            if !loss.outplayed && (theirs.outplays || theirs.rank > rank) {
                winners.push((theirs.outplays, theirs.rank, id));
            }
        }
        if let Some((.., upstream)) = winners.into_iter().max() {
            self.step_outside(upstream);
        }
    }

    /// Gives up this machine's seat, and looks for the match by way of `upstream`.
    pub(crate) fn step_outside(&mut self, upstream: MachineId) {
        self.peers
            .all
            .values_mut()
            .for_each(|peer| peer.excluded = false);
        self.can_vote = false;
        self.wants_seat = false;
        self.enter(Phase::Outside {
            upstream,
            informed: false,
        });
    }

    fn is_a_member_somewhere(&self, id: MachineId) -> bool {
        self.peers.beacon(id).is_some_and(|beacon| {
            matches!(
                beacon.membership,
                Membership::Together { .. } | Membership::Apart(_)
            )
        })
    }

    fn go_on_alone(&mut self, game: &impl EpochGame<Config = T>) {
        let Some(old) = &self.epoch else { return };
        let Some(config) = game.next_config(&old.config, &[self.me]) else {
            return;
        };
        let number = self.promised.max(old.id.number).saturating_add(1);
        self.is_unseated = false;
        self.start(Epoch {
            start: game.hash_log().last().map(Start::from),
            earlier: old.earlier,
            ..Epoch::alone(
                EpochId {
                    number,
                    by: self.me,
                },
                config,
            )
        });
    }
}
