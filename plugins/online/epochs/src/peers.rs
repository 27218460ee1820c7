//! What a node knows of the other machines.

use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

use crate::{Beacon, EpochId, MachineId, message::Membership};

/// A machine not heard for this long is silent. Unless the others play on, it is taken for dead.
pub(crate) const SILENCE_TIMEOUT: Duration = Duration::from_millis(1300);
/// How long a silent stranger is remembered.
const FORGET_AFTER: Duration = Duration::from_secs(90);
/// How many machines that were cut off are looked for, however long they sleep.
const MAX_LOST: usize = 64;

#[derive(Default)]
pub(crate) struct PeerRecord {
    heard: Duration,
    /// When another member last heard it, or its input last counted.
    pub vouched_for: Duration,
    beacon: Option<(Beacon, Duration)>,
    /// Its proposal, held until this node too takes it for the coordinator.
    pub proposal: Option<EpochId>,
    /// Until the next epoch it counts as gone, although it may be heard.
    pub excluded: bool,
    /// When it stopped sharing an epoch with this node, without having said goodbye.
    pub lost: Option<Loss>,
}

#[derive(Clone, Copy)]
pub(crate) struct Loss {
    pub at: Duration,
    /// The ticks that had been played by then.
    pub played: u32,
    /// This side has since been found to have played on while that one did not.
    pub outplayed: bool,
}

#[derive(Default)]
pub(crate) struct PeerTable {
    pub now: Duration,
    pub all: BTreeMap<MachineId, PeerRecord>,
}

impl PeerTable {
    pub fn hear(&mut self, machine: MachineId) -> &mut PeerRecord {
        let peer = self.all.entry(machine).or_default();
        peer.heard = self.now;
        peer
    }

    pub fn note(&mut self, machine: MachineId, beacon: Beacon) {
        let now = self.now;
        let peer = self.hear(machine);
        // Serials begin again when a machine restarts, so an old one does not count for long.
        let overtaken = peer.beacon.as_ref().is_some_and(|(last, at)| {
            (beacon.serial.wrapping_sub(last.serial) as i16) < 0 && now < *at + SILENCE_TIMEOUT
        });
        if !overtaken {
            peer.beacon = Some((beacon, now));
        }
    }

    pub fn exclude(&mut self, machine: MachineId) {
        if let Some(peer) = self.all.get_mut(&machine) {
            peer.excluded = true;
        }
    }

    pub fn has_left(&self, machine: MachineId) -> bool {
        let beacon = self.all.get(&machine).and_then(|peer| peer.beacon.as_ref());
        beacon.is_some_and(|(beacon, _)| beacon.membership == Membership::Left)
    }

    pub fn is_alive(&self, machine: MachineId) -> bool {
        self.is_alive_within(SILENCE_TIMEOUT, machine)
    }

    pub fn is_alive_within(&self, time: Duration, machine: MachineId) -> bool {
        let heard = |peer: &PeerRecord| {
            !peer.excluded && self.now < peer.heard.max(peer.vouched_for) + time
        };
        self.all.get(&machine).is_some_and(heard) && !self.has_left(machine)
    }

    pub fn is_heard(&self, machine: MachineId) -> bool {
        let peer = self.all.get(&machine);
        peer.is_some_and(|peer| self.now < peer.heard + SILENCE_TIMEOUT)
    }

    /// Sets the clock. Nobody is blamed for a silence in which this machine was not listening.
    pub fn set_time(&mut self, now: Duration) {
        let gap = now.saturating_sub(self.now);
        self.now = now;
        if gap > SILENCE_TIMEOUT / 2 {
            self.all
                .values_mut()
                .for_each(|peer| peer.vouched_for = peer.heard.max(peer.vouched_for) + gap);
        }
    }

    /// The latest beacon of a machine that is alive, unless it is stale.
    pub fn beacon(&self, machine: MachineId) -> Option<&Beacon> {
        let (beacon, at) = self.all.get(&machine)?.beacon.as_ref()?;
        (self.is_alive(machine) && self.now < *at + SILENCE_TIMEOUT).then_some(beacon)
    }

    pub fn beacons(&self) -> impl Iterator<Item = (MachineId, &Beacon)> {
        let machines = self.all.keys();
        machines.filter_map(|&machine| Some((machine, self.beacon(machine)?)))
    }

    /// The machines that were cut off, and may still be playing.
    pub fn lost(&self) -> impl Iterator<Item = (MachineId, Loss)> {
        let lost = self
            .all
            .iter()
            .filter_map(|(&machine, peer)| Some((machine, peer.lost?)));
        lost.filter(|&(machine, _)| !self.has_left(machine))
    }

    pub fn prune(&mut self, is_member: impl Fn(MachineId) -> bool) {
        let mut lost: Vec<_> = self.lost().collect();
        lost.sort_by_key(|(_, loss)| Reverse(loss.at));
        lost.truncate(MAX_LOST);
        self.all.retain(|&machine, peer| {
            self.now < peer.heard + FORGET_AFTER
                || is_member(machine)
                || lost.iter().any(|&(id, _)| id == machine)
        });
    }
}
