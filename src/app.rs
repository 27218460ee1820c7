//! The plugins that each kind of app is made of.

use std::sync::Arc;

use anyhow::Result;
use bevy::{
    app::{ScheduleRunnerPlugin, TerminalCtrlCHandlerPlugin},
    prelude::*,
    time::TimeUpdateStrategy,
};
use ochre_input::InputPlugin;
use ochre_net::{NetPlugin, NetRequest, NetSettings, Online};
use ochre_records::RecordsPlugin;
use ochre_runner::{ContentSaved, ReloadPlugin, TICK};
use ochre_settings::SettingsFile;
use ochre_sprites::{Placement, open_window};
use ochre_ui::{HudPlugin, MenuPlugin};

use crate::{Ochre, cli::RunOptions, home::Home};

/// The app for a match that a player is in: with a window unless it is headless, on the real clock,
/// and with their progress.
pub(crate) fn for_player(game: &Ochre, run: &RunOptions, placement: Placement) -> Result<App> {
    let home = Home::find()?;
    let mut app = if run.headless {
        game.headless()
    } else {
        windowed(game, &home, placement)?
    };
    if run.headless {
        app.add_plugins(TerminalCtrlCHandlerPlugin);
        let runner = ScheduleRunnerPlugin::run_loop(TICK);
        runner.build(app.insert_resource(TimeUpdateStrategy::Automatic));
        let (settings, _) = SettingsFile(home.settings()).load();
        app.insert_resource(NetSettings::from(&settings.online));
    }
    run.record
        .apply(&mut app, Some(home.replays()), &run.reports)?;
    let net = NetPlugin {
        home: Some(home.data.clone()),
    };
    app.add_plugins((net, ReloadPlugin, RecordsPlugin { folder: home.data }))
        .add_systems(Update, share_reloads);
    Ok(app)
}

/// Online, new content must reach everyone on one tick, which takes a new epoch.
fn share_reloads(
    mut saved: MessageReader<ContentSaved>,
    online: Option<Res<Online>>,
    mut requests: MessageWriter<NetRequest>,
) {
    if let Some(ContentSaved(content)) = saved.read().last()
        && online.is_some()
    {
        requests.write(NetRequest::Reload(content.clone()));
    }
}

fn windowed(game: &Ochre, home: &Home, placement: Placement) -> Result<App> {
    let mut app = App::new();
    app.insert_resource(game.assets.clone());
    open_window(&mut app, placement)?;
    game.add_simulation(&mut app);
    let game = game.clone();
    let menus = MenuPlugin {
        settings: home.settings(),
        levels: home.levels(),
        mods: home.mods(),
        headless: Arc::new(move || game.headless()),
    };
    app.add_plugins((ochre_audio::AudioPlugin, InputPlugin, HudPlugin, menus));
    Ok(app)
}

/// What screenshots and movies show over the world.
pub fn overlay(app: &mut App) {
    app.add_plugins(HudPlugin);
}

/// Makes each update one tick, with no waiting between them.
pub(crate) fn run_flat_out(app: &mut App) {
    ScheduleRunnerPlugin::default()
        .build(app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK)));
}
