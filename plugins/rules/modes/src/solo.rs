//! Alone, death takes the whole world back: to the last checkpoint, or to the level's start.
//!
//! The world at a checkpoint is kept as a snapshot inside the state, so it is rolled back and sent
//! to joiners like everything else.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::Ticks;
use ochre_props::LastCheckpoint;
use ochre_sim::{
    CurrentLevel, RollbackApp, Roster, Scores, Section, Snapshot, SpawnLevel, SpawnSet,
    rebuild_level, reindex,
};
use serde::{Deserialize, Serialize};

use crate::lives::{Life, Player, seat_players};

#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
struct SavedWorld {
    at: LastCheckpoint,
    snapshot: Option<Snapshot>,
    /// Nobody has been alive here alone since there was company. A death from then does not undo
    /// what the team achieved.
    had_company: bool,
}

pub(crate) fn plugin(app: &mut App) {
    let forget = |mut saved: ResMut<SavedWorld>| *saved = SavedWorld::default();
    app.rollback_resource::<SavedWorld>(Section::Match)
        .add_systems(SpawnLevel, forget.in_set(SpawnSet::Props));
}

pub(crate) fn save_or_restart(world: &mut World, players: &mut QueryState<(Entity, &Player)>) {
    if world.resource::<Roster>().seats().len() > 1 {
        *world.resource_mut() = SavedWorld {
            had_company: true,
            ..SavedWorld::default()
        };
        return;
    }
    let Some((_, player)) = players.iter(world).next() else {
        return;
    };
    let at = *world.resource::<LastCheckpoint>();
    match player.life {
        Life::Alive if world.resource::<SavedWorld>().at != at => {
            // Cleared first, or each snapshot would hold the one before.
            *world.resource_mut() = SavedWorld::default();
            let snapshot = Some(Snapshot::take(world));
            *world.resource_mut() = SavedWorld {
                at,
                snapshot,
                had_company: false,
            };
        }
        Life::Alive => world.resource_mut::<SavedWorld>().had_company = false,
        Life::Due if !world.resource::<SavedWorld>().had_company => restart(world, players),
        Life::Due | Life::Dead(_) => {}
    }
}

fn restart(world: &mut World, players: &mut QueryState<(Entity, &Player)>) {
    let saved = world.resource::<SavedWorld>().snapshot.clone();
    if saved.is_none_or(|saved| {
        saved
            .apply(world, |section| section != Section::Match)
            .is_err()
    }) {
        world.resource_mut::<Scores>().clock = Ticks::ZERO;
        return rebuild_level(world);
    }
    for entity in players
        .iter(world)
        .map(|(entity, _)| entity)
        .collect::<Vec<_>>()
    {
        world.despawn(entity);
    }
    world.resource_mut::<CurrentLevel>().count_visit();
    world
        .run_system_cached(seat_players)
        .and(world.run_system_cached(reindex))
        .expect("their resources always exist");
}
