//! The entries of `weapons.ron`.

use ochre_core::{Accel, Length, Speed, Ticks};
use serde::{Deserialize, Serialize};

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

/// A weapon, a player's or an enemy's. Whatever its entry leaves out is zero, none or false.
#[derive(Debug, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponTuning {
    /// The time from one shot to the next.
    pub interval: Ticks,
    /// Of each pellet that hits, besides any splash.
    pub damage: u16,
    /// The speed that a hit adds to its target.
    pub knockback: Speed,
    /// How many one round fires, fanned evenly over the spread; none for one.
    pub pellets: Option<u8>,
    /// How far to either side of the aim a shot may go.
    pub spread_degrees: u8,
    /// How far a shot goes. A lobbed one goes until it bursts.
    pub range: Length,
    /// None for a shot that covers its whole range at once.
    pub speed: Option<Speed>,
    /// How a shot moves, and what ends it.
    pub flight: Flight,
    /// A straight shot goes on through the actors that it hits. No shield deflects it.
    pub pierces: bool,
    /// The blast where a shot ends, or at each pulse; none for no blast.
    pub splash: Option<Splash>,
    /// The rounds between reloads; zero for a weapon that needs none.
    pub magazine: u16,
    /// How long a reload takes.
    pub reload: Ticks,
    /// The most spare rounds; none for a reserve that never runs out.
    pub reserve: Option<u16>,
}

/// How a shot moves, and what ends it.
#[derive(Clone, Copy, Debug, Default, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Flight {
    /// Flies in a line until it hits something or its range runs out.
    #[default]
    Straight,
    /// Falls, bounces off walls, and bursts on a body or when its fuse ends.
    Lobbed {
        /// Its own pull. In a top-down level it slows instead.
        gravity: Accel,
        /// The share of its speed into a wall that it comes back with.
        bounce_percent: u8,
        /// The time from firing to bursting.
        fuse: Ticks,
    },
    /// Drifts through bodies, stays where a wall stops it, and splashes again and again.
    Pulsing {
        /// The time between splashes.
        every: Ticks,
        /// The time from firing until it is gone.
        life: Ticks,
    },
}

/// A blast. Walls and solid props give shelter from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Splash {
    /// How far it reaches, to a body's nearest edge.
    pub radius: Length,
    /// At the centre. It falls to a third at the rim, and its owner takes half.
    pub damage: u16,
    /// The speed that it adds at the centre, which falls off as the damage does.
    pub knockback: Speed,
    /// It draws bodies in, and spares its owner.
    #[serde(default)]
    pub pulls: bool,
}
