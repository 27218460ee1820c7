//! A class of object, as the plugin that owns it describes it.

use std::{
    any::Any,
    hash::Hash,
    ops::{Deref, DerefMut},
};

use ochre_core::{Aabb, Facing, LevelId, Name, ObjectId, V2};
use ochre_tiled::RawObject;
use ochre_tuning::{EnemyKind, Tuning, WeaponKind};

use crate::{Properties, Severity, Wave};

/// The properties by which an object names those that it turns on.
const TARGETS: [&str; 8] = [
    "target", "target2", "target3", "target4", "target5", "target6", "target7", "target8",
];

/// The settings of an object in a level. They never change, so they are in no snapshot.
///
/// ```
/// use ochre_core::V2;
/// use ochre_level::{Class, Extent, ObjectReader};
///
/// /// Its plugin registers it with `app.add_class::<Fan>()`.
/// #[derive(Hash)]
/// struct Fan {
///     strength: u16,
/// }
///
/// impl Class for Fan {
///     const NAMES: &'static [&'static str] = &["fan"];
///
///     fn read(object: &mut ObjectReader) -> Self {
///         object.traits.extent = Extent::Drawn(V2::px(32, 64));
///         let strength = object.count("strength", 1..=100).unwrap_or(20);
///         Self { strength }
///     }
/// }
/// ```
pub trait Class: Any + Hash + Send + Sync + Sized {
    /// What it is called in Tiled, in lower case.
    const NAMES: &'static [&'static str];

    /// Whether it gives its names up to enemies that someone's tuning calls the same.
    const YIELDS: bool = false;

    /// More names, which the tuning gives. They displace only those of a class that yields.
    fn tuned_names(_: &Tuning) -> Vec<Name> {
        Vec::new()
    }

    /// Reads its properties, and sets any of its [`Traits`] that differ from the usual.
    fn read(object: &mut ObjectReader) -> Self;
}

/// What the loader, `ochre check` and other plugins know of an object, whatever its class.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    /// The room that it takes.
    pub extent: Extent,
    /// The sprite sheet that draws it, which is usually named after its class.
    pub look: Option<Name>,
    /// How it shows on the plan that `ochre check --map` draws, if it does.
    pub symbol: Option<MapSymbol>,
    /// It is indexed again on every tick, so its area has a lower limit.
    pub solid: bool,
    /// It is a mistake for it to be in a wall.
    pub needs_room: bool,
    /// Players can begin here.
    pub start: bool,
    /// It leads to another level, which makes its own an overworld.
    pub gate: bool,
    /// It can be another object's target.
    pub switchable: bool,
    /// Each tile of it is an object of its own.
    pub in_pieces: bool,
    /// The colour of the key that it is.
    pub gives_key: Option<Name>,
    /// The colour of the key that opens it.
    pub needs_key: Option<Name>,
    /// An enemy that it brings into the level.
    pub enemy: Option<EnemyKind>,
    /// A weapon that it brings into the level.
    pub weapon: Option<WeaponKind>,
}

/// How an object's bounds follow from the shape that was drawn for it.
#[derive(Clone, Copy, Debug)]
pub enum Extent {
    /// It has this size, and stands on the shape's bottom centre.
    Fixed(V2),
    /// It fills the shape, and has this size if the shape has no area.
    Drawn(V2),
    /// As `Drawn`, and it may be a polygon, an ellipse or turned by any angle.
    Shaped(V2),
    /// It is here, in Tiled's coordinates.
    Exact(Aabb),
}

impl Extent {
    /// The size of an object whose class gives none.
    pub const USUAL: V2 = V2::px(16, 16);

    pub(crate) fn bounds(self, raw: &RawObject) -> Aabb {
        let drawn = raw.bounds;
        match self {
            Extent::Shaped(_) if let Some(outline) = &raw.outline => outline.hull(),
            Extent::Drawn(_) | Extent::Shaped(_) if drawn.size().x > 0 && drawn.size().y > 0 => {
                drawn
            }
            Extent::Fixed(size) | Extent::Drawn(size) | Extent::Shaped(size) => {
                Aabb::standing(drawn.foot(), size)
            }
            Extent::Exact(bounds) => bounds,
        }
    }
}

