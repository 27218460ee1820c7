//! The session that is running.

use std::time::Instant;

use bevy::prelude::*;
use ochre_core::Tick;
use ochre_epochs::{Epoch, InputLog};

use super::{feed::InputFeed, socket::InputSocket};
use crate::wire::EpochConfig;

/// How many ticks GGRS may run ahead of those that are confirmed. It outlasts a change of leader,
/// and fits in the snapshots that are kept.
pub(super) const PREDICTION_WINDOW: u32 = 64;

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
    /// Since when the screen has gone on without GGRS.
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
