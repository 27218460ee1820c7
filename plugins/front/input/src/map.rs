//! The player's bindings and dead zones, as the devices are read with them.

use bevy::prelude::*;
use ochre_settings::{Bindings, KeyOrMouse};

/// How devices become commands.
#[derive(Resource, Clone, Default)]
pub struct InputMap {
    /// The keyboard and mouse.
    pub keys: Bindings<KeyOrMouse>,
    /// Every pad. The left stick always moves and the right one aims.
    pub pad: Bindings<GamepadButton>,
    /// The share of the left stick's travel that is ignored.
    pub move_dead_zone: f32,
    /// The share of the right stick's travel that is ignored.
    pub aim_dead_zone: f32,
    /// How far a stick's aim may be bent towards a target, in radians.
    pub aim_assist: f32,
}
