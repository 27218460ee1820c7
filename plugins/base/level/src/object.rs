//! An object of a level, of any class.

use std::{
    any::Any,
    hash::{Hash, Hasher},
};

use ochre_core::{Aabb, Axis, DrawLayer, Name, ObjectId, Skill, px, stable_hash};
use ochre_tiled::Map;
use strum::VariantArray;

use crate::{
    Class, ObjectReader, Traits,
    properties::{word, words},
};

/// Something that was placed in a level.
#[derive(Debug)]
pub struct Object {
    /// Its name in Tiled.
    pub name: String,
    /// The name of its class.
    pub class: Name,
    /// What its class says of it.
    pub traits: Traits,
    /// The room that it takes when the level begins.
    pub bounds: Aabb,
    /// The skills at which it exists.
    pub skills: Vec<Skill>,
    /// Overrides its class's layer.
    pub layer: Option<DrawLayer>,
    /// Overrides whether its class blocks sight.
    pub blocks_sight: Option<bool>,
    /// The switches and triggers that turn it on.
    pub switched_by: Vec<ObjectId>,
    settings: Box<dyn Any + Send + Sync>,
    settings_hash: u64,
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

    pub(crate) fn read<C: Class>(object: &mut ObjectReader, map: &Map) -> Self {
        let settings = C::read(object);
        let bounds = object.traits.extent.bounds(object.raw.bounds);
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
            settings_hash: stable_hash(&settings),
            settings: Box::new(settings),
        }
    }
}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Its traits follow from the rest, but for its target, which that object's switches give.
        let Self {
            name,
            class,
            traits: _,
            bounds,
            skills,
            layer,
            blocks_sight,
            switched_by,
            settings: _,
            settings_hash,
        } = self;
        (
            name,
            class,
            bounds,
            skills,
            layer,
            blocks_sight,
            switched_by,
            settings_hash,
        )
            .hash(state);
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
