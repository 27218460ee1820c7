//! Weapons, the shots that they fire and the blasts that those make. Weapons differ only by their
//! entries in `assets/tuning/weapons.ron`.
//!
//! Every peer derives shots from commands, so none is ever sent.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod arsenal;
mod blast;
pub mod cue;
mod flight;
mod shot;

pub use arsenal::{Arsenal, Gun};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_sim::{GgrsSchedule, RegisterApp, RollbackApp, TickSet};

pub use blast::{Blast, Blasts, Explosions};
pub use shot::{Shot, Volley, Volleys};

/// Fires the players' weapons, and runs every shot and blast.
#[derive(Default)]
pub struct ShootingPlugin;

impl Plugin for ShootingPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            arsenal::pull_triggers,
            shot::fire_volleys,
            flight::fly,
            blast::explode,
        );
        app.add_cues(cue::ALL)
            .add_plugins((arsenal::plugin, shot::plugin))
            .scratch_resource::<Blasts>()
            .scratch_resource::<Explosions>()
            .add_systems(GgrsSchedule, systems.chain().in_set(TickSet::Shoot));
    }
}
