//! When a round that is played for points is over, and where any round leads. The limits are in the
//! shared settings, so every peer ends on the same tick.

use bevy_app::App;
use bevy_ecs::prelude::*;
use ochre_core::{LevelId, Ticks};
use ochre_level_done::Finisher;
use ochre_sim::{Describe, DescribeSet, Draft, MatchContext, MatchSettings, Roster, Scores};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Describe, describe.in_set(DescribeSet::Status));
}

pub(crate) fn judge_points(
    context: MatchContext,
    roster: Res<Roster>,
    scores: Res<Scores>,
    mut finisher: Finisher,
) {
    if context.rules().results.unit().is_none() {
        return;
    }
    let MatchSettings {
        point_limit,
        time_limit,
        ..
    } = *context.settings;
    let leader = scores.leader(&roster);
    let has_won = point_limit
        .zip(leader)
        .is_some_and(|(limit, slot)| scores[slot].points >= i32::from(limit));
    if has_won || time_limit.is_some_and(|limit| scores.clock >= limit) {
        finisher.decide(leader, next_round(&context));
    }
}

/// The level's `next`, or else the following one of the match that suits the mode, or else itself.
pub fn next_round(context: &MatchContext) -> LevelId {
    let suited = context
        .content
        .levels()
        .filter(|(_, level)| level.modes.contains(&context.settings.mode));
    let following = suited
        .map(|(id, _)| id)
        .min_by_key(|id| (*id <= context.current.id, *id));
    context
        .level()
        .next
        .or(following)
        .unwrap_or(context.current.id)
}

fn describe(settings: Res<MatchSettings>, mut draft: ResMut<Draft>) {
    if draft.results.unit().is_some() {
        draft.status.point_limit = settings.point_limit;
        draft.status.time_left = settings
            .time_limit
            .map(|limit| Ticks(limit.0.saturating_sub(draft.status.clock.0)));
    }
}
