//! What differs between co-op, deathmatch and horde: where and when players come into the world,
//! and how a match is won or lost.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod deathmatch;
mod director;
mod horde;
mod lives;
mod solo;
mod starts;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use lives::Player;
use ochre_core::Mode;
use ochre_sim::{GgrsSchedule, MatchSettings, TickSet};

#[derive(Default)]
pub struct ModesPlugin;

impl Plugin for ModesPlugin {
    fn build(&self, app: &mut App) {
        let in_mode = |mode| move |settings: Res<MatchSettings>| settings.mode == mode;
        let directing = (
            director::rebuild_after_reload,
            lives::seat_players,
            director::obey,
        );
        let judging = (
            lives::keep_time,
            lives::mourn,
            deathmatch::judge.run_if(in_mode(Mode::Deathmatch)),
            (horde::run_waves, horde::release, horde::judge)
                .chain()
                .run_if(in_mode(Mode::Horde)),
            solo::save_or_restart.run_if(in_mode(Mode::Coop)),
        );
        app.add_plugins((
            lives::plugin,
            deathmatch::plugin,
            horde::plugin,
            solo::plugin,
        ))
        .add_systems(GgrsSchedule, directing.chain().in_set(TickSet::Direct))
        .add_systems(GgrsSchedule, judging.chain().in_set(TickSet::Mode));
    }
}
