//! Keeps rollbacks from taking a slow machine's whole time.
//!
//! A late frame has more to correct, which makes the next later still. So a machine that spends
//! too long on ticks takes in the others' input less often, and corrects several frames at once.
//! So does one in a crowded match whose packets queue, as they do when the processor is short.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::{frame::NetSet, peers::Transport};

/// After a frame's ticks, the next correction waits this many times as long as they took.
const REST: u32 = 4;
const MAX_REST: Duration = Duration::from_millis(200);
/// Ticks that take less than this are no reason to wait.
const CHEAP: Duration = Duration::from_millis(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RollbackBudget>().add_systems(
        PreUpdate,
        (begin.in_set(NetSet::Pace), end.in_set(NetSet::Confirm)),
    );
}

#[derive(Resource, Default)]
pub(super) struct RollbackBudget {
    /// Whether this frame corrects its predictions, and whether it has.
    may_correct: bool,
    has_corrected: bool,
    began: Option<Instant>,
    rests_until: Option<Instant>,
}

impl RollbackBudget {
    /// Whether the next tick may begin with a rollback. A frame has one at most, however much
    /// comes in while it runs.
    pub fn take_correction(&mut self) -> bool {
        self.may_correct && !std::mem::replace(&mut self.has_corrected, true)
    }
}

fn begin(mut budget: ResMut<RollbackBudget>) {
    let now = Instant::now();
    (budget.began, budget.has_corrected) = (Some(now), false);
    budget.may_correct = budget.rests_until.is_none_or(|until| now >= until);
}

fn end(mut budget: ResMut<RollbackBudget>, transport: Res<Transport>) {
    if let (true, Some(began)) = (budget.has_corrected, budget.began) {
        let backoff = transport
            .lock()
            .log
            .as_ref()
            .map(|log| log.backoff())
            .unwrap_or_default();
        budget.rests_until = Some(
            began + (REST * began.elapsed().saturating_sub(CHEAP).max(2 * backoff)).min(MAX_REST),
        );
    }
}
