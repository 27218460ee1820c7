//! The record of how a level ended.

use bevy_app::prelude::*;
use bevy_ecs::{prelude::*, system::SystemParam};
use bevy_state::prelude::*;
use ochre_core::{LevelId, LevelPhase, MAX_PLAYERS, Slot, Slots, V2};
use ochre_scene::{Finish, NextChoice};
use ochre_sim::{Describe, DescribeSet, Draft, Now, RollbackApp, Section};
use serde::{Deserialize, Serialize};

/// How the present level ended, if it has.
#[derive(Resource, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// Who finished, where, on which tick, and what comes next. None while the level is played.
    pub finish: Option<Finish>,
    /// Who won the round, once it is over and if anyone did.
    pub winner: Option<Slot>,
    /// It is the end of the campaign, so credits follow the stats.
    pub(crate) ending: bool,
    pub(crate) ready: Slots,
    pub(crate) votes: [Option<NextChoice>; MAX_PLAYERS],
    /// The host has called for a rematch, which ends the vote.
    pub(crate) is_overruled: bool,
}

/// The one way to end a level.
#[derive(SystemParam)]
pub struct Finisher<'w> {
    now: Res<'w, Now>,
    outcome: ResMut<'w, Outcome>,
    next_phase: ResMut<'w, NextState<LevelPhase>>,
}

impl Finisher<'_> {
    /// Ends the level by going to `phase`, unless it has ended already. Says whether this did it.
    pub fn finish(
        &mut self,
        phase: LevelPhase,
        by: Option<Slot>,
        at: V2,
        next: Option<LevelId>,
    ) -> bool {
        let first = self.outcome.finish.is_none();
        if first {
            self.outcome.finish = Some(Finish {
                by,
                at,
                tick: self.now.0,
                next,
            });
            self.outcome.ending = phase == LevelPhase::Boarding;
            NextState::set(&mut self.next_phase, phase);
        }
        first
    }

    /// Ends a round, on its results.
    pub fn decide(&mut self, winner: Option<Slot>, next: LevelId) {
        if self.finish(LevelPhase::Stats, None, V2::ZERO, Some(next)) {
            self.outcome.winner = winner;
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_resource::<Outcome>(Section::Phase)
        .add_systems(Describe, describe.in_set(DescribeSet::Status));
}

fn describe(outcome: Res<Outcome>, mut draft: ResMut<Draft>) {
    draft.status.finish = outcome.finish;
    draft.status.winner = outcome.winner;
    for player in &mut draft.players {
        player.vote = outcome.votes[player.slot];
        player.ready = outcome.ready.contains(player.slot);
    }
}
