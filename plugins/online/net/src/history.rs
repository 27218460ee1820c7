//! The latest confirmed ticks, kept for machines that are behind.

use std::collections::VecDeque;

use bevy::prelude::*;
use ochre_core::{Tick, Ticks};
use ochre_epochs::{Stamp, Trail};
use ochre_sim::{AfterConfirm, Digest, TickInput, Timeline};
use serde::{Deserialize, Serialize};

use crate::content::{ContentId, Contents};

/// Half a minute: time for a joiner to download a snapshot, and then catch up from it.
const KEPT: usize = 1800;
/// How long a match runs on in the dark after its last level.
const AFTERMATH: Ticks = Ticks(90);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        AfterConfirm,
        record
            .run_if(resource_exists::<History>)
            .ambiguous_with_all(),
    );
}

/// What it takes to run one confirmed tick elsewhere.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    pub input: TickInput,
    /// The content that takes over on this tick.
    pub reload: Option<ContentId>,
    /// The state that it leads to.
    pub stamp: Stamp,
}

#[derive(Resource, Default)]
pub(crate) struct History {
    pub trail: Trail,
    /// The content of the newest confirmed tick. A lobby has none.
    pub content: Option<ContentId>,
    /// The match has ended, long enough ago for spectators to have seen that too.
    pub is_over: bool,
    /// The state before the oldest step.
    base: Option<Stamp>,
    steps: VecDeque<(Step, Digest)>,
}

impl History {
    /// The newest confirmed tick.
    pub fn tick(&self) -> Tick {
        Tick(self.trail.last().map_or(0, |stamp| stamp.tick))
    }

    /// The steps from `stamp` to the newest, if that state is one of those kept.
    pub fn steps_after(&self, stamp: Stamp) -> Option<impl Iterator<Item = &Step>> {
        let skipped = stamp.tick.checked_sub(self.base?.tick)? as usize;
        let steps = self.steps.iter().map(|(step, _)| step);
        let own = self
            .base
            .into_iter()
            .chain(steps.clone().map(|it| it.stamp))
            .nth(skipped);
        (own == Some(stamp)).then(|| steps.skip(skipped))
    }

    pub fn digest_at(&self, tick: u32) -> Option<Digest> {
        let found = self.steps.iter().rfind(|(step, _)| step.stamp.tick == tick);
        found.map(|&(_, digest)| digest)
    }
}

fn record(history: ResMut<History>, timeline: Res<Timeline>, contents: Res<Contents>) {
    let (history, Some(record)) = (history.into_inner(), timeline.confirmed()) else {
        return;
    };
    let (tick, hash) = (record.tick().0, record.digest.whole());
    let stamp = Stamp { tick, hash };
    history.content = contents.in_use;
    history.is_over = record.scene.ends_match() && record.scene.phase_age >= AFTERMATH;
    if let Some(input) = record.input.clone() {
        let reload = history.content.filter(|_| input.reloaded);
        history.steps.push_back((
            Step {
                input,
                reload,
                stamp,
            },
            record.digest,
        ));
    } else {
        (history.trail, history.steps, history.base) = (default(), default(), Some(stamp));
    }
    if history.steps.len() > KEPT {
        history.base = history.steps.pop_front().map(|(step, _)| step.stamp);
    }
    history.trail.push(stamp);
}
