//! `ochre mod`, and the mods that every command runs with.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::Subcommand;
use ochre_audio::check_sounds;
use ochre_files::{GameAssets, Mod};
use ochre_level::inspect;
use ochre_mods::{Installed, clashes};
use ochre_sprites::check_art;

use super::new_mod;
use crate::{Ochre, home::Home, terminal};

/// Make, pack, install and list mods
#[derive(Subcommand)]
#[command(
    after_help = "Examples:\n  ochre mod new my-mod\n  ochre mod pack my-mod -o my-mod.zip\n  ochre mod install my-mod.zip"
)]
pub enum ModCommand {
    /// Write a small mod, with a Tiled project whose F5 plays it and F6 checks it
    #[command(after_help = "Example:\n  ochre mod new my-mod")]
    New {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Write a Tiled template for each class and enemy that a mod has none for
    #[command(after_help = "Example:\n  ochre mod templates my-mod")]
    Templates {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Check a mod, and write it as one zip
    #[command(after_help = "Example:\n  ochre mod pack my-mod -o my-mod.zip")]
    Pack {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The zip to write. It replaces an earlier zip of the same mod, and no other file
        #[arg(short, long, value_name = "FILE.zip")]
        output: PathBuf,
    },
    /// Check a mod, copy it to the folder of mods, and switch it on
    #[command(after_help = "Example:\n  ochre mod install my-mod.zip")]
    Install { file: PathBuf },
    /// List the installed mods in the order that they apply, and where they clash
    #[command(after_help = "Example:\n  ochre mod list")]
    List,
    /// Switch an installed mod on, over the others
    #[command(after_help = "Example:\n  ochre mod on my-mod")]
    On { name: String },
    /// Switch an installed mod off
    #[command(after_help = "Example:\n  ochre mod off my-mod")]
    Off { name: String },
}

/// Lays the installed mods that are on over the assets, and then those that are `given`.
pub fn switch_on(assets: &mut GameAssets, given: &[PathBuf], is_quiet: bool) -> Result<()> {
    let (installed, problems) = Home::find()
        .map(|home| home.mods().list())
        .unwrap_or_default();
    assets
        .mods
        .extend(installed.into_iter().filter(|it| it.on).map(|it| it.files));
    for path in given {
        assets.add_mod(Mod::open(path)?);
    }
    if !is_quiet {
        problems.iter().for_each(warn);
        clashes(&assets.mods).iter().for_each(warn);
    }
    Ok(())
}

fn warn(problem: impl std::fmt::Display) {
    terminal::err(format!("warning: {problem}"));
}

impl ModCommand {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        match self {
            Self::New { folder } => new_mod::write_project(&folder, game)?,
            Self::Templates { folder } => {
                let count = new_mod::write_templates(&folder, game)?;
                terminal::out(format!("{}: {count} new templates", folder.display()))?;
            }
            Self::Pack { folder, output } => pack(&folder, &output, game)?,
            Self::Install { file } => {
                let installed =
                    Home::find()?
                        .mods()
                        .install(&file, &game.assets, &game.registry)?;
                terminal::out(format!(
                    "{} is installed and switched on.",
                    installed.manifest.name
                ))?;
                let mut assets = game.assets.clone();
                assets.add_mod(installed);
                clashes(&assets.mods).iter().for_each(warn);
            }
            Self::List => list(game)?,
            Self::On { name } => switch(&name, true)?,
            Self::Off { name } => switch(&name, false)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn pack(folder: &Path, output: &Path, game: &Ochre) -> Result<()> {
    let own = Mod::open(folder)?;
    let is_earlier = || {
        Mod::open(output)
            .is_ok_and(|it| it.folder().is_none() && it.manifest.id() == own.manifest.id())
    };
    ensure!(
        !output.exists() || is_earlier(),
        "{}: it exists and is not a zip of this mod, so it is left alone",
        output.display()
    );
    // Those who install it may have none of this machine's other mods.
    let mut assets = game.assets.shipped();
    ochre_mods::check(&own, &assets, &game.registry)
        .or_else(|alone| {
            let warnings = ochre_mods::check(&own, &game.assets, &game.registry)?;
            warn(format!("it needs another mod: {alone}"));
            assets = game.assets.clone();
            Ok::<_, ochre_files::LoadError>(warnings)
        })?
        .iter()
        .for_each(warn);
    assets.add_mod(own.clone());
    let mut unusable = std::collections::BTreeSet::new();
    for level in ochre_mods::levels(&own) {
        let level = inspect(&assets, &game.registry, &level)?.level;
        let errors = check_art(&level, &assets)
            .into_iter()
            .chain(check_sounds(&level.map, &assets));
        unusable.extend(errors.map(|error| error.to_string()));
    }
    unusable.iter().for_each(warn);
    let count = ochre_mods::pack(&own, output)?;
    Ok(terminal::out(format!(
        "{}: {count} files",
        output.display()
    ))?)
}

fn list(game: &Ochre) -> Result<()> {
    let installed = Home::find()?.mods();
    let (mods, problems) = installed.list();
    if mods.is_empty() {
        terminal::out(format!(
            "There are no mods in {}.",
            installed.folder().display()
        ))?;
    }
    for Installed { files, on } in mods {
        let version = files
            .manifest
            .version()
            .map_or(String::new(), |version| format!(" {version}"));
        let state = if on { "on " } else { "off" };
        terminal::out(format!(
            "{state}  {}{version}  {}",
            files.manifest.name,
            files.path().display()
        ))?;
    }
    for clash in clashes(&game.assets.mods) {
        terminal::out(format!(
            "clash: {} overrides {}: {}",
            clash.later,
            clash.earlier,
            clash.subjects.join(", ")
        ))?;
    }
    problems.iter().for_each(warn);
    Ok(())
}

fn switch(name: &str, on: bool) -> Result<()> {
    let installed = Home::find()?.mods();
    let mods = installed.list().0.into_iter().map(|it| it.files.manifest);
    let mut named =
        mods.filter(|it| it.id() == name.to_lowercase() || it.name.eq_ignore_ascii_case(name));
    let found = named
        .next()
        .ok_or_else(|| anyhow::anyhow!("{name}: no such mod is installed"))?;
    installed.switch(&found.id(), on)?;
    Ok(terminal::out(format!(
        "{} is {}.",
        found.name,
        if on { "on" } else { "off" }
    ))?)
}
