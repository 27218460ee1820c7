//! The numbers of `assets/tuning/`, whose files explain each of them.

use std::{collections::BTreeMap, marker::PhantomData, ops::Index};

use ochre_core::{Accel, Length, Name, Speed, Ticks};
use ochre_files::{AssetPath, FileReader, LoadError, parse_ron, suggestion};
use ochre_physics::{MoveTuning, Size};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Debug, Hash)]
pub struct Tuning {
    pub movement: MoveTuning,
    pub world: WorldTuning,
    pub weapons: Table<WeaponKind, WeaponTuning>,
    pub enemies: Table<EnemyKind, EnemyTuning>,
    /// The weapon that everyone has.
    pub rifle: WeaponKind,
    pub lander_gun: WeaponKind,
}

/// An entry of `weapons.ron`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    derive_more::From,
    derive_more::Into,
)]
pub struct WeaponKind(u8);

/// An entry of `enemies.ron`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    derive_more::From,
    derive_more::Into,
)]
pub struct EnemyKind(u8);

/// Named entries, in the order of their names. There is always at least one.
#[derive(Debug, Hash)]
pub struct Table<K, V>(Vec<(Name, V)>, PhantomData<K>);

impl<K: From<u8> + Into<u8>, V> Table<K, V> {
    fn new(entries: BTreeMap<String, V>) -> Result<Self, String> {
        let mut named = BTreeMap::new();
        for (text, entry) in entries {
            let name: Name = text.parse().map_err(|cause| format!("`{text}`: {cause}"))?;
            if named.insert(name, entry).is_some() {
                return Err(format!(
                    "two entries are called `{name}`, since names ignore letter case"
                ));
            }
        }
        match named.len() {
            1..=256 => Ok(Self(named.into_iter().collect(), PhantomData)),
            _ => Err("it must have 1 to 256 entries".into()),
        }
    }

    pub fn get(&self, name: &str) -> Option<K> {
        self.names()
            .position(|known| known == name)
            .map(|index| K::from(index as u8))
    }

    /// Like [`get`](Self::get), with a message for a name that is unknown.
    pub fn find(&self, name: &str) -> Result<K, String> {
        self.get(name)
            .ok_or_else(|| format!("`{name}` is unknown{}", suggestion(name, self.names())))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| &**name)
    }

    pub fn name(&self, kind: K) -> Name {
        self.entry(kind).0
    }

    /// A kind in a peer's snapshot may be out of range. It then means the last entry, everywhere.
    #[inline]
    fn entry(&self, kind: K) -> &(Name, V) {
        &self.0[usize::from(kind.into()).min(self.0.len() - 1)]
    }
}

impl<K: From<u8> + Into<u8>, V> Index<K> for Table<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, kind: K) -> &V {
        &self.entry(kind).1
    }
}

#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldTuning {
    pub health: u16,
    pub max_armour: u16,
    pub armour_percent: u8,
    pub health_pickup: u16,
    pub armour_pickup: u16,
    pub touch_immunity: Ticks,
    pub hazard_interval: Ticks,
    pub respawn_delay: Ticks,
    pub solo_restart_delay: Ticks,
    pub spawn_protection: Ticks,
    pub pickup_return: Ticks,
    pub door_slide: Ticks,
    pub block_health: u16,
    pub barrel_health: u16,
    pub barrel_fuse: Ticks,
    pub barrel_splash: Splash,
}

#[derive(Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponTuning {
    pub interval: Ticks,
    pub damage: u16,
    pub knockback: Speed,
    pub pellets: Option<u8>,
    pub spread_degrees: u8,
    pub range: Length,
    /// None for a shot that covers its whole range at once.
    pub speed: Option<Speed>,
    pub flight: Flight,
    pub pierces: bool,
    pub splash: Option<Splash>,
    pub magazine: u16,
    pub reload: Ticks,
    /// The most spare rounds; none for a reserve that never runs out.
    pub reserve: Option<u16>,
}

#[derive(Clone, Copy, Debug, Default, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Flight {
    #[default]
    Straight,
    /// Falls, bounces off walls, and bursts on a body or when its fuse ends.
    Lobbed {
        gravity: Accel,
        bounce_percent: u8,
        fuse: Ticks,
    },
    /// Drifts through bodies, stays where a wall stops it, and splashes again and again.
    Pulsing { every: Ticks, life: Ticks },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Splash {
    pub radius: Length,
    pub damage: u16,
    pub knockback: Speed,
    /// It draws bodies in, and spares its owner.
    #[serde(default)]
    pub pulls: bool,
}

