//! The app that bots are tried in. `benches/bots` uses it too.

use bevy::app::App;
use ochre_bots::BotsPlugin;
use ochre_files::GameAssets;
use ochre_rules::RulesPlugins;
use ochre_runner::RunnerPlugin;

pub fn with_bots(assets: GameAssets) -> App {
    ochre_runner::headless(assets, |app| {
        _ = app.add_plugins((RulesPlugins, RunnerPlugin, BotsPlugin))
    })
}
