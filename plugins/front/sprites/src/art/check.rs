//! Reads a level's art as drawing it would, to say what is wrong before anyone plays.

use std::collections::BTreeMap;

use bevy::prelude::*;
use image::{RgbaImage, imageops};
use ochre_core::Name;
use ochre_files::{GameAssets, LoadError, suggestion};
use ochre_hot_reload::AssetFile;
use ochre_level::{Level, Look, effect_files};
use ochre_scene::Pose;

use super::{Artwork, Folder, Format, MAX_TEXTURE, Sheet, decode};
use crate::{backdrop::Backdrop, effects::RecipeFile, painter::Cutout};

/// What would be drawn wrongly, or not at all, in a match on `level`.
pub fn check_art(level: &Level, assets: &GameAssets) -> Vec<LoadError> {
    let tiles = level
        .map
        .scenery
        .art
        .iter()
        .map(|art| (&art.picture.path, &art.picture.bytes));
    let tiles: BTreeMap<_, _> = tiles.collect();
    let mut problems: Vec<_> = tiles
        .into_iter()
        .filter_map(|(path, bytes)| {
            let cause = decode(path.as_str(), bytes).err()?.cause;
            Some(LoadError::new(
                path.file_name(),
                format!("the image is damaged or cut short: {cause}"),
            ))
        })
        .collect();

    let backdrop = &level.map.backdrop;
    problems.extend(match backdrop.parse() {
        Ok(name) => check::<Backdrop>(&name, Some(("backdrops", backdrop)), assets),
        Err(cause) => Some(LoadError::new(backdrop, cause)),
    });
    for path in effect_files(assets) {
        problems.extend(check::<RecipeFile>(&path, None, assets));
    }
    for Look { name, required } in level.looks.iter().copied() {
        let required = required.then_some(("sprites", &*name));
        for folder in [Folder::Looks, Folder::Above, Folder::Held] {
            let required = required.filter(|_| folder == Folder::Looks);
            problems.extend(check::<Sheet>(
                &sheet_key(folder, name, assets),
                required,
                assets,
            ));
        }
    }
    problems
}

fn sheet_key(folder: Folder, name: Name, assets: &GameAssets) -> <Sheet as Artwork>::Key {
    let exists = |key: &_| Sheet::path(key).is_some_and(|path| assets.read(&path).is_ok());
    let mut keys = Format::ALL.into_iter().map(|format| (folder, name, format));
    keys.find(exists).unwrap_or((folder, name, Format::Ron))
}

/// A look's first frame, down to its feet and as wide to each side of them, for an icon in Tiled.
pub fn icon_of(look: Name, assets: &GameAssets) -> Result<RgbaImage, LoadError> {
    let path = Sheet::path(&sheet_key(Folder::Looks, look, assets));
    let path = path.ok_or_else(|| LoadError::new(look, "no sheet can have that name"))?;
    let sheet = Sheet::decode(&mut AssetFile::open(assets, &path)?, &mut default())?;
    let path = format!("sprites/{look}.png");
    let picture = decode(&path, &assets.read(&path)?)?;
    let reach = sheet
        .origin()
        .x
        .max(sheet.cell().x - sheet.origin().x)
        .min(MAX_TEXTURE as f32);
    let foot = Vec2::new(
        reach,
        if sheet.centred {
            sheet.cell().y
        } else {
            sheet.origin().y
        }
        .clamp(1.0, MAX_TEXTURE as f32),
    );
    let mut icon = RgbaImage::new(2 * foot.x as u32, foot.y as u32);
    for part in 0..sheet.parts.len() {
        let Cutout { source, origin, .. } = sheet.cutout(sheet.pose(Pose::Idle), part, 0);
        let (area, at) = (
            source.as_urect(),
            (sheet.origin().with_x(reach) - origin).as_i64vec2(),
        );
        let frame = imageops::crop_imm(
            &picture,
            area.min.x,
            area.min.y,
            area.width(),
            area.height(),
        );
        imageops::overlay(&mut icon, &*frame, at.x, at.y);
    }
    Ok(icon)
}

/// `required` is the folder and the name of artwork that may not be left out.
fn check<T: Artwork>(
    key: &T::Key,
    required: Option<(&str, &str)>,
    assets: &GameAssets,
) -> Option<LoadError> {
    if let Some(path) = T::path(key)
        && let Ok(mut file) = AssetFile::open(assets, &path)
    {
        return T::decode(&mut file, &mut default()).err();
    }
    let (folder, name) = required?;
    let known = assets.list(folder);
    let nearest = suggestion(
        name,
        known.iter().filter_map(|file| file.strip_suffix(".ron")),
    );
    Some(LoadError::new(
        format!("{folder}/{name}.ron"),
        format!("no such file{nearest}"),
    ))
}
