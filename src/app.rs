//! The plugins that each kind of app is made of.

use anyhow::Result;
use bevy::{
    app::{ScheduleRunnerPlugin, TerminalCtrlCHandlerPlugin, plugin_group},
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    time::TimeUpdateStrategy,
};
use ochre_bots::BotsPlugin;
use ochre_files::GameAssets;
use ochre_input::InputPlugin;
use ochre_net::{NetPlugin, NetRequest, NetSettings, Online};
use ochre_records::RecordsPlugin;
use ochre_replay::ReplayPlugin;
use ochre_runner::{ContentSaved, ReloadPlugin, RunnerPlugin, TICK};
use ochre_settings::SettingsFile;
use ochre_sprites::{Placement, open_window};
use ochre_ui::{HudPlugin, MenuPlugin};

use crate::{cli::RunOptions, home::Home};

plugin_group! {
    /// The whole simulation. Their order does not matter, once the first is in.
    pub struct RulesPlugins {
        ochre_sim:::SimPlugin,
        ochre_health:::HealthPlugin,
        ochre_movement:::MovementPlugin,
        ochre_los:::LosPlugin,
        ochre_shooting:::ShootingPlugin,
        ochre_props:::PropsPlugin,
        ochre_enemies:::EnemiesPlugin,
        ochre_exits:::ExitsPlugin,
        ochre_level_done:::LevelDonePlugin,
        ochre_modes:::ModesPlugin,
    }
}

/// Adds the rules and what drives them, and nothing that touches a device or the player's files.
pub fn simulation(app: &mut App, assets: GameAssets) {
    app.insert_resource(assets)
        .add_plugins((RulesPlugins, RunnerPlugin, ReplayPlugin, BotsPlugin));
}

/// An app with no window, in which each update is one tick however long it takes.
pub fn headless(assets: GameAssets) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    simulation(&mut app, assets);
    // Handing a few short systems to other threads costs more than running them.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app
}

/// The app for a match that a player is in: with a window unless it is headless, on the real clock,
/// and with their progress.
pub(crate) fn for_player(
    assets: GameAssets,
    run: &RunOptions,
    placement: Placement,
) -> Result<App> {
    let home = Home::find()?;
    let mut app = if run.headless {
        headless(assets)
    } else {
        windowed(assets, &home, placement)?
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
    if let Some(ContentSaved(content)) = saved.read().last().filter(|_| online.is_some()) {
        requests.write(NetRequest::Reload(content.clone()));
    }
}

fn windowed(assets: GameAssets, home: &Home, placement: Placement) -> Result<App> {
    let mut app = App::new();
    app.insert_resource(assets.clone());
    open_window(&mut app, placement)?;
    simulation(&mut app, assets);
    let menus = MenuPlugin {
        settings: home.settings(),
        levels: home.levels(),
        headless,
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
