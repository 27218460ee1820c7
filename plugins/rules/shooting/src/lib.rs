//! Weapons, the shots that they fire and the blasts that those make. Weapons differ only by their
//! entries in `assets/tuning/weapons.ron`.
//!
//! Every peer derives shots from commands, so none is ever sent.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod arsenal;
mod blast;
mod flight;
mod shot;

pub use arsenal::{Arsenal, Gun};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use blast::{Blast, Blasts};
use ochre_sim::{GgrsSchedule, RollbackApp, TickSet};
pub use shot::{Shot, Volley, Volleys};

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
        app.add_plugins((arsenal::plugin, shot::plugin))
            .scratch_resource::<Blasts>()
            .add_systems(GgrsSchedule, systems.chain().in_set(TickSet::Shoot));
    }
}
