//! The same rules, with bevy_ggrs's own snapshots and checksums in place of Ochre's.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use bevy_ggrs::{LoadWorld, RollbackApp, SaveWorld};
use ochre_core::SimId;
use ochre_enemies::Enemy;
use ochre_health::{Health, Wards};
use ochre_modes::Player;
use ochre_physics::{Body, Motor, Presence};
use ochre_rules::RulesPlugins;
use ochre_runner::RunnerPlugin;
use ochre_shooting::{Arsenal, Shot};
use ochre_sim::{Controls, Ids, Now, PhaseAge, Rng, Roster, Scores};

macro_rules! register {
    ($app:ident, $snapshot:ident, $checksum:ident: $($state:ty),*) => {
        $($app.$snapshot::<$state>().$checksum::<$state>();)*
    };
}

/// It leaves out the few small resources that are private to a plugin, which only favours it.
pub fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RulesPlugins));
    for mut schedule in [Schedule::new(SaveWorld), Schedule::new(LoadWorld)] {
        schedule.set_executor(SingleThreadedExecutor::new());
        app.add_schedule(schedule);
    }
    app.add_plugins(RunnerPlugin).require_rollback::<SimId>();
    register!(app, rollback_immutable_component_with_copy, checksum_component_with_hash: SimId);
    register!(app, rollback_component_with_copy, checksum_component_with_hash: Body, Presence, Health, Wards, Motor, Player, Enemy, Shot);
    register!(app, rollback_component_with_clone, checksum_component_with_hash: Arsenal);
    register!(app, rollback_resource_with_clone, checksum_resource_with_hash: Now, PhaseAge, Controls, Rng, Roster, Scores, Ids);
    app
}

/// Checks that the list above has every component in the level, so both sides save the same.
pub fn assert_complete(world: &mut World) {
    let listed = world.register_bundle::<(
        SimId,
        Body,
        Presence,
        Health,
        Wards,
        Motor,
        Player,
        Enemy,
        Shot,
        Arsenal,
        bevy_ggrs::Rollback,
        bevy_ggrs::RollbackId,
    )>();
    let listed = listed.explicit_components().to_vec();
    let in_use = world
        .archetypes()
        .iter()
        .filter(|archetype| !archetype.is_empty() && archetype.contains(listed[0]));
    assert!(
        in_use
            .flat_map(|archetype| archetype.components())
            .all(|component| listed.contains(component))
    );
}
