//! The campaign, alone or together. Its exits and gates are `ochre_exits`'s.

use bevy_app::App;
use ochre_core::{Mode, Results};
use ochre_level::{BotAim, ModeRules, Respawn, Restock, StartRule, Teams};
use ochre_sim::RegisterApp;

/// The campaign.
pub const COOP: Mode = Mode::DEFAULT;

pub(crate) fn plugin(app: &mut App) {
    app.add_mode(ModeRules {
        mode: COOP,
        classes: &["exit", "orb", "gate"],
        first_level: "dock",
        campaign: true,
        teams: Teams::ONE,
        bodies_block: false,
        starts: StartRule::Together,
        respawn: Respawn::Checkpoint,
        restock: Restock::Essentials,
        enemies_roused: false,
        kills_score: false,
        results: Results::Level,
        bots: BotAim::Exit,
    });
}
