//! The classes of object that a level can hold, as `docs/levels.md` lists them.

use std::sync::Arc;

use ochre_core::{
    Aabb, Facing, Fx, LevelId, MAX_PLAYERS, Name, ObjectId, Slot, Speed, Ticks, V2, px,
};
use ochre_files::suggestion;
use ochre_physics::MAX_CARRIER_SPEED;
use ochre_tiled::{RawObject, parse_colour};
use ochre_tuning::{EnemyKind, Tuning, WeaponKind};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::{Severity, properties::Properties};

#[derive(Clone, Debug, PartialEq, Eq, Hash, VariantNames, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Class {
    Start {
        slot: Option<Slot>,
        facing: Facing,
    },
    Spawn {
        facing: Facing,
    },
    Nest,
    Exit {
        enemies_allowed: Option<u16>,
    },
    Gate {
        level: Option<LevelId>,
    },
    Orb {
        enemies_allowed: Option<u16>,
    },
    Rocket,
    Checkpoint,
    Door {
        key: Option<Name>,
        closes_after: Option<Ticks>,
    },
    Switch {
        target: Option<ObjectId>,
        lasts: Option<Ticks>,
    },
    Trigger {
        target: Option<ObjectId>,
        lasts: Option<Ticks>,
        text: Option<Arc<str>>,
        secret: bool,
    },
    Lift {
        route: Route,
        one_way: bool,
    },
    Block {
        health: u16,
    },
    Barrel,
    Spring {
        tiles: u8,
    },
    Hazard {
        damage: u16,
        look: Name,
    },
    Pit,
    Sign {
        text: Arc<str>,
    },
    Light {
        colour: [u8; 3],
        radius: Fx,
        style: LightStyle,
    },
    Lander,
    Pad,
    Pickup(Item),
    Enemy {
        kind: EnemyKind,
        facing: Facing,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantNames, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Item {
    Health,
    Armour,
    Ammo,
    Coin,
    Jetpack,
    Weapon(WeaponKind),
    Key(Name),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum LightStyle {
    #[default]
    Steady,
    Flicker,
    Pulse,
}

/// The way that a lift goes, as a loop.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    /// Each corner's offset from where the lift begins, and how long it waits there. Never empty.
    pub stops: Vec<(V2, Ticks)>,
    pub speed: Speed,
}

/// What reading one object needs from the rest of the level and of the game.
pub(crate) trait Context {
    fn tuning(&self) -> &Tuning;
    /// Looks an object up by its Tiled id.
    fn object(&self, id: u32) -> Option<(ObjectId, &RawObject)>;
    fn level(&mut self, reference: &str) -> Result<LevelId, String>;
}

impl Class {
    /// Reads an object's class; none if it is unknown.
    pub(crate) fn read(
        name: &str,
        raw: &RawObject,
        own: &mut Properties,
        context: &mut dyn Context,
    ) -> Option<Self> {
        let facing = |own: &mut Properties| own.word("facing").unwrap_or_default();
        let allowed = |own: &mut Properties| own.count("enemies_allowed", 0..=u16::MAX);
        let period =
            |own: &mut Properties, name| own.seconds(name).filter(|ticks| !ticks.is_zero());
        let tuning = context.tuning();
        Some(match name {
            "start" => Class::Start {
                slot: own
                    .count("slot", 0..=MAX_PLAYERS as u16 - 1)
                    .and_then(|slot| Slot::new(slot.into())),
                facing: facing(own),
            },
            "spawn" => Class::Spawn {
                facing: facing(own),
            },
            "nest" => Class::Nest,
            "exit" => Class::Exit {
                enemies_allowed: allowed(own),
            },
            "gate" => Class::Gate {
                level: link(own, "level", context).or_else(|| lacks(own, "level")),
            },
            "orb" => Class::Orb {
                enemies_allowed: allowed(own),
            },
            "rocket" => Class::Rocket,
            "checkpoint" => Class::Checkpoint,
            "door" => Class::Door {
                key: own.read("key", str::parse),
                closes_after: period(own, "close_seconds"),
            },
            "switch" => Class::Switch {
                target: reference(own, "target", context)
                    .map(|(id, _)| id)
                    .or_else(|| lacks(own, "target")),
                lasts: period(own, "seconds"),
            },
            "trigger" => Class::Trigger {
                target: reference(own, "target", context).map(|(id, _)| id),
                lasts: period(own, "seconds"),
                text: own.text("text").map(Arc::from),
                secret: own.flag("secret").unwrap_or(false),
            },
            "lift" | "platform" => Class::Lift {
                route: Route::read(raw, own, context),
                one_way: name == "platform",
            },
            "block" => Class::Block {
                health: own
                    .count("health", 1..=u16::MAX)
                    .unwrap_or(tuning.world.block_health),
            },
            "barrel" => Class::Barrel,
            "spring" => Class::Spring {
                tiles: own.count("height", 1..=64).unwrap_or(7) as u8,
            },
            "hazard" => Class::Hazard {
                damage: own.count("damage", 0..=u16::MAX).unwrap_or(10),
                look: own
                    .read("look", str::parse)
                    .unwrap_or(Name::known("spikes")),
            },
            "pit" => Class::Pit,
            "sign" => Class::Sign {
                text: own.text("text").unwrap_or_default().into(),
            },
            "light" => Class::Light {
                colour: own
                    .read("color", |text| {
                        parse_colour(text).ok_or("it must be like #ffcc88")
                    })
                    .unwrap_or([255, 214, 150]),
                radius: px(own.count("radius", 1..=1024).unwrap_or(48).into()),
                style: own.word("style").unwrap_or_default(),
            },
            "lander" => Class::Lander,
            "pad" => Class::Pad,
            "health" => Class::Pickup(Item::Health),
            "armour" => Class::Pickup(Item::Armour),
            "ammo" => Class::Pickup(Item::Ammo),
            "coin" => Class::Pickup(Item::Coin),
            "jetpack" => Class::Pickup(Item::Jetpack),
            "key" => Class::Pickup(Item::Key(
                own.read("color", str::parse)
                    .or_else(|| lacks(own, "color"))
                    .unwrap_or_default(),
            )),
            "weapon" => Class::Pickup(Item::Weapon(
                own.read("kind", |kind| tuning.weapons.find(kind))
                    .or_else(|| lacks(own, "kind"))
                    .unwrap_or(tuning.rifle),
            )),
            _ => Class::Enemy {
                kind: tuning.enemies.get(name)?,
                facing: facing(own),
            },
        })
    }

    pub(crate) fn unknown(name: &str, tuning: &Tuning) -> String {
        let classes = Class::VARIANTS
            .iter()
            .filter(|class| !["pickup", "enemy"].contains(class));
        let known = classes
            .chain(Item::VARIANTS)
            .copied()
            .chain(["platform"])
            .chain(tuning.enemies.names());
        format!("the class `{name}` is unknown{}", suggestion(name, known))
    }

    /// The room that an object of this class takes, given the shape that was drawn for it.
    pub(crate) fn bounds(
        &self,
        raw: &RawObject,
        own: &mut Properties,
        tuning: &Tuning,
        gravity: bool,
    ) -> Aabb {
        let drawn = raw.bounds;
        let has_area = drawn.size().x > 0 && drawn.size().y > 0;
        let size = match self {
            Class::Lift { .. } if !has_area => {
                let size = V2::px(own.count("width", 4..=1024).unwrap_or(48).into(), 8);
                let top = raw.points.first().copied().unwrap_or(drawn.min);
                return Aabb::standing(top + V2::px(0, 8), size);
            }
            Class::Door { .. }
            | Class::Trigger { .. }
            | Class::Lift { .. }
            | Class::Block { .. }
            | Class::Hazard { .. }
            | Class::Pit
            | Class::Pad
                if has_area =>
            {
                return drawn;
            }
            Class::Start { .. } | Class::Spawn { .. } | Class::Nest => {
                tuning.movement.size.seen(gravity)
            }
            Class::Enemy { kind, .. } => tuning.enemies[*kind].size.seen(gravity),
            Class::Lander => tuning.movement.lander.size.seen(gravity),
            Class::Exit { .. } => V2::px(24, 32),
            Class::Gate { .. } => V2::px(32, 40),
            Class::Rocket => V2::px(48, 128),
            Class::Checkpoint | Class::Door { .. } => V2::px(16, 32),
            Class::Barrel => V2::px(12, 16),
            Class::Spring { .. } => V2::px(16, 8),
            Class::Pickup(_) => V2::px(12, 12),
            Class::Light { .. } => V2::ZERO,
            _ => V2::px(16, 16),
        };
        Aabb::standing(drawn.foot(), size)
    }

    /// The sprite sheet that draws it. An enemy's is named in the tuning.
    pub(crate) fn look(&self) -> Option<Name> {
        match self {
            Class::Start { .. }
            | Class::Spawn { .. }
            | Class::Trigger { .. }
            | Class::Pit
            | Class::Light { .. }
            | Class::Enemy { .. } => None,
            Class::Hazard { look, .. } => Some(*look),
            Class::Lift { one_way: true, .. } => Some(Name::known("platform")),
            Class::Pickup(item) => Some(Name::known(item.into())),
            other => Some(Name::known(other.into())),
        }
    }

    /// The object that it turns on.
    pub fn target(&self) -> Option<ObjectId> {
        match self {
            Class::Switch { target, .. } | Class::Trigger { target, .. } => *target,
            _ => None,
        }
    }
}

impl Route {
    fn read(raw: &RawObject, own: &mut Properties, context: &dyn Context) -> Self {
        let fastest = (MAX_CARRIER_SPEED * 60).to_num();
        let speed = own.count("speed", 1..=fastest).unwrap_or(48).into();
        let wait = own.seconds("wait_seconds").unwrap_or(Ticks(45));
        let points = &reference(own, "path", context)
            .map_or(raw, |(_, path)| path)
            .points;
        let [first, between @ .., last] = &points[..] else {
            own.complain(
                Severity::Warning,
                "it is not a polyline and has no `path` to one, so it stays still",
            );
            return Self {
                stops: vec![Default::default()],
                speed,
            };
        };
        let passing = between.iter().map(|point| (*point - *first, Ticks::ZERO));
        let mut stops: Vec<_> = [(V2::ZERO, wait)]
            .into_iter()
            .chain(passing.clone())
            .collect();
        if first != last {
            stops.push((*last - *first, wait));
            stops.extend(passing.rev());
        }
        Self { stops, speed }
    }
}

fn lacks<T>(own: &mut Properties, name: &str) -> Option<T> {
    own.complain(Severity::Warning, format!("it has no {name}"));
    None
}

/// Tiled writes an unset reference as 0.
fn reference<'a>(
    own: &mut Properties,
    name: &'static str,
    context: &'a dyn Context,
) -> Option<(ObjectId, &'a RawObject)> {
    let id = own.read(name, |id| {
        id.parse::<u32>()
            .map_err(|_| "it must be an object reference")
    });
    let id = id.filter(|id| *id != 0)?;
    let object = context.object(id);
    if object.is_none() {
        own.complain(
            Severity::Warning,
            format!("its `{name}` is object {id}, which does not exist"),
        );
    }
    object
}

pub(crate) fn link(
    own: &mut Properties,
    name: &'static str,
    context: &mut dyn Context,
) -> Option<LevelId> {
    let level = context.level(&own.text(name)?);
    level
        .map_err(|cause| {
            own.complain(
                Severity::Warning,
                format!("`{name}` points nowhere: {cause}"),
            )
        })
        .ok()
}
