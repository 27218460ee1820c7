//! Takes entries from newer logs, and finds out which are final.

use super::{InputLog, entries::Entry, neighbour::Neighbour};
use crate::{Epoch, Place, Places};

impl<T: Clone> InputLog<T> {
    pub(super) fn take_offers(&mut self) {
        self.blocked = None;
        let offers = self
            .neighbours
            .iter()
            .filter(|(_, it)| !it.offer.1.is_empty());
        let mut offers: Vec<_> = offers.map(|(place, it)| (it.status.tip(), place)).collect();
        offers.sort_unstable();
        for &(_, from) in offers.iter().rev() {
            let sender = owner(self.epoch(), from);
            if let Some(mut neighbour) = self.neighbours.remove(from) {
                if self.take_offer(&neighbour) {
                    neighbour.offer.1.clear();
                }
                if owner(self.epoch(), from) == sender {
                    self.neighbours.put_back(from, neighbour);
                }
            }
        }
    }

    /// Commits the entries of a term that a quorum holds, if it is still in that term.
    pub(super) fn commit_acknowledged(&mut self) {
        let (term, tip) = (self.term(), self.tip());
        if tip.round != Some(term.round) || tip.end == self.entries.committed {
            return;
        }
        let end_of = |it: &Neighbour<T>| {
            let acknowledges = it.status.term == term && it.status.last_round == tip.round;
            acknowledges.then_some(it.status.tip().end.min(tip.end))
        };
        let ends = self
            .others()
            .filter_map(|(_, it)| end_of(it))
            .chain([tip.end]);
        let is_held = |end: &u32| {
            self.epoch()
                .is_quorum(self.with_me(|it| end_of(it) >= Some(*end)))
        };
        if let Some(end) = ends
            .filter(|&end| end > self.entries.committed)
            .filter(is_held)
            .max()
        {
            self.commit(end);
        }
    }

    /// Takes as much of an offer as there are inputs for, and tells whether it is used up.
    fn take_offer(&mut self, from: &Neighbour<T>) -> bool {
        let (first, spans) = &from.offer;
        if *first > self.entries.committed {
            // Two logs that have one entry in common are the same up to it.
            if self.entries.get(*first) != spans.first().map(|(_, entry)| *entry) {
                return true;
            }
            if from.status.committed > self.entries.committed {
                self.commit(from.status.committed.min(*first));
            }
        }
        let is_newer = from.status.tip() > self.tip();
        let entries = spans
            .iter()
            .flat_map(|&(length, entry)| std::iter::repeat_n(entry, length.into()));
        for (tick, entry) in (*first..)
            .zip(entries)
            .skip(self.entries.committed.saturating_sub(*first) as usize)
        {
            let is_final = tick < from.status.committed;
            if !(is_final || is_newer) || entry.term.epoch != self.term().epoch {
                break;
            }
            if self.entries.get(tick) != Some(entry) && !self.take_entry(tick, entry, from) {
                return false;
            }
            if is_final {
                self.commit(tick + 1);
            }
            if entry.ends_epoch {
                break;
            }
        }
        true
    }

    fn take_entry(&mut self, tick: u32, entry: Entry, from: &Neighbour<T>) -> bool {
        let counted = self.epoch().places() - entry.attendance.missing;
        let lacking: Places = counted
            .iter()
            .filter(|&it| !self.streams[it].has(tick))
            .collect();
        if lacking != Places::default() {
            self.blocked.get_or_insert((tick, lacking));
            return false;
        }
        let fits = |epoch: &Epoch<T>| epoch.follows(self.epoch()) && epoch.first_tick() == tick + 1;
        self.next = match from.next.as_deref() {
            _ if !entry.ends_epoch => None,
            Some((term, epoch)) if *term == entry.term && fits(epoch) => Some(epoch.clone()),
            _ => return false,
        };
        self.entries.put(tick, entry);
        true
    }

    fn commit(&mut self, end: u32) {
        self.entries.committed = end;
        self.committed_at = self.now;
        for place in (self.epoch().places() - self.away()).iter() {
            self.present_at[place] = self.now;
        }
        if end == self.entries.end()
            && let Some(epoch) = self.next.take()
        {
            self.enter_epoch(epoch);
        }
    }

    fn enter_epoch(&mut self, epoch: Epoch<T>) {
        for place in Place::all() {
            if owner(self.epoch(), place) != owner(&epoch, place) {
                self.streams[place].forget_from(epoch.first_tick());
                self.neighbours.remove(place);
                self.punctuality[place] = Default::default();
                self.present_at[place] = self.now;
            }
        }

        match epoch.member(self.me.id) {
            Some(me) if me.place == self.me.place => self.me = me,
            _ => self.stopped = true,
        }
        self.epochs.push_back(epoch);
        self.proposal = None;
        self.enter_round(0);
    }
}

/// Who is in a place, and since which epoch.
fn owner<T>(epoch: &Epoch<T>, place: Place) -> Option<(crate::MachineId, u32)> {
    epoch.member_at(place).map(|it| (it.id, it.since))
}
