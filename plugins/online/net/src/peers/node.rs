//! This machine's node of the epoch protocol.

use bevy::prelude::*;
use ochre_epochs::{Activity, Epoch, MachineId, Node};

use crate::wire::EpochConfig;

#[derive(Resource, Deref, DerefMut)]
pub(crate) struct EpochNode(pub Node<EpochConfig>);

impl EpochNode {
    pub fn config(&self) -> Option<&EpochConfig> {
        self.epoch().map(|epoch| &epoch.config)
    }

    /// The machine with the host's powers: the most senior member.
    pub fn host(&self) -> Option<MachineId> {
        self.epoch()?.machines().next()
    }

    pub fn is_host(&self) -> bool {
        self.is_member() && self.host() == Some(self.id())
    }

    /// The epoch, if this machine is its host.
    pub fn hosted(&self) -> Option<&Epoch<EpochConfig>> {
        if self.is_host() { self.epoch() } else { None }
    }

    pub fn has_started(&self) -> bool {
        self.epoch().is_some_and(|epoch| epoch.start.is_some())
    }

    /// The machine that confirmed ticks are to be had from, if any are needed.
    pub fn source(&self) -> Option<MachineId> {
        match self.activity() {
            Activity::Fetch(source, _) | Activity::Follow(source) => Some(source),
            _ => None,
        }
    }
}
