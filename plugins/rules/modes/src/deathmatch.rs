//! Everyone against everyone, for frags.

use bevy_app::App;
use ochre_core::Mode;
use ochre_level::ModeRules;
use ochre_sim::RegisterApp;

/// Everyone against everyone.
pub const DEATHMATCH: Mode = Mode::named("deathmatch");

pub(crate) fn plugin(app: &mut App) {
    app.add_mode(ModeRules::versus(DEATHMATCH, "arena_wreck"));
}
