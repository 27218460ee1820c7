//! Moves each player by their command, with the pure function of `ochre_physics`.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod describe;
mod step;

use bevy_app::prelude::*;

#[derive(Default)]
pub struct MovementPlugin;

impl Plugin for MovementPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((step::plugin, describe::plugin));
    }
}
