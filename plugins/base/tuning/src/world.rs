//! The numbers of `world.ron`.

use ochre_core::Ticks;
use serde::Deserialize;

use crate::weapons::Splash;

/// Health, pickups and props.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldTuning {
    /// A player's full health. Never zero.
    pub health: u16,
    /// The most armour that a player can wear.
    pub max_armour: u16,
    /// The share of each hit that armour takes, while it lasts.
    pub armour_percent: u8,
    /// The health that one pickup restores.
    pub health_pickup: u16,
    /// The armour that one pickup adds.
    pub armour_pickup: u16,
    /// After an enemy's touch, how long until another can hurt.
    pub touch_immunity: Ticks,
    /// After a hazard hurts, how long until one can again.
    pub hazard_interval: Ticks,
    /// How long the dead wait, where the mode brings them back by time.
    pub respawn_delay: Ticks,
    /// How long a lone player waits to return to a checkpoint.
    pub solo_restart_delay: Ticks,
    /// How long a player cannot be hurt after returning, except to a checkpoint.
    pub spawn_protection: Ticks,
    /// How long a pickup stays away, where the mode restocks by time.
    pub pickup_return: Ticks,
    /// How long a door takes to open or to close.
    pub door_slide: Ticks,
    /// The damage that breaks a block.
    pub block_health: u16,
    /// The damage that lights a barrel's fuse.
    pub barrel_health: u16,
    /// How long a lit barrel burns before it bursts.
    pub barrel_fuse: Ticks,
    /// A barrel's blast.
    pub barrel_splash: Splash,
}
