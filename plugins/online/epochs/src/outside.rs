//! Life without a seat: following a match, getting into it, and mending a partition.

use std::time::Duration;

use crate::{
    Epoch, EpochId, Game, MachineId, Member, Node,
    message::{Side, Standing},
    node::Phase,
};

/// How long a machine that gave up its side waits for the other before it plays on alone.
const ORPHANED: Duration = Duration::from_secs(4);

/// A side has played on while another did not if it is this many ticks ahead, and an eighth of all
/// that it has played since they parted. A side that is merely slower is not that far behind.
const LEAD: u32 = 120;

impl<T: Clone> Node<T> {
    pub(crate) fn poll_outside(&mut self, game: &impl Game<Terms = T>) {
        let Phase::Outside { guide, informed } = self.phase else {
            return;
        };
        let known = self.epoch.iter().filter(|_| informed);
        let best = known
            .flat_map(Epoch::machines)
            .chain([guide])
            .chain(self.peers.lost().map(|(id, _)| id))
            .find(|&id| self.is_a_member_somewhere(id));
        match best {
            Some(guide) => {
                self.phase = Phase::Outside { guide, informed };
                self.progressed = self.peers.now;
            }
            None if self.played_in.is_some() && self.since(self.progressed) > ORPHANED => {
                self.go_on_alone(game);
            }
            None => {}
        }
    }

    /// Takes the guide's word for the epoch, which may be the one that lets this machine in.
    pub(crate) fn learn(&mut self, epoch: Epoch<T>) {
        let Phase::Outside { guide, informed } = &mut self.phase else {
            return;
        };
        let known = self.epoch.as_ref().filter(|_| *informed).map(|it| it.id);
        let stale = |known: EpochId| known.by == epoch.id.by && known.number > epoch.id.number;
        if known.is_some_and(stale) || !epoch.includes(*guide) {
            return;
        }
        *informed = true;
        // An older seat is one that this machine held before it restarted or gave up.
        let admitted = epoch.member(self.me).map(|me| me.since) == Some(epoch.id.number);
        if admitted && self.played_in != Some(epoch.id) {
            self.start(epoch);
        } else {
            self.adopt(epoch);
        }
    }

    /// This side of a partition as `to` should hear of it, once it is stable.
    pub(crate) fn side_for(&self, to: MachineId, game: &impl Game) -> Option<Side> {
        if !self.is_stable() {
            return None;
        }
        let loss = self.peers.all.get(&to).and_then(|peer| peer.lost);
        Some(Side {
            rank: self.epoch.as_ref()?.rank(),
            played: self.played(game),
            outplays: loss.is_some_and(|loss| loss.outplayed),
        })
    }

    fn played(&self, game: &impl Game) -> u32 {
        let earlier = self.epoch.as_ref().map_or(0, |epoch| epoch.earlier);
        earlier.saturating_add(game.trail().last().map_or(0, |stamp| stamp.tick))
    }

    /// Gives up this side of a partition for one that has played on while this one did not, or
    /// that outranks it when both have.
    pub(crate) fn compare_sides(&mut self, game: &impl Game) {
        let (Some(epoch), Phase::Playing) = (&self.epoch, &self.phase) else {
            return;
        };
        let (rank, played) = (epoch.rank(), self.played(game));
        let mut winners = Vec::new();
        for (id, mut loss) in self.peers.lost().collect::<Vec<_>>() {
            let Some(Standing::Apart(Some(theirs))) = self.peers.beacon(id).map(|it| it.standing)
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
        if let Some((.., guide)) = winners.into_iter().max() {
            self.veteran = false;
            self.applying = false;
            self.enter(Phase::Outside {
                guide,
                informed: false,
            });
        }
    }

    fn is_a_member_somewhere(&self, id: MachineId) -> bool {
        self.peers.beacon(id).is_some_and(|beacon| {
            matches!(
                beacon.standing,
                Standing::Together { .. } | Standing::Apart(_)
            )
        })
    }

    fn go_on_alone(&mut self, game: &impl Game<Terms = T>) {
        let Some(old) = &self.epoch else { return };
        let Some(terms) = game.terms(&old.terms, &[self.me]) else {
            return;
        };
        let number = self.promised.max(old.id.number).saturating_add(1);
        self.start(Epoch {
            id: EpochId {
                number,
                by: self.me,
            },
            members: vec![Member {
                since: number,
                id: self.me,
            }],
            start: game.trail().last(),
            earlier: old.earlier,
            source: self.me,
            disputes: Vec::new(),
            terms,
        });
    }
}
