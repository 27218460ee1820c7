//! A level as the rules see it: a map, its objects and its settings.

use std::{
    collections::BTreeSet,
    hash::{Hash, Hasher},
    sync::Arc,
};

use ochre_core::{LevelId, Mode, Name, ObjectId, Ticks, stable_hash};
use ochre_files::{AssetPath, LoadError, suggestion};
use ochre_tiled::{Document, MAP_PROPERTIES, Map, RawObject};
use ochre_tuning::{EnemyKind, Tuning, WeaponKind};

use crate::{
    ModeRules, Object, ObjectReader, Problem, Registry, Severity, Traits,
    cast::Cast,
    check,
    properties::{Properties, words},
};

/// The most enemies in one wave.
const MAX_WAVE: u32 = 20_000;
/// The most tiles of soft ground and crumbling floor, each of which is indexed on every tick.
const MAX_PIECES: usize = 16_384;

/// One Tiled file, read and checked. It never changes in play.
#[derive(Debug)]
pub struct Level {
    /// Its walls and scenery, which scenes share.
    pub map: Arc<Map>,
    /// The group of levels that it counts towards in a story. By default it is the backdrop's name.
    pub area: String,
    /// The level that follows it, if it names one that exists.
    pub next: Option<LevelId>,
    /// The time to beat for a perfect run; none if any time will do.
    pub par: Option<Ticks>,
    /// What each life begins with.
    pub loadout: Loadout,
    /// Never empty.
    pub waves: Vec<Wave>,
    /// The pause before a wave.
    pub wave_break: Ticks,
    /// One for each object of the file; none for those that the rules have no use for.
    objects: Vec<Option<Object>>,
    /// Everything that can appear in it.
    pub looks: Vec<Look>,
    /// Equal for two levels that play alike, wherever they lead and whatever else the tuning has.
    pub fingerprint: u64,
    /// What was found wrong while reading it.
    pub problems: Vec<Problem>,
    /// The modes that its objects suit. Never empty, and the one that it is made for is first.
    pub modes: Vec<Mode>,
}

/// The name of a sprite sheet, and whether the game is wrong without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    /// A class, a kind of enemy, a weapon, or a part of the player.
    pub name: Name,
    /// False for a shot that is never seen in flight.
    pub required: bool,
}

/// What a level gives each player at the start of a life.
#[derive(Clone, Debug, Default, Hash)]
pub struct Loadout {
    /// Besides the rifle.
    pub weapons: Vec<WeaponKind>,
    /// Whether they wear one, with a full tank.
    pub jetpack: bool,
}

/// How many of each kind come.
#[derive(Clone, Debug, Hash)]
pub struct Wave(pub Vec<(EnemyKind, u32)>);

impl Level {
    /// None if there is no such object, or its class is missing or unknown.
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

    /// Whether none of its problems is fatal.
    pub fn is_playable(&self) -> bool {
        self.problems
            .iter()
            .all(|problem| problem.severity != Severity::Fatal)
    }

    /// Whether it is an overworld.
    pub fn has_gates(&self) -> bool {
        self.objects().any(|(_, object)| object.traits.gate)
    }

