//! `ochre new-level`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Args;
use ochre_files::GameAssets;

use crate::{
    home::Home,
    project::{self, MAP, PROJECT, SESSION, starter},
    terminal,
};

/// Write a Tiled project with a small playable map
#[derive(Args)]
#[command(after_help = "Examples:\n  ochre new-level my-levels\n  ochre new-level")]
pub struct NewLevelArgs {
    /// Where to write it; by default, the folder of levels that the menus list
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl NewLevelArgs {
    pub fn run(self, assets: &GameAssets) -> Result<ExitCode> {
        let folder = match self.folder {
            Some(folder) => folder,
            None => Home::find()?.levels(),
        };
        let mut files = vec![
            // In a project the map is beside its tilesets' folder, and not in one of its own.
            (MAP.into(), starter(assets, MAP, &[("\"../", "\"")])?),
            (PROJECT.into(), project::project_file(assets, "")?),
            (SESSION.into(), starter(assets, SESSION, &[])?),
        ];
        files.extend(project::kit(assets)?);
        project::write_new(&folder, &files)?;
        terminal::out(format!(
            "Open {} in Tiled, and press F5 to play {MAP}.",
            folder.join(PROJECT).display()
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}
