//! Carries out what the host asks: restarting, skipping, picking a level and placing a player.

use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use ochre_core::{LevelPhase, SimId, V2};
use ochre_exits::{Campaign, level_after};
use ochre_level_done::Finisher;
use ochre_physics::{Body, Motor};
use ochre_sim::{Control, MatchContext, TickInput};

type PlayerBodies<'w, 's> = Query<'w, 's, (&'static SimId, &'static mut Body), With<Motor>>;

pub(crate) fn obey(
    context: MatchContext,
    input: Res<TickInput>,
    phase: Res<State<LevelPhase>>,
    mut finisher: Finisher,
    mut campaign: ResMut<Campaign>,
    players: PlayerBodies,
) {
    if *phase != LevelPhase::Playing {
        return;
    }
    let next = match input.control {
        Some(Control::Restart) => Some(context.current.id),
        Some(Control::Skip) if context.rules().campaign => level_after(&context),
        Some(Control::Skip) => Some(crate::next_round(&context)),
        Some(Control::Pick(level)) if context.content.contains(level) => Some(level),
        Some(Control::Place { slot, x, y }) => {
            let far = context.level().map.terrain.bounds().max;
            let at = V2::px(x.clamp(0, far.x.to_num()), y.clamp(0, far.y.to_num()));
            campaign.assisted = true;
            return place(In(vec![(slot.into(), at)]), context, players);
        }
        Some(Control::Pick(_) | Control::Rematch) | None => return,
    };
    if next.is_none_or(|next| campaign.allows(next, &context)) {
        finisher.finish(LevelPhase::Leaving, None, V2::ZERO, next);
    }
}

pub(crate) fn place(
    In(places): In<Vec<(SimId, V2)>>,
    context: MatchContext,
    mut players: PlayerBodies,
) {
    for (id, mut body) in &mut players {
        let Some((_, at)) = places.iter().find(|(placed, _)| placed == id) else {
            continue;
        };
        let moved = context.unstuck(Body::new(*at, body.size), &[]);
        // Deep in rock there may be no room nearby.
        if !context.level().map.terrain.overlaps_wall(moved.bounds()) {
            *body = moved;
        }
    }
}
