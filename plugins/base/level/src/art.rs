//! Which files of art a match draws with.

use std::collections::{BTreeMap, BTreeSet};

use ochre_core::Name;
use ochre_files::{GameAssets, parse_ron};
use serde::Deserialize;

use crate::Level;

const MAIN_EFFECTS: &str = "sprites/effects.ron";

/// The parts of a backdrop's or a recipe's description that name other files.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Uses {
    layers: Vec<Uses>,
    bursts: Vec<Uses>,
    image: Option<String>,
    sheet: Option<Name>,
}

/// The files of effect recipes: `sprites/effects.ron`, then every other `sprites/effects*.ron` by
/// name. A later one's recipe replaces an earlier one's.
pub fn effect_files(assets: &GameAssets) -> Vec<String> {
    let others = (assets.list("sprites").into_iter())
        .filter(|name| name.starts_with("effects") && name.ends_with(".ron"))
        .map(|name| format!("sprites/{name}"))
        .filter(|path| path != MAIN_EFFECTS);
    std::iter::once(MAIN_EFFECTS.into()).chain(others).collect()
}

/// The paths within the assets that drawing these levels may read. Not all need exist.
pub fn art_files<'a>(
    levels: impl IntoIterator<Item = &'a Level>,
    assets: &GameAssets,
) -> BTreeSet<String> {
    let mut backdrops = BTreeSet::new();
    let mut files = BTreeSet::from_iter(effect_files(assets));
    let mut sheets = BTreeSet::new();
    for level in levels {
        backdrops.insert(&level.map.backdrop);
        let looks = level.looks.iter().map(|look| &*look.name);
        files.extend(looks.clone().map(|look| format!("ui/icons/{look}.png")));
        files.extend(level.objects().flat_map(|(_, object)| object.files.clone()));

        sheets.extend(
            looks.flat_map(|look| ["", "above/", "held/"].map(|folder| format!("{folder}{look}"))),
        );
    }

    let bursts = effect_files(assets)
        .into_iter()
        .filter_map(|path| parse_ron::<BTreeMap<String, Uses>>(&assets.read(&path).ok()?).ok())
        .flat_map(BTreeMap::into_values)
        .flat_map(|recipe| recipe.bursts);
    sheets.extend(bursts.filter_map(|burst| Some(format!("effects/{}", burst.sheet?))));
    let shipped = assets.shipped().list("sprites/effects");
    sheets.extend(
        shipped
            .iter()
            .filter_map(|file| Some(format!("effects/{}", file.strip_suffix(".ron")?))),
    );
    files.extend(
        sheets
            .iter()
            .flat_map(|sheet| ["ron", "json", "png"].map(|end| format!("sprites/{sheet}.{end}"))),
    );

    for backdrop in backdrops {
        let path = format!("backdrops/{backdrop}.ron");
        let uses = assets
            .read(&path)
            .ok()
            .and_then(|bytes| parse_ron::<Uses>(&bytes).ok());
        let images = uses
            .unwrap_or_default()
            .layers
            .into_iter()
            .filter_map(|layer| layer.image);
        files.extend(
            images
                .map(|image| format!("backdrops/{image}"))
                .chain([path]),
        );
    }
    // Names come from levels, and so from other machines.
    files.retain(|path| !path.contains("..") && !path.contains('\\'));
    files
}
