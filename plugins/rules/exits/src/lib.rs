//! The ways out of a level: exits, the orb and the overworld's gates, and the progress that opens
//! those gates.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod campaign;
pub mod cue;
mod exit;
mod gate;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_sim::{GgrsSchedule, RegisterApp, TickSet};

pub use campaign::{Campaign, level_after};
pub use exit::{Exit, ExitClass};
pub use gate::GateClass;

/// Adds exits, the orb and gates, and keeps the [`Campaign`].
#[derive(Default)]
pub struct ExitsPlugin;

impl Plugin for ExitsPlugin {
    fn build(&self, app: &mut App) {
        let systems = (exit::unlock, exit::touch, gate::enter);
        app.add_cues(cue::ALL)
            .add_plugins((campaign::plugin, exit::plugin, gate::plugin))
            .add_systems(GgrsSchedule, systems.chain().in_set(TickSet::Exits));
    }
}
