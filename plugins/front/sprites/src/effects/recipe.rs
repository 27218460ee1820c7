//! What each `sprites/effects*.ron` holds. `docs/art.md` explains each field.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use ochre_core::Name;
use ochre_files::LoadError;
use ochre_hot_reload::AssetFile;
use serde::Deserialize;

use crate::{art::Artwork, colour::Hex};

/// Every file of recipes. A later one's recipe replaces an earlier one's of the same name.
pub(crate) struct Recipes(pub Vec<Arc<RecipeFile>>);

impl Recipes {
    /// The recipe for this subject if it has its own, or else the general one.
    pub(super) fn find(&self, name: &str, subject: &str) -> Option<&Recipe> {
        let named = |name: &str| self.0.iter().rev().find_map(|file| file.0.get(name));
        named(&format!("{name}.{subject}")).or_else(|| named(name))
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct RecipeFile(BTreeMap<String, Recipe>);

impl Artwork for RecipeFile {
    type Key = String;

    fn path(path: &String) -> Option<String> {
        Some(path.clone())
    }

    fn decode(file: &mut AssetFile, _: &mut Assets<Image>) -> Result<Self, LoadError> {
        file.ron()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Recipe {
    pub shake: f32,
    pub bursts: Vec<Burst>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Burst {
    pub sheet: Name,
    pub count: Option<u8>,
    pub from: Start,
    pub scatter: u16,
    pub heading: Heading,
    pub turn: i16,
    pub spread: u16,
    pub speed: (u16, u16),
    pub drag: f32,
    pub gravity: i16,
    pub delay: f32,
    pub seconds: Option<f32>,
    pub size: Option<f32>,
    pub colour: Option<Hex>,
    pub turns: bool,
    pub fades: bool,
    pub flash: bool,
    pub bounces: bool,
    pub reversed: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(super) enum Start {
    #[default]
    Cue,
    Muzzle,
    Body,
    Along,
    End,
    Line,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) enum Heading {
    #[default]
    Cue,
    Up,
}
