//! `ochre new-level`.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use ochre_files::GameAssets;

use crate::{home::Home, terminal};

const MAP: &str = "level.tmx";
const PROJECT: &str = "levels.tiled-project";
/// Without a session, Tiled 1.8 ignores a project that is named on its command line.
const SESSION: &str = "levels.tiled-session";
const FOLDERS: [&str; 3] = ["tilesets", "templates", "templates/icons"];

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
        let files = project(assets)?;
        // All are checked first, so that a refusal leaves no half of a project.
        for (name, _) in &files {
            let path = folder.join(name);
            ensure!(
                !path.exists(),
                "{}: it exists already, so nothing was written",
                path.display()
            );
        }
        for (name, bytes) in &files {
            let path = folder.join(name);
            create(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        }
        terminal::out(format!(
            "Open {} in Tiled, and press F5 to play {MAP}.",
            folder.join(PROJECT).display()
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Each file of a project, by its path within it.
fn project(assets: &GameAssets) -> Result<Vec<(String, Vec<u8>)>> {
    let starter = |name: &str, from: &str, to: &str| -> Result<_> {
        let bytes = assets.read(&format!("starter/{name}"))?;
        Ok((
            name.to_owned(),
            String::from_utf8_lossy(&bytes)
                .replace(from, to)
                .into_bytes(),
        ))
    };
    // The game is seldom on the PATH that Tiled searches.
    let program = env::current_exe().context("cannot find the path of this program")?;
    let mut files = vec![
        // In a project the map is beside its tilesets' folder, and not in one of its own.
        starter(MAP, "\"../", "\"")?,
        starter(
            PROJECT,
            "\"ochre\"",
            &serde_json::to_string(&program.to_string_lossy())?,
        )?,
        (
            SESSION.to_owned(),
            assets.read(&format!("starter/{SESSION}"))?.to_vec(),
        ),
    ];
    let paths = FOLDERS.iter().flat_map(|folder| {
        assets
            .list(folder)
            .into_iter()
            .map(move |name| format!("{folder}/{name}"))
    });
    for path in paths.filter(|path| Path::new(path).extension().is_some()) {
        files.push((path.clone(), assets.read(&path)?.to_vec()));
    }
    Ok(files)
}

fn create(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::File::create_new(path)?.write_all(bytes)
}
