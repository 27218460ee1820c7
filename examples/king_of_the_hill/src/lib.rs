//! King of the hill: whoever stands on the hill alone wins a point each second.
//!
//! The mode, its hill and a ram that charges up it use only what any crate can.

mod hill;
mod ram;

use bevy::app::App;
use include_dir::{Dir, include_dir};
use ochre::prelude::*;

/// The mode's name, for `--mode`.
pub const HILL: Mode = Mode::named("hill");

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Adds it all to the game.
pub fn plugin(app: &mut App) {
    app.add_assets(&ASSETS)
        .add_mode(ModeRules {
            classes: &["hill"],
            bodies_block: false,
            kills_score: false,
            results: Results::Points(Name::known("point")),
            bots: BotAim::Hold("hill"),
            ..ModeRules::versus(HILL, "summit")
        })
        .add_plugins((hill::plugin, ram::plugin));
}
