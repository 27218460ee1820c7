//! Enemies. One set of systems serves every kind, which differ only by their entries in
//! `assets/tuning/enemies.ron`.
//!
//! Each tick an enemy first moves as it last decided, and then, once every body is in the index,
//! looks, fights and decides where to go next. It reads others only through the index and writes
//! only itself, so the order in which a query visits them cannot matter.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

pub mod cue;
mod describe;
mod enemy;
mod fight;
mod flow;
mod gaits;
mod march;
mod spawner;
mod steer;
mod wounds;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_sim::{GgrsSchedule, RegisterApp, TickSet};

pub use enemy::{Census, Enemy, EnemyAction, EnemyClass, enemy};
pub use spawner::{SpawnedBy, SpawnerClass};

/// Adds enemies, and the gaits that the game ships with.
#[derive(Default)]
pub struct EnemiesPlugin;

impl Plugin for EnemiesPlugin {
    fn build(&self, app: &mut App) {
        let moving = (enemy::spring_ambushes, spawner::send_waves, march::march);
        let thinking = (
            fight::think,
            fight::fight,
            fight::touch,
            flow::follow_players,
            steer::steer,
        );
        app.add_cues(cue::ALL)
            .add_plugins((
                enemy::plugin,
                gaits::plugin,
                flow::plugin,
                spawner::plugin,
                describe::plugin,
            ))
            .add_systems(GgrsSchedule, moving.chain().in_set(TickSet::MoveEnemies))
            .add_systems(GgrsSchedule, thinking.chain().in_set(TickSet::Think))
            .add_systems(GgrsSchedule, wounds::react.in_set(TickSet::EnemiesFall));
    }
}
