//! Which members are still there.

use std::time::Duration;

use crate::{
    Beacon, Epoch, InputLog, MachineId, Member, Node, Place, Places,
    change::QUORUM_TIMEOUT,
    hubs::{Fitness, MAX_MESH},
    message::Membership,
    peers::SILENCE_TIMEOUT,
};

/// How long a silent member keeps its seat while the others play on. It costs them nothing.
const DROP_TIMEOUT: Duration = Duration::from_secs(12);
/// How long a member has to learn of a new run, and a newcomer of its seat.
const ANNOUNCE_TIMEOUT: Duration = Duration::from_millis(2500);
/// A member that has been away for this long hands over its duties.
const UNFIT_AFTER: Duration = Duration::from_millis(500);

/// What a node last read from its log.
#[derive(Clone, Copy, Default)]
pub(crate) struct LogHealth {
    /// The log goes on, or may yet.
    pub is_alive: bool,
    /// Someone plays on, and this machine has been in touch with it for a while.
    pub is_sound: bool,
    pub leader: Option<Place>,
    pub unfit: Places,
}

impl<T: Clone + PartialEq> Node<T> {
    pub(crate) fn read_health(&mut self, log: Option<&InputLog<T>>) {
        self.health = LogHealth::default();
        let (Some(log), Some(epoch)) = (log, &self.epoch) else {
            return;
        };
        let stalled = log.stalled_for();
        let is_alive = stalled < QUORUM_TIMEOUT
            || (log.cut_off_for() < SILENCE_TIMEOUT && stalled < 2 * QUORUM_TIMEOUT);

        let unfit = epoch
            .places()
            .iter()
            .filter(|&it| log.away_for(it) > UNFIT_AFTER)
            .collect();
        let is_played = log.is_running() && unfit != epoch.places();
        let is_sound = is_played && stalled < SILENCE_TIMEOUT && log.connected_for() > UNFIT_AFTER;
        self.health = LogHealth {
            is_alive,
            is_sound,
            leader: Some(log.leader()),
            unfit,
        };
        for member in epoch
            .members
            .iter()
            .filter(|it| is_sound && !log.away().contains(it.place))
        {
            if let Some(peer) = self.peers.all.get_mut(&member.id) {
                peer.vouched_for = peer.vouched_for.max(self.peers.now.saturating_sub(stalled));
            }
        }
    }

    /// The members that are not gone, this one included, most senior first.
    pub(crate) fn present(&self) -> impl Iterator<Item = MachineId> {
        let members = self.epoch.iter().flat_map(|epoch| &epoch.members);
        members.filter(|it| !self.is_gone(it)).map(|it| it.id)
    }

    pub(crate) fn others(&self) -> impl Iterator<Item = MachineId> {
        self.present().filter(|&id| id != self.me)
    }

    pub(crate) fn is_anyone_gone(&self) -> bool {
        self.epoch
            .iter()
            .flat_map(|epoch| &epoch.members)
            .any(|it| self.is_gone(it))
    }

    /// Whether this epoch is being played, with no change of members in sight.
    pub(crate) fn is_stable(&self) -> bool {
        let is_in_step = |id| id == self.me || self.together(id).is_some();
        let mut members = self.epoch.iter().flat_map(Epoch::machines);
        self.is_playing()
            && !self.is_anyone_gone()
            && (self.health.is_sound || members.all(is_in_step))
    }

    /// The beacon of a member that is with this one in this run.
    pub(crate) fn together(&self, id: MachineId) -> Option<&Beacon> {
        let beacon = self.peers.beacon(id)?;
        let same = beacon.epoch?.0 == self.epoch.as_ref()?.run;
        (same && matches!(beacon.membership, Membership::Together { .. })).then_some(beacon)
    }

    /// A member that has gone on in this run without this one.
    pub(crate) fn dropped_by(&self) -> Option<MachineId> {
        let epoch = self.epoch.as_ref()?;
        epoch.machines().find(|&id| {
            self.peers.beacon(id).is_some_and(|beacon| {
                let is_ahead = beacon
                    .epoch
                    .is_some_and(|(run, number)| run == epoch.run && number > epoch.id.number);
                is_ahead && matches!(beacon.membership, Membership::Apart(_))
            })
        })
    }

    /// Takes a member's word for whom it hears.
    pub(crate) fn take_hearsay(&mut self, from: MachineId) {
        let membership = self.together(from).map(|beacon| beacon.membership);
        if let (Some(Membership::Together { hears, .. }), Some(epoch)) = (membership, &self.epoch) {
            for member in epoch.members.iter().filter(|it| hears.contains(it.place)) {
                if let Some(peer) = self.peers.all.get_mut(&member.id) {
                    peer.vouched_for = self.peers.now;
                }
            }
        }
    }

    /// The members to tell the others of. In a full mesh they can hear for themselves.
    pub(crate) fn heard_members(&self) -> Places {
        let large = self
            .epoch
            .iter()
            .filter(|epoch| epoch.members.len() > MAX_MESH);
        let heard = large
            .flat_map(|epoch| &epoch.members)
            .filter(|it| self.peers.is_heard(it.id));
        heard.map(|it| it.place).collect()
    }

    pub(crate) fn fitness(&self, member: Member) -> Fitness {
        match self.ping_of(member.id) {
            _ if self.health.unfit.contains(member.place) => Fitness::Away,
            Some(ping) => Fitness::Ping(ping),
            None => Fitness::Unknown,
        }
    }

    /// Whether a member is dead, has left, or has gone on without this one.
    fn is_gone(&self, member: &Member) -> bool {
        let (Some(epoch), false) = (&self.epoch, member.id == self.me) else {
            return false;
        };
        let patience = if self.health.is_alive {
            DROP_TIMEOUT
        } else {
            SILENCE_TIMEOUT
        };
        let Some(beacon) = self.peers.beacon(member.id) else {
            return !self.peers.is_alive_within(patience, member.id);
        };
        let with_me = matches!(beacon.membership, Membership::Together { .. });
        let own_since = epoch.member(self.me).map_or(0, |me| me.since);
        match beacon.epoch {
            Some((run, number)) if run == epoch.run && number < member.since.max(own_since) => {
                member.since > own_since
                    && self.since(self.admitted_at[member.place]) > ANNOUNCE_TIMEOUT
            }
            Some((run, _)) if run == epoch.run || run.number > epoch.run.number => !with_me,
            _ => self.since(self.run_began) > ANNOUNCE_TIMEOUT,
        }
    }
}
