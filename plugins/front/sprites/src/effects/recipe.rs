//! What `assets/sprites/effects.ron` holds. `docs/art.md` explains each field.

use std::collections::BTreeMap;

use ochre_core::Name;
use ochre_files::LoadError;
use serde::Deserialize;

use crate::{
    art::{Artwork, Files},
    colour::Hex,
};

#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Recipes(BTreeMap<String, Recipe>);

impl Recipes {
    /// The recipe for this subject if it has its own, or else the general one.
    pub(super) fn find(&self, name: &str, subject: &str) -> Option<&Recipe> {
        self.0
            .get(&format!("{name}.{subject}"))
            .or_else(|| self.0.get(name))
    }
}

impl Artwork for Recipes {
    type Key = ();

    fn path((): &()) -> Option<String> {
        Some("sprites/effects.ron".into())
    }

    fn load(path: &str, files: &mut Files) -> Result<Self, LoadError> {
        files.ron(path)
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
