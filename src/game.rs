//! The game as a program: its assets, and the plugins that it has from outside.

use std::{process::ExitCode, sync::Arc};

use bevy::prelude::*;
use include_dir::{Dir, include_dir};
use ochre_bots::BotsPlugin;
use ochre_files::GameAssets;
use ochre_level::Registry;
use ochre_replay::ReplayPlugin;
use ochre_rules::RulesPlugins;
use ochre_runner::RunnerPlugin;

use crate::{cli::Cli, log_crashes, terminal};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The whole game. A crate with a plugin for it has a `main` of one line:
///
/// ```ignore
/// Ochre::default().with_plugin(my_plugin).run()
/// ```
///
/// One run builds several apps, for the window, for a demo or for `check --solve`, and each gets
/// the same plugins.
#[derive(Clone)]
pub struct Ochre {
    /// The files that it reads, its plugins' among them.
    pub assets: GameAssets,
    /// What its rules and its plugins register.
    pub registry: Registry,
    plugins: Vec<Arc<dyn Fn(&mut App) + Send + Sync>>,
}

impl Default for Ochre {
    /// With the assets that are built in.
    fn default() -> Self {
        Self::new(GameAssets {
            built_in: Some(&BUILT_IN),
            ..default()
        })
    }
}

impl Ochre {
    /// The shipped rules on these assets.
    pub fn new(assets: GameAssets) -> Self {
        Self {
            assets,
            registry: ochre_rules::registry(),
            plugins: Vec::new(),
        }
    }

    /// Adds a plugin to the rules. Only machines with the same ones can play together.
    pub fn with_plugin(mut self, plugin: impl Plugin + Clone) -> Self {
        self.plugins.push(Arc::new(move |app| {
            app.world_mut()
                .resource_mut::<Registry>()
                .add_plugin(plugin.name());
            app.add_plugins(plugin.clone());
        }));
        let app = self.headless();
        self.assets = app.world().resource::<GameAssets>().clone();
        self.registry = app.world().resource::<Registry>().clone();
        self
    }

    /// Does what the process's arguments ask.
    pub fn run(self) -> ExitCode {
        log_crashes();
        Cli::run(self).unwrap_or_else(|error| {
            terminal::err(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        })
    }

    /// Adds the rules and what drives them, and nothing that touches a device or the player's files.
    pub fn add_simulation(&self, app: &mut App) {
        app.insert_resource(self.assets.clone()).add_plugins((
            RulesPlugins,
            RunnerPlugin,
            ReplayPlugin,
            BotsPlugin,
        ));
        self.plugins.iter().for_each(|add| add(app));
    }

    /// An app with no window, in which each update is one tick however long it takes.
    pub fn headless(&self) -> App {
        ochre_runner::headless(self.assets.clone(), |app| self.add_simulation(app))
    }
}
