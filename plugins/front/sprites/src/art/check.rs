//! Reads a level's art as drawing it would, to say what is wrong before anyone plays.

use std::collections::BTreeMap;

use bevy::prelude::*;
use ochre_files::{GameAssets, LoadError, suggestion};
use ochre_level::{Level, Look};

use super::{Artwork, Files, Folder, Sheet, decode};
use crate::{backdrop::Backdrop, effects::Recipes};

/// What would be drawn wrongly, or not at all, in a match on `level`.
pub fn check_art(level: &Level, assets: &GameAssets) -> Vec<LoadError> {
    let mut files = Files {
        assets,
        images: &mut default(),
        watch: default(),
    };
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
        Ok(name) => check::<Backdrop>(&name, Some(("backdrops", backdrop)), &mut files),
        Err(cause) => Some(LoadError::new(backdrop, cause)),
    });
    problems.extend(check::<Recipes>(&(), None, &mut files));
    for Look { name, required } in level.looks.iter().copied() {
        let required = required.then_some(("sprites", &*name));
        problems.extend(check::<Sheet>(&(Folder::Looks, name), required, &mut files));
        for folder in [Folder::Above, Folder::Held] {
            problems.extend(check::<Sheet>(&(folder, name), None, &mut files));
        }
    }
    problems
}

/// `required` is the folder and the name of artwork that may not be left out.
fn check<T: Artwork>(
    key: &T::Key,
    required: Option<(&str, &str)>,
    files: &mut Files,
) -> Option<LoadError> {
    if let Some(path) = T::path(key).filter(|path| files.read(path).is_ok()) {
        return T::load(&path, files).err();
    }
    let (folder, name) = required?;
    let known = files.assets.list(folder);
    let nearest = suggestion(
        name,
        known.iter().filter_map(|file| file.strip_suffix(".ron")),
    );
    Some(LoadError::new(
        format!("{folder}/{name}.ron"),
        format!("no such file{nearest}"),
    ))
}
