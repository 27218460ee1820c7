//! Reads a level's art as drawing it would, to say what is wrong before anyone plays.

use std::collections::BTreeMap;

use bevy::prelude::*;
use ochre_files::{GameAssets, LoadError, suggestion};
use ochre_hot_reload::AssetFile;
use ochre_level::{Level, Look, effect_files};

use super::{Artwork, Folder, Sheet, decode};
use crate::{backdrop::Backdrop, effects::RecipeFile};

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
        problems.extend(check::<Sheet>(&(Folder::Looks, name), required, assets));
        for folder in [Folder::Above, Folder::Held] {
            problems.extend(check::<Sheet>(&(folder, name), None, assets));
        }
    }
    problems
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
