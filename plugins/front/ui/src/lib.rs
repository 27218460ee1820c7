//! Everything with text on it: the HUD, the menus and the settings.
//!
//! A screen is a system that describes itself afresh each frame, as a tree of plain elements. The
//! `kit` keeps Bevy's UI nodes in step with that, and `menu` adds focus and gestures, so that each
//! screen works by keys, mouse or pad without knowing which.

mod hud;
mod kit;
mod menu;
mod notices;
mod screens;
mod settings;

use std::path::PathBuf;

use bevy::prelude::*;
use ochre_settings::SettingsFile;

pub use menu::Screen;
pub use notices::Notice;

/// What is written over a match. It needs no window and reads no device.
pub struct HudPlugin;

impl Plugin for HudPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((notices::plugin, kit::plugin, hud::plugin));
    }
}

/// The menus and the settings. They draw with the kit of [`HudPlugin`].
pub struct MenuPlugin {
    /// The settings file.
    pub settings: PathBuf,
    /// The folder of the player's own levels.
    pub levels: PathBuf,
    /// The player's mods.
    pub mods: ochre_mods::InstalledMods,
    /// For demos: makes an app with the rules and the bots, which runs one tick on each update.
    pub headless: std::sync::Arc<dyn Fn() -> App + Send + Sync>,
}

impl Plugin for MenuPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(SettingsFile(self.settings.clone()))
            .insert_resource(screens::Catalogue::new(self.levels.clone()))
            .insert_resource(self.mods.clone())
            .insert_resource(screens::DemoFactory(self.headless.clone()))
            .add_plugins((settings::plugin, menu::plugin, screens::plugin));
    }
}
