//! The modes that the game ships with, and what every mode shares: where and when players come into
//! the world, what the host may ask, and the limits of a match that is played for points.
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod coop;
pub mod cue;
mod deathmatch;
mod director;
mod horde;
mod lives;
mod reload;
mod rounds;
mod solo;
mod starts;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_level::Respawn;
use ochre_sim::{GgrsSchedule, MatchContext, RegisterApp, TickSet, run_mode};

pub use coop::COOP;
pub use deathmatch::DEATHMATCH;
pub use horde::HORDE;
pub use lives::{Lives, Player};
pub use rounds::next_round;

/// Adds co-op, deathmatch and horde, and runs whichever mode is being played.
#[derive(Default)]
pub struct ModesPlugin;

impl Plugin for ModesPlugin {
    fn build(&self, app: &mut App) {
        let restarts = |context: MatchContext| context.rules().respawn == Respawn::Checkpoint;
        let directing = (reload::rebuild, lives::seat_players, director::obey);
        let judging = (
            lives::keep_time,
            lives::mourn,
            run_mode,
            rounds::judge_points,
            solo::save_or_restart.run_if(restarts),
        );
        app.add_cues(cue::ALL)
            .add_plugins((
                lives::plugin,
                reload::plugin,
                rounds::plugin,
                solo::plugin,
                starts::plugin,
            ))
            .add_plugins((coop::plugin, deathmatch::plugin, horde::plugin))
            .add_systems(GgrsSchedule, directing.chain().in_set(TickSet::Direct))
            .add_systems(GgrsSchedule, judging.chain().in_set(TickSet::Mode));
    }
}
