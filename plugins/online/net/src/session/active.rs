//! The session that is running.

use std::time::Instant;

use bevy::prelude::*;
use ochre_core::Tick;
use ochre_epochs::{Epoch, InputLog};

use super::{feed::InputFeed, socket::InputSocket};
use crate::wire::EpochConfig;

/// Present while an epoch is played.
#[derive(Resource)]
pub(crate) struct ActiveSession {
    /// The tick of GGRS's frame 0.
    pub start: Tick,
    /// The tick that the match's clock wants on screen.
    pub(super) due: Tick,
    pub(super) epoch: Epoch<EpochConfig>,
    pub(super) inputs: InputFeed,
    pub(super) socket: InputSocket,
    pub(super) lockstep: bool,
    /// While the screen goes on without GGRS: when the log was last seen to be stuck.
    pub(super) coasting: Option<Instant>,
}

impl ActiveSession {
    /// The last tick of this epoch that the log has made final.
    pub(super) fn committed(&self, log: &InputLog<EpochConfig>) -> Tick {
        Tick(
            log.epoch_after(&self.epoch)
                .map_or(log.committed(), Epoch::first_tick),
        )
    }
}
