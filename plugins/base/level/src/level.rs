//! A level as the rules see it: a map, its objects and its settings.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    sync::Arc,
};

use ochre_core::{Aabb, Axis, DrawLayer, LevelId, Name, ObjectId, Skill, Ticks, px, stable_hash};
use ochre_files::{AssetPath, LoadError};
use ochre_tiled::{Document, MAP_PROPERTIES, Map, RawObject};
use ochre_tuning::{EnemyKind, Tuning, WeaponKind};
use strum::VariantArray;

use crate::{
    Class, Item, Problem, Severity, check,
    class::{Context, link},
    properties::{Properties, word, words},
};

/// The most enemies in one wave.
const MAX_WAVE: u32 = 20_000;

#[derive(Debug)]
pub struct Level {
    pub map: Arc<Map>,
    pub area: String,
    pub next: Option<LevelId>,
    pub par: Option<Ticks>,
    pub loadout: Loadout,
    /// Never empty.
    pub waves: Vec<Wave>,
    pub wave_break: Ticks,
    /// One for each object of the file; none for those that the rules have no use for.
    objects: Vec<Option<Object>>,
    /// Everything that can appear in it.
    pub looks: Vec<Look>,
    /// Equal for two levels that play alike under like tuning, wherever they lead.
    pub fingerprint: u64,
    pub problems: Vec<Problem>,
}

/// The name of a sprite sheet, and whether the game is wrong without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub name: Name,
    pub required: bool,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Loadout {
    /// Besides the rifle.
    pub weapons: Vec<WeaponKind>,
    pub jetpack: bool,
}

/// How many of each kind come.
#[derive(Clone, Debug, Hash)]
pub struct Wave(pub Vec<(EnemyKind, u32)>);

#[derive(Clone, Debug, Hash)]
pub struct Object {
    pub name: String,
    pub class: Class,
    /// The room that it takes when the level begins.
    pub bounds: Aabb,
    pub skills: Vec<Skill>,
    pub layer: Option<DrawLayer>,
    pub blocks_sight: Option<bool>,
    /// The switches and triggers that turn it on.
    pub switched_by: Vec<ObjectId>,
}

impl Level {
    #[inline]
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(id.0 as usize)?.as_ref()
    }

    /// The objects of every skill.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> + Clone {
        (0..)
            .zip(&self.objects)
            .filter_map(|(id, object)| Some((ObjectId(id), object.as_ref()?)))
    }

    /// Whether it is an overworld.
    pub fn has_gates(&self) -> bool {
        self.objects()
            .any(|(_, object)| matches!(object.class, Class::Gate { .. }))
    }

    /// `file` names the level in problems, and `find_level` resolves its links to others.
    pub(crate) fn read(
        document: Document,
        file: &str,
        tuning: &Tuning,
        find_level: &mut dyn FnMut(&str) -> Result<LevelId, String>,
    ) -> Self {
        let Document {
            map,
            properties,
            objects: raw,
            warnings,
        } = document;
        let mut context = Reader {
            raw: &raw,
            tuning,
            find_level,
        };
        let mut problems = Vec::new();
        let mut note = |object: Option<&RawObject>, (severity, message): (Severity, String)| {
            let cause = object.map_or(message.clone(), |object| {
                format!("{}: {message}", describe(object))
            });
            let at = object.map(|object| object.bounds.foot() - map.origin);
            problems.push(Problem {
                severity,
                error: LoadError::new(file, cause),
                at,
            });
        };

        let mut objects = Vec::new();
        for raw in &raw {
            let mut own = Properties::new(raw.properties.clone(), &[]);
            let object = Object::read(raw, &mut own, &map, &mut context);
            match (&object, &raw.class) {
                (Some(_), _) => own
                    .finish()
                    .into_iter()
                    .for_each(|complaint| note(Some(raw), complaint)),
                (None, Some(class)) => note(
                    Some(raw),
                    (Severity::Warning, Class::unknown(class, tuning)),
                ),
                (None, None) => {}
            }
            objects.push(object);
        }
        for id in 0..objects.len() {
            let target = objects[id]
                .as_ref()
                .and_then(|object| object.class.target());
            if let Some(target) = target.and_then(|target| objects[target.0 as usize].as_mut()) {
                target.switched_by.push(ObjectId(id as u32));
            }
        }
        for (id, complaint) in check::objects(&map, &objects) {
            note(id.map(|id| &raw[id]), complaint);
        }

        let mut own = Properties::new(properties, &MAP_PROPERTIES);
        let area = own
            .text("area")
            .map_or(map.backdrop.clone(), |area| area.to_lowercase());
        // Someone's own levels never count towards the shipped areas.
        let area = if matches!(map.path, AssetPath::Game(_)) {
            area
        } else {
            format!("custom {area}")
        };
        let next = link(&mut own, "next", &mut context);
        let par = own.seconds("par_seconds").filter(|par| !par.is_zero());
        let loadout = own
            .read("loadout", |text| Loadout::parse(text, tuning))
            .unwrap_or_default();
        let waves = own.read("waves", |text| Wave::parse_all(text, tuning));
        let waves = waves.unwrap_or_else(|| {
            vec![Wave(vec![(
                tuning.enemies.get("zombie").unwrap_or_default(),
                20,
            )])]
        });
        let wave_break = own.seconds("break_seconds").unwrap_or(Ticks::seconds(15));
        warnings
            .into_iter()
            .for_each(|warning| own.complain(Severity::Warning, warning));
        own.finish()
            .into_iter()
            .for_each(|complaint| note(None, complaint));
        let rules = (
            map.gravity,
            &map.terrain,
            par,
            &loadout,
            &waves,
            wave_break,
            &objects,
        );
        Self {
            fingerprint: stable_hash(&(tuning, rules)),
            looks: looks(objects.iter().flatten(), &loadout, &waves, tuning),
            map: Arc::new(map),
            area,
            next,
            par,
            loadout,
            waves,
            wave_break,
            objects,
            problems,
        }
    }
}

