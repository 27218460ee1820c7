//! `ochre mod new` and `ochre mod templates`.

use std::{io::Cursor, path::Path};

use anyhow::{Context, Result};
use ochre_files::{AssetPath, Entries, Mod, ModManifest, parse_ron};
use ochre_sprites::icon_of;
use serde::de::IgnoredAny;

use crate::{
    Ochre,
    project::{self, MAP, ProjectFiles, SESSION, starter},
    terminal,
};

const PROJECT: &str = "mod.tiled-project";
/// The enemy that a new mod begins with, and the shipped one whose sheet it is given a copy of.
const ENEMY: (&str, &str) = ("raider", "blue_soldier");
const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

pub fn write_project(folder: &Path, game: &Ochre) -> Result<()> {
    let assets = &game.assets.shipped();
    let whole = std::path::absolute(folder)?;
    let name = whole
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(['-', '_'], " ");
    let manifest = starter(
        assets,
        ModManifest::FILE,
        &[("\"My mod\"", &serde_json::to_string(&name)?)],
    )?;
    let id = ModManifest::parse(&manifest).map_err(anyhow::Error::msg);
    let id = id
        .with_context(|| format!("{}: a mod is named after its folder", folder.display()))?
        .id();
    let map = format!("levels/{id}.tmx");
    let [tilesets, templates] = ["tilesets", "templates"].map(|kind| format!("{kind}/{id}/"));
    let places = [
        ("tilesets/", &*tilesets),
        ("templates/", &templates),
        ("green_soldier", ENEMY.0),
    ];
    let mut files = vec![
        (ModManifest::FILE.into(), manifest),
        (map.clone(), starter(assets, MAP, &places)?),
        (PROJECT.into(), project::project_file(assets, " --mod ..")?),
        (
            "mod.tiled-session".into(),
            starter(
                assets,
                SESSION,
                &[
                    (MAP, &map),
                    (project::PROJECT, PROJECT),
                    (
                        "\"templates\"",
                        &format!("\"templates\", \"templates/{id}\""),
                    ),
                ],
            )?,
        ),
        (
            "tuning/enemies.ron".into(),
            starter(assets, "enemies.ron", &[])?,
        ),
    ];
    for end in ["png", "ron"] {
        let sheet = assets.read(&format!("sprites/{}.{end}", ENEMY.1))?;
        files.push((format!("sprites/{}.{end}", ENEMY.0), sheet.to_vec()));
    }
    project::write_new(folder, &files)?;
    write_templates(folder, game)?;
    let project = folder.join(PROJECT);
    Ok(terminal::out(format!(
        "Open {} in Tiled, and press F5 to play {map}.",
        project.display()
    ))?)
}

/// Writes the tilesets and templates that the mod lacks, and says how many templates that was.
///
/// They go in folders named after the mod, so that they replace neither the game's nor another mod's.
pub fn write_templates(folder: &Path, game: &Ochre) -> Result<usize> {
    let own = Mod::open(folder)?;
    let id = own.manifest.id();
    let mut assets = game.assets.clone();
    assets.add_mod(own.clone());
    game.registry.check_tuning(&assets)?;
    let mut files = project::kit(&assets.shipped())?;
    let tuning = own.read("tuning/enemies.ron").transpose()?;
    let enemies = tuning
        .map(|bytes| parse_ron::<Entries<IgnoredAny>>(&bytes))
        .transpose();
    for (name, _) in enemies
        .map_err(anyhow::Error::msg)?
        .into_iter()
        .flat_map(|enemies| enemies.0)
    {
        let name: ochre_core::Name = name.parse().map_err(anyhow::Error::msg)?;
        if files
            .iter()
            .all(|(path, _)| AssetPath::Game(path.clone()).file_name() != format!("{name}.tx"))
        {
            files.extend(enemy_template(&name, icon_of(name, &assets)?)?);
        }
    }
    for (path, _) in &mut files {
        *path = path.replacen('/', &format!("/{id}/"), 1);
    }
    files.retain(|(path, _)| !folder.join(path).exists());
    project::write_new(folder, &files)?;
    Ok(files
        .iter()
        .filter(|(path, _)| path.ends_with(".tx"))
        .count())
}

/// `name` is that of a sheet, so it needs no escaping.
fn enemy_template(name: &str, icon: image::RgbaImage) -> Result<ProjectFiles> {
    let mut png = Cursor::new(Vec::new());
    icon.write_to(&mut png, image::ImageFormat::Png)?;
    let (width, height) = icon.dimensions();
    let size = format!(r#"width="{width}" height="{height}""#);
    let tileset = format!(
        r#"{XML}
<tileset version="1.8" name="{name}" tilewidth="{width}" tileheight="{height}" tilecount="1" columns="0" objectalignment="bottom">
 <tile id="0"><image {size} source="{name}.png"/></tile>
</tileset>
"#
    );
    // The icon is flipped, so the enemy faces left until it is flipped back.
    let flipped = 1_u32 << 31 | 1;
    let template = format!(
        r#"{XML}
<template>
 <tileset firstgid="1" source="icons/{name}.tsx"/>
 <object type="{name}" gid="{flipped}" {size}>
  <properties>
   <property name="skills" type="string" value="easy normal hard"/>
   <property name="target" type="object" value="0"/>
  </properties>
 </object>
</template>
"#
    );
    Ok(vec![
        (format!("templates/icons/{name}.png"), png.into_inner()),
        (format!("templates/icons/{name}.tsx"), tileset.into_bytes()),
        (format!("templates/{name}.tx"), template.into_bytes()),
    ])
}