    /// `file` names the level in problems, and `find_level` resolves its links to others.
    pub(crate) fn read(
        document: Document,
        file: &str,
        (tuning, registry): (&Tuning, &Registry),
        find_level: &mut crate::class::FindLevel,
    ) -> Self {
        let Document {
            map,
            properties,
            objects: raw,
            warnings,
        } = document;
        let classes = registry.classes(tuning);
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
        let others = &raw;
        for raw in others {
            let name = raw
                .class
                .as_ref()
                .and_then(|class| class.parse::<Name>().ok());
            let Some((&class, read)) = name.and_then(|name| classes.get_key_value(&name)) else {
                if let Some(class) = &raw.class {
                    let nearest = suggestion(class, classes.keys().map(|name| &**name));
                    note(
                        Some(raw),
                        (
                            Severity::Warning,
                            format!("the class `{class}` is unknown{nearest}"),
                        ),
                    );
                }
                objects.push(None);
                continue;
            };
            let mut reader = ObjectReader {
                class,
                traits: Traits {
                    look: Some(class),
                    ..Traits::default()
                },
                raw,
                tuning,
                gravity: map.gravity,
                properties: Properties::new(raw.properties.clone(), &[]),
                targets: Vec::new(),
                enemies: Vec::new(),
                files: Vec::new(),
                others,
                find_level: &mut *find_level,
            };
            objects.push(Some(read(&mut reader, &map)));
            for complaint in reader.properties.finish() {
                note(Some(raw), complaint);
            }
        }
        for id in 0..objects.len() {
            let targets = objects[id].as_ref().map(|object| object.targets.clone());
            for target in targets.into_iter().flatten() {
                if let Some(target) = &mut objects[target.0 as usize] {
                    target.switched_by.push(ObjectId(id as u32));
                }
            }
        }
        for (id, complaint) in check::objects(&map, &objects) {
            note(id.map(|id| &raw[id]), complaint);
        }

        if let Err(id) = cut_into_pieces(&mut objects, &map) {
            let message = format!(
                "a level has at most {MAX_PIECES} tiles of soft ground and crumbling floor"
            );
            note(Some(&raw[id]), (Severity::Fatal, message));
        }
        let mut own = Properties::new(properties, &MAP_PROPERTIES);
        let area = own
            .text("area")
            .map_or(map.backdrop.clone(), |area| area.to_lowercase());
        // Someone's own levels never count towards the shipped areas.
        let area = match (&map.mod_id, &map.path) {
            (Some(id), _) => format!("{id} {area}"),
            (None, AssetPath::Game(_)) => area,
            (None, AssetPath::Custom(_)) => format!("custom {area}"),
        };
        let next = own.level("next", find_level);
        let par = own.period("par_seconds");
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
        let cast = Cast::of(objects.iter().flatten(), &loadout, &waves, tuning);
        Self {
            fingerprint: stable_hash(&(cast.tuning_hash(tuning), rules)),
            looks: cast.looks(tuning),
            modes: suited_modes(&objects, registry),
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

/// The campaign comes first, since its levels may hold anything. Then come the newest modes, whose
/// levels add to what an older one needs. A level that suits none is for the campaign.
fn suited_modes(objects: &[Option<Object>], registry: &Registry) -> Vec<Mode> {
    let present: BTreeSet<&str> = objects
        .iter()
        .flatten()
        .map(|object| &*object.class)
        .collect();
    let suits = |rules: &&ModeRules| rules.classes.iter().any(|class| present.contains(class));
    let mut suited: Vec<_> = registry.modes().iter().rev().filter(suits).collect();
    suited.sort_by_key(|rules| !rules.campaign);
    match suited.is_empty() {
        true => vec![Mode::DEFAULT],
        false => suited.into_iter().map(|rules| rules.mode).collect(),
    }
}

/// Replaces each object that is in pieces with those, after all the others. The error is the object
/// that had too many.
fn cut_into_pieces(objects: &mut Vec<Option<Object>>, map: &Map) -> Result<(), usize> {
    let count = objects.len();
    let mut room = MAX_PIECES * 4;
    for id in 0..count {
        let Some(whole) = objects[id].take_if(|object| object.traits.in_pieces) else {
            continue;
        };
        let cells = whole
            .bounds
            .cells(map.terrain.tile_size())
            .take(room + 1)
            .count();
        room = room.checked_sub(cells).ok_or(id)?;
        objects.extend(whole.pieces(map).map(Some));
        if objects.len() - count > MAX_PIECES {
            return Err(id);
        }
    }
    Ok(())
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
            modes: _,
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
    let class = object.class.as_deref().unwrap_or_default();
    let at = object.bounds.foot();
    format!(
        "{class}{name} (object {}) at ({}, {})",
        object.id, at.x, at.y
    )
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
    pub(crate) fn parse_all(text: &str, tuning: &Tuning) -> Result<Vec<Self>, String> {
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
