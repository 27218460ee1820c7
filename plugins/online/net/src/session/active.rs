//! The session that is running, and how the log's inputs become GGRS's.

use std::time::Instant;

use bevy::prelude::*;
use ochre_core::{MAX_PLAYERS, Slot, Tick, Ticks};
use ochre_epochs::{Epoch, InputLog, Place};
use ochre_runner::{MachineInput, Timeliness};

use super::socket::InputSocket;
use crate::wire::{EpochConfig, decode_input};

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
    /// By handle, which is the members' order. One more handle carries the log's entries.
    pub(super) members: Vec<(Place, Vec<Slot>)>,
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

    /// Hands GGRS all that is known of the steps up to the one from `now`.
    pub(super) fn feed(&self, log: &InputLog<EpochConfig>, now: Tick) {
        let committed = self.committed(log);
        let tick_of = |frame| Some(self.start + Ticks(frame)).filter(|&tick| tick <= now);
        let attendance = |tick: Tick| log.attendance(tick.0).take_if(|_| tick < committed);
        for (handle, (place, slots)) in self.members.iter().enumerate() {
            self.socket.feed(handle, |frame| {
                let tick = tick_of(frame)?;
                match log.input(*place, tick.0) {
                    Some(input) => Some(decode_input(input, slots)),
                    // The entry leaves it out, so any input will do.
                    None => attendance(tick).map(|_| MachineInput::default()),
                }
            });
        }
        self.socket.feed(self.members.len(), |frame| {
            let attendance = attendance(tick_of(frame)?)?;
            Some(self.verdict(|place| match place {
                _ if attendance.away.contains(place) => Timeliness::Away,
                _ if attendance.missing.contains(place) => Timeliness::Late,
                _ => Timeliness::InTime,
            }))
        });
    }

    /// The input of the last handle.
    pub(super) fn verdict(&self, judge: impl Fn(Place) -> Timeliness) -> MachineInput {
        let mut timeliness = [Timeliness::InTime; MAX_PLAYERS];
        for (timeliness, (place, _)) in timeliness.iter_mut().zip(&self.members) {
            *timeliness = judge(*place);
        }
        MachineInput {
            timeliness: Some(timeliness),
            ..default()
        }
    }
}
