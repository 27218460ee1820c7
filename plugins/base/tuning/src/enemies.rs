//! The entries of `enemies.ron`.

use ochre_core::{Length, Name, Ticks};
use ochre_physics::Size;
use serde::{Deserialize, Serialize};

use crate::{
    gait::TunedGait,
    table::Table,
    weapons::{WeaponKind, WeaponTuning},
};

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

/// A kind of enemy. `W` is a weapon and `G` a gait: as the file has them, or once looked up.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyTuning<W = WeaponKind, G = TunedGait> {
    /// Its body's width and height.
    pub size: Size,
    /// The damage that kills it. Never zero.
    pub health: u16,
    /// How far off it notices a player.
    pub sight: Length,
    /// The shortest and longest time between decisions.
    pub think: (Ticks, Ticks),
    /// What touching it does to a player; zero for nothing.
    pub touch_damage: u16,
    /// Other enemies cannot see through it.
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
    pub phases: Vec<EnemyPhase<W, G>>,
}

/// How an enemy moves and fights for one share of its health.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyPhase<W = WeaponKind, G = TunedGait> {
    /// How it gets about.
    pub gait: G,
    /// It picks at random among those that reach its target. There may be none.
    pub attacks: Vec<Attack<W>>,
}

/// A windup, and then a burst of shots.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack<W = WeaponKind> {
    /// What it fires, which also sets its reach and the time between shots.
    pub weapon: W,
    /// Where it points the weapon.
    pub aim: Aim,
    /// How long it is telegraphed.
    pub windup: Ticks,
    /// How many shots it fires, unless it loses sight of its target.
    pub burst: u8,
}

/// Where an enemy points an attack.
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

/// An entry as its file has it.
pub(crate) type WrittenEnemy = EnemyTuning<Name, Box<ron::value::RawValue>>;

impl WrittenEnemy {
    /// Checks it, and looks up its weapons and gaits.
    pub(crate) fn resolve(
        self,
        weapons: &Table<WeaponKind, WeaponTuning>,
        read_gait: impl Fn(&ron::value::RawValue) -> Result<TunedGait, String>,
    ) -> Result<EnemyTuning, String> {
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
        let phase = |EnemyPhase { gait, attacks }: EnemyPhase<Name, Box<_>>| {
            Ok(EnemyPhase {
                gait: read_gait(&gait)?,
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
