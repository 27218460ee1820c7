//! Bots, which give the same commands as people and live outside the rolled-back state.
//!
//! All bots share an `atlas` of the level, whose edges come from running the real movement function.
//! Each one picks a goal and searches the atlas for it (`plan`), tries moves ahead of time to
//! follow the route (`steer`), and aims at what it can see (`fight`). Work is counted in steps of
//! the movement function and never by the clock, so a seed gives the same game on any machine.

#![deny(clippy::float_arithmetic)]

mod atlas;
mod attempt;
mod bots;
mod brain;
mod fight;
mod overlay;
mod plan;
mod props;
mod rules;
mod sim_body;
mod steer;
mod stride;
mod units;

pub use attempt::Attempt;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use bots::{Bots, Technique};
use ochre_level::Content;
use ochre_runner::{CollectCommands, CollectSet};
use ochre_scene::BotDiagram;
pub use plan::Hindrance;

/// Plays the local seats whose pilot is a bot or the autopilot.
pub struct BotsPlugin;

impl Plugin for BotsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Bots>()
            .init_resource::<BotDiagram>()
            .add_systems(
                CollectCommands,
                bots::play
                    .run_if(resource_exists::<Content>)
                    .in_set(CollectSet::Bots),
            );
    }
}
