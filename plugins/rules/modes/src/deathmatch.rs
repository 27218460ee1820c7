//! When a deathmatch is over. The limits are in the shared settings, so every peer ends on the
//! same tick.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{LevelId, Mode, Ticks};
use ochre_level::{Class, Level};
use ochre_level_done::Finisher;
use ochre_sim::{Describe, DescribeSet, Draft, MatchContext, MatchSettings, Roster, Scores};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Describe, describe.in_set(DescribeSet::Status));
}

pub(crate) fn judge(
    context: MatchContext,
    roster: Res<Roster>,
    scores: Res<Scores>,
    mut finisher: Finisher,
) {
    let leader = scores.leader(&roster);
    let enough_frags = context
        .settings
        .frag_limit
        .zip(leader)
        .is_some_and(|(limit, slot)| scores[slot].frags >= i32::from(limit));
    if enough_frags
        || context
            .settings
            .time_limit
            .is_some_and(|limit| scores.clock >= limit)
    {
        finisher.decide(leader, next_arena(&context));
    }
}

/// The level's `next`, or else the following one of the match that suits the mode, or else itself.
pub(crate) fn next_arena(context: &MatchContext) -> LevelId {
    let suits = |level: &Level| {
        level
            .objects()
            .any(|(_, object)| match context.settings.mode {
                Mode::Horde => object.class == Class::Nest,
                _ => matches!(object.class, Class::Spawn { .. }),
            })
    };
    let arenas = context
        .content
        .levels()
        .filter(|(_, level)| suits(level))
        .map(|(id, _)| id);
    let following = arenas.min_by_key(|id| (*id <= context.current.id, *id));
    context
        .level()
        .next
        .or(following)
        .unwrap_or(context.current.id)
}

fn describe(settings: Res<MatchSettings>, mut draft: ResMut<Draft>) {
    if settings.mode == Mode::Deathmatch {
        draft.status.frag_limit = settings.frag_limit;
        draft.status.time_left = settings
            .time_limit
            .map(|limit| Ticks(limit.0.saturating_sub(draft.status.clock.0)));
    }
}
