//! Where the player's own files live.

use std::{env, path::PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;
use ochre_core::PlayerName;
use ochre_mods::InstalledMods;
use ochre_replay::ReplayFolder;
use ochre_settings::SettingsFile;

pub struct Home {
    /// For settings.
    pub config: PathBuf,
    /// For progress, replays and reports.
    pub data: PathBuf,
}

impl Home {
    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// Gives the first player the name in the settings, unless they have been given one.
    pub fn name_first(&self, players: &mut [Option<PlayerName>]) {
        if let Some(unnamed @ None) = players.first_mut() {
            *unnamed = SettingsFile(self.settings()).load().0.game.chosen_name();
        }
    }

    pub fn replays(&self) -> ReplayFolder {
        ReplayFolder::new(self.data.join("replays"))
    }

    /// The folder of the player's own levels, which the menus list.
    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub fn mods(&self) -> InstalledMods {
        InstalledMods {
            home: self.data.clone(),
        }
    }

    /// `OCHRE_HOME`, or else the platform's folders.
    pub fn find() -> Result<Self> {
        if let Some(home) = env::var_os("OCHRE_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self {
                config: home.clone().into(),
                data: home.into(),
            });
        }
        let folders = ProjectDirs::from("", "", "Ochre")
            .context("there is no home folder; set OCHRE_HOME")?;
        Ok(Self {
            config: folders.config_dir().into(),
            data: folders.data_dir().into(),
        })
    }
}
