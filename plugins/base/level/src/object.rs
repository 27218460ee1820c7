//! An object of a level, of any class.

use std::{
    any::Any,
    hash::{Hash, Hasher},
    num::NonZeroU16,
    sync::Arc,
};

use ochre_core::{Aabb, Axis, DrawLayer, Name, ObjectId, Outline, Skill, px, stable_hash};
use ochre_tiled::Map;
use ochre_tuning::EnemyKind;
use strum::VariantArray;

use crate::{
    Class, Extent, ObjectReader, Severity, Traits,
    properties::{word, words},
};

/// Something that was placed in a level.
#[derive(Clone, Debug)]
pub struct Object {
    /// Its name in Tiled.
    pub name: String,
    /// The name of its class.
    pub class: Name,
    /// What its class says of it.
    pub traits: Traits,
    /// The room that it takes when the level begins.
    pub bounds: Aabb,
    /// The part of its bounds that it fills, if not all.
    pub outline: Option<Outline>,
    /// The skills at which it exists.
    pub skills: Vec<Skill>,
    /// Overrides its class's layer.
    pub layer: Option<DrawLayer>,
    /// Overrides whether its class blocks sight.
    pub blocks_sight: Option<bool>,
    /// Its sources: the objects that turn it on.
    pub switched_by: Vec<ObjectId>,
    /// How many of those must be on.
    pub needs: Needs,
    /// It is on while its sources would have it off, and the other way round.
    pub inverted: bool,
    /// The objects that it turns on.
    pub targets: Vec<ObjectId>,
    pub(crate) enemies: Vec<EnemyKind>,
    pub(crate) files: Vec<String>,
    settings: Arc<dyn Any + Send + Sync>,
    settings_hash: u64,
}

/// How many of an object's sources must be on for it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Needs {
    /// At least this many.
    Count(NonZeroU16),
    /// Every one.
    All,
}

impl Needs {
    /// One is enough.
    pub const ANY: Needs = Needs::Count(NonZeroU16::MIN);

    fn parse(text: &str) -> Result<Self, &'static str> {
        match text {
            "any" => Ok(Self::ANY),
            "all" => Ok(Self::All),
            number => (number.parse().map(Self::Count))
                .map_err(|_| "it must be any, all or a whole number from 1"),
        }
    }
}

impl Object {
    /// Its settings, if it is of that class.
    #[inline]
    pub fn get<C: Class>(&self) -> Option<&C> {
        self.settings.downcast_ref()
    }

    /// Whether it is of that class.
    #[inline]
    pub fn is<C: Class>(&self) -> bool {
        self.settings.is::<C>()
    }

    /// Whether it meets the inside of a box, where it is when the level begins.
    #[inline]
    pub fn overlaps(&self, bounds: Aabb) -> bool {
        self.bounds.overlaps(bounds)
            && self
                .outline
                .as_ref()
                .is_none_or(|outline| outline.overlaps(bounds))
    }

    /// An object for each tile of it.
    pub(crate) fn pieces(&self, map: &Map) -> impl Iterator<Item = Object> {
        let (tile, corner) = (map.terrain.tile_size(), self.bounds.min);
        let cells = self.bounds.shifted(-corner).cells(tile);
        let boxes = cells.map(move |cell| cell.bounds(tile).shifted(corner).clipped(self.bounds));
        boxes
            .filter(|bounds| {
                self.outline
                    .as_ref()
                    .is_none_or(|outline| outline.contains(bounds.centre()))
            })
            .map(|bounds| Object {
                bounds,
                outline: None,
                ..self.clone()
            })
    }

    pub(crate) fn read<C: Class>(object: &mut ObjectReader, map: &Map) -> Self {
        let settings = C::read(object);
        let bounds = object.traits.extent.bounds(object.raw);
        note_what_is_lost(object);
        let is_shaped = matches!(object.traits.extent, Extent::Shaped(_));
        let (needs, inverted) = match object.traits.switchable {
            true => (object.read("needs", Needs::parse), object.flag("inverted")),
            false => (None, None),
        };
        let skills = object.read("skills", |text| words(text).map(word).collect());
        Self {
            name: object.raw.name.clone(),
            class: object.class,
            traits: object.traits,
            bounds: within_reach(bounds.shifted(-map.origin), map),
            skills: skills.unwrap_or(Skill::VARIANTS.into()),
            layer: object.word("layer"),
            blocks_sight: object.flag("blocks_sight"),
            switched_by: Vec::new(),
            outline: (object.raw.outline.as_ref().filter(|_| is_shaped))
                .map(|outline| outline.shifted(-map.origin)),
            needs: needs.unwrap_or(Needs::ANY),
            inverted: inverted.unwrap_or(false),
            targets: std::mem::take(&mut object.targets),
            enemies: std::mem::take(&mut object.enemies),
            files: std::mem::take(&mut object.files),
            settings_hash: stable_hash(&settings),
            settings: Arc::new(settings),
        }
    }
}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // What is left out follows from the rest.
        let Self {
            name,
            class,
            traits: _,
            bounds,
            skills,
            layer,
            blocks_sight,
            switched_by,
            outline,
            needs,
            inverted,
            targets: _,
            enemies: _,
            files: _,
            settings: _,
            settings_hash,
        } = self;
        (
            name,
            class,
            bounds,
            outline,
            skills,
            layer,
            blocks_sight,
            switched_by,
            needs,
            inverted,
            settings_hash,
        )
            .hash(state);
    }
}

/// Warns of what Tiled shows of an object, and the game does not.
fn note_what_is_lost(object: &mut ObjectReader) {
    let (raw, is_drawn) = (object.raw, object.traits.look.is_some());
    let shape = match object.traits.extent {
        Extent::Drawn(_) if raw.outline.is_some() => {
            Some("it is an upright box, whatever shape is drawn for it")
        }
        Extent::Fixed(_) if raw.is_turned && is_drawn => {
            Some("it stands upright, however it is turned")
        }
        _ => None,
    };
    let style = "it is in the game as usual, though it or its layer is hidden, faded, tinted or has parallax";
    for note in shape
        .into_iter()
        .chain((raw.is_styled && is_drawn).then_some(style))
    {
        object.complain(Severity::Warning, note);
    }
}

/// Cuts down what is larger than the map. Nothing gets more than a body's length beyond its edge.
fn within_reach(bounds: Aabb, map: &Map) -> Aabb {
    let limits = map.terrain.bounds().grown(px(256));
    let is_oversized = Axis::BOTH
        .into_iter()
        .any(|axis| bounds.size()[axis] > limits.size()[axis]);
    if is_oversized {
        bounds.clipped(limits)
    } else {
        bounds
    }
}
