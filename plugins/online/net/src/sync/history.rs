//! The latest confirmed ticks, kept for machines that are behind.

use std::collections::VecDeque;

use bevy::prelude::*;
use ochre_core::{Tick, Ticks};
use ochre_epochs::{HashLog, StateId};
use ochre_sim::{AfterConfirm, Digest, Timeline};

use super::content::ContentCache;
use crate::wire::{ContentId, Step};

/// Half a minute: time for a joiner to download a snapshot, and then catch up from it.
const KEPT: usize = 1800;
/// How long a match runs on in the dark after its last level.
const END_DELAY: Ticks = Ticks(90);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        AfterConfirm,
        record
            .run_if(resource_exists::<TickHistory>)
            .ambiguous_with_all(),
    );
}

#[derive(Resource, Default)]
pub(crate) struct TickHistory {
    pub hash_log: HashLog,
    /// The content of the newest confirmed tick. A lobby has none.
    pub content: Option<ContentId>,
    /// The match has ended, long enough ago for spectators to have seen that too.
    pub is_over: bool,
    /// The state before the oldest step.
    base: Option<StateId>,
    steps: VecDeque<(Step, Digest)>,
}

impl TickHistory {
    /// The newest confirmed tick.
    pub fn tick(&self) -> Tick {
        Tick(self.hash_log.last().map_or(0, |state_id| state_id.tick))
    }

    /// The steps from `state_id` to the newest, if that state is one of those kept.
    pub fn steps_after(&self, state_id: StateId) -> Option<impl Iterator<Item = &Step>> {
        let skipped = state_id.tick.checked_sub(self.base?.tick)? as usize;
        let steps = self.steps.iter().map(|(step, _)| step);
        let own = self
            .base
            .into_iter()
            .chain(steps.clone().map(|it| it.state_id))
            .nth(skipped);
        (own == Some(state_id)).then(|| steps.skip(skipped))
    }

    pub fn digest_at(&self, tick: u32) -> Option<Digest> {
        let found = self
            .steps
            .iter()
            .rfind(|(step, _)| step.state_id.tick == tick);
        found.map(|&(_, digest)| digest)
    }
}

fn record(history: ResMut<TickHistory>, timeline: Res<Timeline>, cache: Res<ContentCache>) {
    let (history, Some(record)) = (history.into_inner(), timeline.confirmed()) else {
        return;
    };
    let (tick, hash) = (record.tick().0, record.digest.whole());
    let state_id = StateId { tick, hash };
    history.content = cache.in_use;
    history.is_over = record.scene.ends_match() && record.scene.phase_age >= END_DELAY;
    if let Some(input) = record.input.clone() {
        let reload = if input.reloaded {
            history.content
        } else {
            None
        };
        history.steps.push_back((
            Step {
                input,
                reload,
                state_id,
            },
            record.digest,
        ));
    } else {
        history.hash_log = default();
        history.steps.clear();
        history.base = Some(state_id);
    }
    if history.steps.len() > KEPT {
        history.base = history.steps.pop_front().map(|(step, _)| step.state_id);
    }
    history.hash_log.push(state_id);
}
