//! Chooses who links to whom.
//!
//! In a small match every member is a hub, which makes a full mesh. In a large one the best
//! connected few are, and each of the rest is a *leaf* of one of them.

use std::time::Duration;

use crate::{Epoch, MachineId, Member, Place, Places, log::CROWD};

/// The most members that all link to each other.
pub(crate) const MAX_MESH: usize = 8;
/// How many hubs a larger match has. Two of them can be lost at once.
const HUBS: usize = 5;
/// A member is far if its ping is this much more than twice that of a good one.
const FAR: Duration = Duration::from_millis(60);

/// How well a member would do as a hub. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fitness {
    /// Its usual round trip to the others.
    Ping(Duration),
    Unknown,
    Away,
}

impl Fitness {
    /// Whether the difference from `good` is worth a change.
    fn is_much_worse_than(self, good: Self) -> bool {
        match (self, good) {
            (Self::Ping(ours), Self::Ping(theirs)) => ours > 2 * theirs + FAR,
            (Self::Away, Self::Ping(_) | Self::Unknown) => true,
            _ => false,
        }
    }
}

impl<T> Epoch<T> {
    /// The members that `machine` keeps a link to. Everyone has one to the host. In a lobby, where
    /// no log tells who is still there, everyone has one to its heir too.
    pub(crate) fn neighbours(&self, machine: MachineId) -> impl Iterator<Item = MachineId> {
        let (me, hubs) = (self.member(machine), self.hub_places());
        let seniors: Places = self.members.iter().take(2).map(|it| it.place).collect();
        let links_to = move |from: Member, to: Member| {
            to.id == self.members[0].id
                || seniors.contains(to.place) && (self.start.is_none() || hubs.contains(from.place))
                || if hubs.contains(from.place) {
                    hubs.contains(to.place)
                } else {
                    from.uplinks.contains(&to.place)
                }
        };
        let is_linked = move |other: &&Member| match me {
            Some(me) => me.id != other.id && (links_to(me, **other) || links_to(**other, me)),
            None => hubs.contains(other.place) || seniors.contains(other.place),
        };
        self.members.iter().filter(is_linked).map(|it| it.id)
    }

    /// Gives a newcomer the lowest place that neither this epoch nor the one `before` it uses.
    pub(crate) fn admit(&mut self, id: MachineId, before: Places) -> Option<()> {
        let taken = self.places() | before;
        let place = Place::all().find(|&place| !taken.contains(place))?;
        self.members.push(Member {
            since: self.id.number,
            id,
            place,
            uplinks: [place; 2],
        });
        Some(())
    }

    /// Chooses the hubs, the worker and each leaf's uplinks for the present members. What works
    /// is left as it is, and `leader` goes on leading if it is fit to.
    pub(crate) fn arrange(&mut self, leader: Place, fitness: impl Fn(Member) -> Fitness) {
        // In a crowd, the host has enough to do with its link to everyone.
        let candidates = self
            .members
            .iter()
            .skip(usize::from(self.members.len() > CROWD));
        let mut ranked: Vec<_> = candidates.map(|&it| (fitness(it), it.place)).collect();
        ranked.sort_by_key(|&(fitness, _)| fitness);
        let count = if ranked.len() <= MAX_MESH {
            ranked.len()
        } else {
            HUBS
        };
        let (best, last) = (ranked[0].0, ranked[count - 1].0);
        let is_near = |fitness: Fitness| !fitness.is_much_worse_than(best);
        // Hubs that still answer are replaced one at a time, so that no leaf loses both of its own.
        let was_hub = self.hub_places();
        let worst = ranked.iter().rfind(|(_, place)| was_hub.contains(*place));
        let replaced = worst
            .filter(|(fitness, _)| fitness.is_much_worse_than(last))
            .map(|&(_, place)| place);
        ranked.sort_by_key(|&(_, place)| !was_hub.contains(place) || replaced == Some(place));
        ranked.truncate(count);
        ranked.sort_by_key(|&(fitness, place)| {
            (!was_hub.contains(place), !is_near(fitness), place != leader)
        });
        self.hubs = ranked.iter().map(|&(_, place)| place).collect();
        let worker = self.member_at(self.worker);
        if worker.is_none_or(|it| !is_near(fitness(it))) {
            self.worker = self.hubs[0];
        }
        self.assign_uplinks();
    }

    /// Spreads the leaves evenly over the hubs. One that lost its hub moves up its standby.
    fn assign_uplinks(&mut self) {
        let hubs = self.hub_places();
        let leaves = self.members.len() - self.hubs.len();
        let share = leaves.div_ceil(self.hubs.len()) + 1;
        let mut loads = [[0; crate::MAX_MEMBERS]; 2];
        let mut choices: Vec<_> = self.members.iter().map(|_| Vec::new()).collect();
        for (member, chosen) in self.members.iter().zip(&mut choices) {
            for uplink in member
                .uplinks
                .into_iter()
                .filter(|&it| hubs.contains(it) && !hubs.contains(member.place))
            {
                if !chosen.contains(&uplink) && loads[chosen.len()][uplink] < share {
                    loads[chosen.len()][uplink] += 1;
                    chosen.push(uplink);
                }
            }
        }
        for (member, chosen) in self.members.iter_mut().zip(&mut choices) {
            if hubs.contains(member.place) {
                *chosen = vec![member.place; 2];
            }
            while let Some(load) = loads.get_mut(chosen.len()) {
                let free = self.hubs.iter().copied().filter(|it| !chosen.contains(it));
                let hub = free
                    .min_by_key(|&it| load[it])
                    .expect("a match with leaves has several hubs");
                load[hub] += 1;
                chosen.push(hub);
            }
            member.uplinks = [chosen[0], chosen[1]];
        }
    }
}
