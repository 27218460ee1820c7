//! Moves each player by their command, with the pure function of `ochre_physics`.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

pub mod cue;
mod describe;
mod step;

use bevy_app::prelude::*;
use ochre_sim::RegisterApp;

/// Moves the players, and adds them to each scene.
#[derive(Default)]
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        app.add_cues(cue::ALL)
            .add_plugins((step::plugin, describe::plugin));
    }
}
