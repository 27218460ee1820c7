//! Packs the game, an editable copy of its assets, the manual and the licences into one zip.

use std::{
    collections::{BTreeMap, BTreeSet},
    env::consts::{ARCH, EXE_SUFFIX, OS},
    fmt::Write as _,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde_json::Value;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{cargo, root};

const CONTENTS: [&str; 8] = [
    "assets",
    "docs",
    "mods",
    "README.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "LICENSE-MIT",
    "LICENSE-APACHE",
];

pub fn pack() -> Result<()> {
    cargo::run(&["build", "--locked"], &[])?;
    let metadata = cargo::output(&[
        "metadata",
        "--locked",
        "--format-version=1",
        "--filter-platform=host-tuple",
    ])?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let packages = metadata["packages"]
        .as_array()
        .context("cargo listed no packages")?;
    let game = packages
        .iter()
        .find(|package| package["name"] == "ochre")
        .context("cargo did not list the game")?;
    let target = PathBuf::from(text(&metadata["target_directory"]));
    let name = format!("ochre-{}-{OS}-{ARCH}", text(&game["version"]));
    let (program, archive) = (
        format!("ochre{EXE_SUFFIX}"),
        target.join(format!("{name}.zip")),
    );

    // Modes are given, not read from the disk, so the zip is the same whichever system makes it.
    let mode = |mode| SimpleFileOptions::default().unix_permissions(mode);
    let mut zip = ZipWriter::new(File::create(&archive)?);
    zip.start_file(format!("{name}/{program}"), mode(0o755))?;
    io::copy(
        &mut File::open(target.join("debug").join(program))?,
        &mut zip,
    )?;
    for file in CONTENTS
        .iter()
        .flat_map(|entry| walkdir::WalkDir::new(root().join(entry)).sort_by_file_name())
    {
        let file = file?;
        if file.file_type().is_file() {
            zip.start_file_from_path(
                Path::new(&name).join(file.path().strip_prefix(root())?),
                mode(0o644),
            )?;
            io::copy(&mut File::open(file.path())?, &mut zip)?;
        }
    }
    zip.start_file(format!("{name}/THIRD-PARTY-LICENCES.txt"), mode(0o644))?;
    zip.write_all(licences(packages)?.as_bytes())?;
    zip.finish()?;
    println!("{}", archive.display());
    Ok(())
}

/// Each dependency with its licence's name, and then each distinct text with those that use it.
fn licences(packages: &[Value]) -> Result<String> {
    let in_game = cargo::output(&[
        "tree",
        "--locked",
        "--edges=normal",
        "--prefix=none",
        "--format={p}",
    ])?;
    let in_game: BTreeSet<_> = in_game
        .lines()
        .map(|line| line.split(" (").next().unwrap_or(line))
        .collect();
    let mut notice = String::from("Ochre is built with these libraries.\n\n");
    let mut texts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in packages
        .iter()
        .filter(|package| !package["source"].is_null())
    {
        let name = format!("{} v{}", text(&package["name"]), text(&package["version"]));
        if !in_game.contains(&*name) {
            continue;
        }
        writeln!(
            notice,
            "{name}: {} {}",
            text(&package["license"]),
            text(&package["repository"])
        )?;
        let folder = Path::new(text(&package["manifest_path"])).with_file_name("");
        for file in fs::read_dir(folder)? {
            let file = file?;
            let title = file.file_name().to_string_lossy().to_uppercase();
            if ["LICEN", "COPYING", "NOTICE"]
                .iter()
                .any(|start| title.starts_with(start))
                && file.path().is_file()
            {
                texts
                    .entry(String::from_utf8_lossy(&fs::read(file.path())?).into())
                    .or_default()
                    .push(name.clone());
            }
        }
    }
    for (text, users) in texts {
        write!(
            notice,
            "\n{}\n{}\n\n{text}",
            "=".repeat(80),
            users.join(", ")
        )?;
    }
    Ok(notice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
