//! The files of a Tiled project for making levels, and writing them without replacing any.

use std::{env, fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use ochre_files::GameAssets;

pub const MAP: &str = "level.tmx";
pub const PROJECT: &str = "levels.tiled-project";
/// Without a session, Tiled 1.8 ignores a project that is named on its command line.
pub const SESSION: &str = "levels.tiled-session";
const KIT_FOLDERS: [&str; 3] = ["tilesets", "templates", "templates/icons"];

/// Each file's contents, by its path within the project.
pub type ProjectFiles = Vec<(String, Vec<u8>)>;

/// A file of `starter/`, with each pair's first text replaced by its second.
pub fn starter(assets: &GameAssets, name: &str, changes: &[(&str, &str)]) -> Result<Vec<u8>> {
    let text = String::from_utf8_lossy(&assets.read(&format!("starter/{name}"))?).into_owned();
    Ok(changes
        .iter()
        .fold(text, |text, (from, to)| text.replace(from, to))
        .into_bytes())
}

/// The project's own file, whose commands run this program with `options`.
pub fn project_file(assets: &GameAssets, options: &str) -> Result<Vec<u8>> {
    // The game is seldom on the PATH that Tiled searches.
    let program = env::current_exe().context("cannot find the path of this program")?;
    let program = serde_json::to_string(&program.to_string_lossy())?;
    starter(
        assets,
        PROJECT,
        &[
            ("%mapfile", &format!("%mapfile{options}")),
            ("\"ochre\"", &program),
        ],
    )
}

/// The tilesets and templates, without any mod's.
pub fn kit(assets: &GameAssets) -> Result<ProjectFiles> {
    let assets = GameAssets {
        mods: Vec::new(),
        ..assets.clone()
    };
    let in_folder = |folder| {
        assets
            .list(folder)
            .into_iter()
            .map(move |name| format!("{folder}/{name}"))
    };
    let paths = KIT_FOLDERS.into_iter().flat_map(in_folder);
    paths
        .filter(|path| Path::new(path).extension().is_some())
        .map(|path| Ok((path.clone(), assets.read(&path)?.to_vec())))
        .collect()
}

/// All are checked first, so that a refusal leaves no half of a project.
pub fn write_new(folder: &Path, files: &ProjectFiles) -> Result<()> {
    for path in files.iter().map(|(name, _)| folder.join(name)) {
        ensure!(
            !path.exists(),
            "{}: it exists already, so nothing was written",
            path.display()
        );
    }
    for (name, bytes) in files {
        let path = folder.join(name);
        let create = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            fs::File::create_new(&path)?.write_all(bytes)
        };
        create().with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