impl Default for Extent {
    fn default() -> Self {
        Extent::Fixed(Self::USUAL)
    }
}

/// Looks up a level by the name that another gives it.
pub(crate) type FindLevel<'a> = dyn FnMut(&str) -> Result<LevelId, String> + 'a;

/// One object of a Tiled file, while its [`Class`] reads it. It derefs to its [`Properties`].
pub struct ObjectReader<'a> {
    /// The name of its class.
    pub class: Name,
    /// For the class to fill in.
    pub traits: Traits,
    /// The object as it was drawn.
    pub raw: &'a RawObject,
    /// The match's tuning.
    pub tuning: &'a Tuning,
    /// False in a top-down level.
    pub gravity: bool,
    pub(crate) properties: Properties,
    pub(crate) targets: Vec<ObjectId>,
    pub(crate) enemies: Vec<EnemyKind>,
    pub(crate) files: Vec<String>,
    /// Every object of the file, in the order of their Tiled ids.
    pub(crate) others: &'a [RawObject],
    pub(crate) find_level: &'a mut FindLevel<'a>,
}

impl<'a> ObjectReader<'a> {
    /// Its own `facing` property, or else left if its picture is flipped, or else its template's.
    pub fn facing(&mut self) -> Facing {
        let written = self.word("facing").unwrap_or_default();
        if self.raw.faces_left {
            Facing::Left
        } else {
            written
        }
    }

    /// Reads `target` and `target2` to `target8`, the objects that it turns on. Says whether it has any.
    pub fn read_targets(&mut self) -> bool {
        let targets = TARGETS.map(|name| self.reference(name));
        self.targets = targets.into_iter().flatten().map(|(id, _)| id).collect();
        self.targets.sort();
        self.targets.dedup();
        !self.targets.is_empty()
    }

    /// The waves that a property lists, whose enemies then become part of the level.
    pub fn waves(&mut self, name: &'static str) -> Option<Vec<Wave>> {
        let tuning = self.tuning;
        let waves = self.read(name, |text| Wave::parse_all(text, tuning))?;
        self.enemies
            .extend(waves.iter().flat_map(|wave| &wave.0).map(|(kind, _)| *kind));
        Some(waves)
    }

    /// Notes a picture of the assets that it shows, for guests and replays to be given.
    pub fn shows(&mut self, path: String) {
        self.files.push(path);
    }

    /// The object that a property refers to.
    pub fn reference(&mut self, name: &'static str) -> Option<(ObjectId, &'a RawObject)> {
        let id = self.read(name, |id| {
            id.parse::<u32>()
                .map_err(|_| "it must be an object reference")
        });
        // Tiled writes an unset reference as 0.
        let id = id.filter(|id| *id != 0)?;
        let Ok(index) = self.others.binary_search_by_key(&id, |object| object.id) else {
            self.complain(
                Severity::Warning,
                format!("its `{name}` is object {id}, which does not exist"),
            );
            return None;
        };
        Some((ObjectId(index as u32), &self.others[index]))
    }

    /// The level that a property names, which then becomes part of the match.
    pub fn level(&mut self, name: &'static str) -> Option<LevelId> {
        self.properties.level(name, self.find_level)
    }

    /// Warns that a property which it needs is missing, and gives none.
    pub fn lacks<T>(&mut self, name: &str) -> Option<T> {
        self.complain(Severity::Warning, format!("it has no {name}"));
        None
    }
}

impl Deref for ObjectReader<'_> {
    type Target = Properties;

    fn deref(&self) -> &Properties {
        &self.properties
    }
}

impl DerefMut for ObjectReader<'_> {
    fn deref_mut(&mut self) -> &mut Properties {
        &mut self.properties
    }
}

/// The groups of object that the plan of a level tells apart, by colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapSymbol {
    /// Where players appear.
    Start,
    /// What they are after.
    Goal,
    /// A door, or what opens one.
    Lock,
    /// An enemy, or where enemies come from.
    Enemy,
    /// Anything else that hurts.
    Danger,
    /// Something to pick up.
    Pickup,
    /// What carries or blocks.
    Machine,
}
