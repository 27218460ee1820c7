//! Life without a seat: following a match, getting into it, and mending a partition.

use std::time::Duration;

use crate::{Epoch, EpochId, Game, MachineId, Member, Node, message::Standing, node::Phase};

/// How long a machine that gave up its side waits for the other before it plays on alone.
const ORPHANED: Duration = Duration::from_secs(4);

impl<T: Clone> Node<T> {
    pub(crate) fn poll_outside(&mut self, game: &impl Game<Terms = T>) {
        let Phase::Outside { guide, informed } = self.phase else {
            return;
        };
        let known = self.epoch.iter().filter(|_| informed);
        let best = known
            .flat_map(Epoch::machines)
            .chain([guide])
            .chain(self.peers.lost())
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

    /// Gives up this side of a partition when one that outranks it is heard.
    pub(crate) fn yield_to_a_larger_side(&mut self) {
        let Some(epoch) = self.epoch.as_ref().filter(|_| self.is_playing()) else {
            return;
        };
        let rivals = self
            .peers
            .lost()
            .filter_map(|id| match self.peers.beacon(id)?.standing {
                Standing::Apart(rank) => Some((rank?, id)),
                _ => None,
            });
        if let Some((_, guide)) = rivals.max().filter(|&(rank, _)| rank > epoch.rank()) {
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
            source: self.me,
            disputes: Vec::new(),
            terms,
        });
    }
}
