//! Carries out what the host asks: restarting, skipping, picking a level, and reloading.

use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use ochre_core::{LevelPhase, Mode, SimId, V2};
use ochre_exits::{Campaign, level_after};
use ochre_level_done::Finisher;
use ochre_physics::{Body, Motor};
use ochre_sim::{Control, Scores, Site, TickInput, rebuild_level};

use crate::deathmatch::next_arena;

type Players<'w, 's> = Query<'w, 's, (&'static SimId, &'static mut Body), With<Motor>>;

pub(crate) fn obey(
    site: Site,
    input: Res<TickInput>,
    phase: Res<State<LevelPhase>>,
    mut finisher: Finisher,
    mut campaign: ResMut<Campaign>,
    players: Players,
) {
    let next = match input.control.filter(|_| *phase == LevelPhase::Playing) {
        Some(Control::Restart) => Some(site.current.id),
        Some(Control::Skip) if site.settings.mode == Mode::Coop => level_after(&site),
        Some(Control::Skip) => Some(next_arena(&site)),
        Some(Control::Pick(level)) if site.content.contains(level) => Some(level),
        Some(Control::Place { slot, x, y }) => {
            let far = site.level().map.terrain.bounds().max;
            let at = V2::px(x.clamp(0, far.x.to_num()), y.clamp(0, far.y.to_num()));
            campaign.assisted = true;
            return place(In(vec![(slot.into(), at)]), site, players);
        }
        Some(Control::Pick(_) | Control::Rematch) | None => return,
    };
    if next.is_none_or(|next| campaign.allows(next, &site)) {
        finisher.finish(LevelPhase::Leaving, None, V2::ZERO, next);
    }
}

/// Builds the level again from new content, and leaves the players where they were.
pub(crate) fn rebuild_after_reload(
    world: &mut World,
    players: &mut QueryState<(&SimId, &Body), With<Motor>>,
) {
    if world.resource::<TickInput>().reloaded {
        let places = players
            .iter(world)
            .map(|(id, body)| (*id, body.at))
            .collect();
        rebuild_level(world);
        world.resource_mut::<Scores>().unofficial = true;
        world
            .run_system_cached_with(place, places)
            .expect("a match is running");
    }
}

fn place(In(places): In<Vec<(SimId, V2)>>, site: Site, mut players: Players) {
    for (id, mut body) in &mut players {
        let Some((_, at)) = places.iter().find(|(placed, _)| placed == id) else {
            continue;
        };
        let moved = site.unstuck(Body::new(*at, body.size), &[]);
        // Deep in rock there may be no room nearby.
        if !site.level().map.terrain.overlaps_wall(moved.bounds()) {
            *body = moved;
        }
    }
}