fn looks<'a>(
    objects: impl Iterator<Item = &'a Object>,
    loadout: &Loadout,
    waves: &[Wave],
    tuning: &Tuning,
) -> Vec<Look> {
    let mut names = BTreeSet::from(["player", "crest", "worn_jetpack"].map(Name::known));
    let mut enemies: BTreeSet<_> = waves
        .iter()
        .flat_map(|wave| &wave.0)
        .map(|(kind, _)| *kind)
        .collect();
    let mut weapons: BTreeSet<_> = loadout
        .weapons
        .iter()
        .copied()
        .chain([tuning.rifle])
        .collect();
    for object in objects {
        names.extend(object.class.look());
        match object.class {
            Class::Enemy { kind, .. } => _ = enemies.insert(kind),
            Class::Pickup(Item::Weapon(kind)) => _ = weapons.insert(kind),
            Class::Lander => _ = weapons.insert(tuning.lander_gun),
            _ => {}
        }
    }
    for kind in enemies {
        names.insert(tuning.enemies.name(kind));
        let attacks = tuning.enemies[kind]
            .phases
            .iter()
            .flat_map(|phase| &phase.attacks);
        weapons.extend(attacks.map(|attack| attack.weapon));
    }
    // A shot that covers its range at once is never seen in flight.
    let shots = weapons.into_iter().map(|kind| Look {
        name: tuning.weapons.name(kind),
        required: tuning.weapons[kind].speed.is_some(),
    });
    names
        .into_iter()
        .map(|name| Look {
            name,
            required: true,
        })
        .chain(shots)
        .collect()
}

/// Covers all that the rules read, and nothing that is only for show.
impl Hash for Level {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self {
            map,
            area,
            next,
            par,
            loadout,
            waves,
            wave_break,
            objects,
            looks: _,
            fingerprint: _,
            problems: _,
        } = self;
        (
            map.gravity,
            &map.terrain,
            area,
            next,
            par,
            loadout,
            waves,
            wave_break,
            objects,
        )
            .hash(state);
    }
}

/// Names an object as Tiled shows it.
fn describe(object: &RawObject) -> String {
    let name = if object.name.is_empty() {
        String::new()
    } else {
        format!(" \"{}\"", object.name)
    };
    let (class, at) = (
        object.class.as_deref().unwrap_or_default(),
        object.bounds.foot(),
    );
    format!(
        "{class}{name} (object {}) at ({}, {})",
        object.id, at.x, at.y
    )
}

struct Reader<'a> {
    raw: &'a [RawObject],
    tuning: &'a Tuning,
    find_level: &'a mut dyn FnMut(&str) -> Result<LevelId, String>,
}

impl Context for Reader<'_> {
    fn tuning(&self) -> &Tuning {
        self.tuning
    }

    fn object(&self, id: u32) -> Option<(ObjectId, &RawObject)> {
        let index = self
            .raw
            .binary_search_by_key(&id, |object| object.id)
            .ok()?;
        Some((ObjectId(index as u32), &self.raw[index]))
    }

    fn level(&mut self, reference: &str) -> Result<LevelId, String> {
        (self.find_level)(reference)
    }
}

impl Object {
    fn read(
        raw: &RawObject,
        own: &mut Properties,
        map: &Map,
        context: &mut dyn Context,
    ) -> Option<Self> {
        let class = Class::read(raw.class.as_ref()?, raw, own, context)?;
        Some(Self {
            name: raw.name.clone(),
            bounds: within_reach(
                class
                    .bounds(raw, own, context.tuning(), map.gravity)
                    .shifted(-map.origin),
                map,
            ),
            class,
            skills: own
                .read("skills", |text| words(text).map(word).collect())
                .unwrap_or(Skill::VARIANTS.into()),
            layer: own.word("layer"),
            blocks_sight: own.flag("blocks_sight"),
            switched_by: Vec::new(),
        })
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

impl Loadout {
    fn parse(text: &str, tuning: &Tuning) -> Result<Self, String> {
        let weapons = words(text)
            .filter(|word| *word != "jetpack")
            .map(|name| tuning.weapons.find(name));
        Ok(Self {
            weapons: weapons.collect::<Result<_, _>>()?,
            jetpack: words(text).any(|word| word == "jetpack"),
        })
    }
}

impl Wave {
    fn parse_all(text: &str, tuning: &Tuning) -> Result<Vec<Self>, String> {
        let group = |group: &[&str]| match group {
            [kind, count] if let Ok(count @ 1..=MAX_WAVE) = count.parse() => {
                Ok((tuning.enemies.find(kind)?, count))
            }
            _ => Err(format!(
                "`{}` must be a kind and a count up to {MAX_WAVE}",
                group.join(" ")
            )),
        };
        let lines = text
            .split([';', '\n'])
            .map(|line| words(line).collect::<Vec<_>>());
        let waves = lines.filter(|line| !line.is_empty()).map(|line| {
            line.chunks(2)
                .map(group)
                .collect::<Result<_, _>>()
                .map(Wave)
        });
        let waves: Vec<_> = waves.collect::<Result<_, _>>()?;
        if waves.is_empty() {
            Err("it lists no wave".into())
        } else {
            Ok(waves)
        }
    }
}