/// `W` is a weapon: its name in the file, and its kind once looked up.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyTuning<W = WeaponKind> {
    pub size: Size,
    pub health: u16,
    pub sight: Length,
    /// The shortest and longest time between decisions.
    pub think: (Ticks, Ticks),
    pub touch_damage: u16,
    #[serde(default)]
    pub blocks_sight: bool,
    /// Shots from the front are deflected, except while it attacks.
    #[serde(default)]
    pub shield: bool,
    /// Nothing hurts it, except while it attacks.
    #[serde(default)]
    pub shutters: bool,
    /// Knockback does not move it.
    #[serde(default)]
    pub heavy: bool,
    /// Never empty. It goes through them as it loses equal shares of its health.
    pub phases: Vec<EnemyPhase<W>>,
}

#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyPhase<W = WeaponKind> {
    pub gait: Gait,
    pub attacks: Vec<Attack<W>>,
}

#[derive(Clone, Copy, Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Gait {
    /// Never moves, and needs no floor.
    Fixed,
    /// Holds its post. In a horde it walks until it sees someone.
    Guard { speed: Speed },
    /// Walks at its target, and never off a ledge.
    Advance { speed: Speed },
    /// Runs the players down round any walls, and rouses its pack.
    Hunt { speed: Speed, jump: Speed },
    /// Crouches, then leaps at its target.
    Leap {
        speed: Speed,
        jump: Speed,
        windup: Ticks,
    },
    /// Flies by thrust, to hover at a distance from its target.
    Fly {
        speed: Speed,
        thrust: Accel,
        distance: Length,
    },
}

#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack<W = WeaponKind> {
    pub weapon: W,
    pub aim: Aim,
    /// How long it is telegraphed.
    pub windup: Ticks,
    pub burst: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum Aim {
    /// Straight ahead, to be crouched under.
    Level,
    /// At the target, anew for each shot.
    Tracking,
    /// At where the target was halfway through the windup.
    Locked,
    /// In an arc.
    Lob,
}

impl Tuning {
    pub fn load(files: &mut FileReader) -> Result<Self, LoadError> {
        let (weapons, rifle, lander_gun) = read(files, "weapons", |entries| {
            let weapons = Table::new(entries)?;
            let required = |name| weapons.get(name).ok_or(format!("it must have a `{name}`"));
            let (rifle, lander_gun) = (required("rifle")?, required("lander_gun")?);
            Ok((weapons, rifle, lander_gun))
        })?;
        let enemies = read(
            files,
            "enemies",
            |entries: BTreeMap<String, EnemyTuning<Name>>| {
                let armed = entries.into_iter().map(|(name, enemy)| {
                    let enemy = enemy
                        .armed(&weapons)
                        .map_err(|cause| format!("{name}: {cause}"))?;
                    Ok((name, enemy))
                });
                Table::new(armed.collect::<Result<_, String>>()?)
            },
        )?;
        let movement = read(files, "movement", Ok)?;
        let world = read(files, "world", |world: WorldTuning| match world.health {
            0 => Err("`health` must be from 1 to 65535".into()),
            _ => Ok(world),
        })?;
        Ok(Self {
            movement,
            world,
            weapons,
            enemies,
            rifle,
            lander_gun,
        })
    }
}

fn read<Raw: DeserializeOwned, T>(
    files: &mut FileReader,
    name: &str,
    check: impl FnOnce(Raw) -> Result<T, String>,
) -> Result<T, LoadError> {
    let path = AssetPath::Game(format!("tuning/{name}.ron"));
    parse_ron(&files.read(&path)?)
        .and_then(check)
        .map_err(|cause| files.error(&path, cause))
}

impl EnemyTuning<Name> {
    fn armed(self, weapons: &Table<WeaponKind, WeaponTuning>) -> Result<EnemyTuning, String> {
        if self.phases.is_empty() || self.health == 0 {
            return Err("it needs health and at least one phase".into());
        }
        let attack = |Attack {
                          weapon,
                          aim,
                          windup,
                          burst,
                      }: Attack<Name>| {
            Ok(Attack {
                weapon: weapons.find(&weapon)?,
                aim,
                windup,
                burst,
            })
        };
        let phase = |EnemyPhase { gait, attacks }: EnemyPhase<Name>| {
            Ok(EnemyPhase {
                gait,
                attacks: attacks
                    .into_iter()
                    .map(attack)
                    .collect::<Result<_, String>>()?,
            })
        };
        let Self {
            size,
            health,
            sight,
            think,
            touch_damage,
            blocks_sight,
            shield,
            shutters,
            heavy,
            phases,
        } = self;
        let phases = phases
            .into_iter()
            .map(phase)
            .collect::<Result<_, String>>()?;
        Ok(EnemyTuning {
            size,
            health,
            sight,
            think,
            touch_damage,
            blocks_sight,
            shield,
            shutters,
            heavy,
            phases,
        })
    }
}
