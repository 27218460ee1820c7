//! Changes the epoch in play: whoever sees the need asks the leader to write it in the log.

use crate::{Epoch, EpochGame, EpochId, EpochMessage, InputLog, MachineId, Node, node::Phase};

impl<T: Clone + PartialEq> Node<T> {
    /// Asks for the epoch that is called for. The coordinator sees to the members and the config.
    /// The hubs are the care of the most senior member that is not away.
    pub(crate) fn amend(&mut self, game: &impl EpochGame<Config = T>, log: &mut InputLog<T>) {
        let old = log.epoch();
        let is_current = self.epoch.as_ref().is_some_and(|it| it.id == old.id);
        if !self.is_playing() || !self.health.is_sound || !is_current {
            return;
        }
        let is_fit = |id: &MachineId| {
            old.member(*id)
                .is_some_and(|it| !self.health.unfit.contains(it.place))
        };
        let id = EpochId {
            number: old.id.number.saturating_add(1),
            by: self.me,
        };
        let next = if self.coordinator() == Some(self.me) {
            self.next_epoch(id, self.present().collect(), game)
        } else if self.present().find(is_fit) == Some(self.me) {
            let mut next = Epoch {
                id,
                source: self.me,
                desyncs: Vec::new(),
                ..old.clone()
            };
            next.arrange(log.leader(), |it| self.fitness(it));
            Some(next)
        } else {
            None
        };
        let differs = |next: &Epoch<T>| {
            (
                &next.members,
                next.hub_places(),
                next.hubs[0],
                next.worker,
                &next.config,
            ) != (
                &old.members,
                old.hub_places(),
                old.hubs[0],
                old.worker,
                &old.config,
            )
        };
        if let (Some(next), Some(leader)) = (next.filter(differs), old.member_at(log.leader())) {
            self.promised = self.promised.max(id.number);
            match leader.id == self.me {
                true => log.propose(next),
                false => self
                    .outbox
                    .push((leader.id, EpochMessage::Amend(Box::new(next)))),
            }
        }
    }

    /// Passes a request on to the log, if its sender has the right to make it.
    pub(crate) fn grant_amendment(&mut self, log: &mut InputLog<T>) {
        if let Some(next) = self.amendment.take() {
            let old = log.epoch();
            let only_rearranges = next.machines().eq(old.machines()) && next.config == old.config;
            if only_rearranges || self.coordinator() == Some(next.id.by) {
                log.propose(next);
            }
        }
    }

    /// Enters the log's next epoch once the game has played up to it. A game that has fallen
    /// behind all that the log keeps has to fetch a newer state.
    pub(crate) fn follow_log(&mut self, game: &impl EpochGame<Config = T>, log: &InputLog<T>) {
        let Some(epoch) = &self.epoch else { return };
        let confirmed = game.hash_log().last().map_or(0, |it| it.tick);
        if self.is_playing() && confirmed < log.floor() {
            self.enter(Phase::Loading);
        } else if let Some(next) = log.epoch_after(epoch) {
            let is_reached = self.is_playing() && confirmed >= next.first_tick();
            let can_play = game.can_play(&next.config);
            // The host went before it had sent its files, and there is nobody to ask for them.
            self.renewing |= is_reached && !can_play && self.coordinator() == Some(self.me);
            if is_reached && can_play || !next.includes(self.me) || next.first_tick() < log.floor()
            {
                self.promised = self.promised.max(next.id.number);
                self.adopt(next.clone());
            }
        }
    }
}
