//! A player's movement state, and the one function that advances it.

use bevy_ecs::component::Component;
use ochre_core::{Angle, Buttons, Command, Facing, Fx, Ticks, V2};
use serde::{Deserialize, Serialize};

use crate::{Body, MoveTuning, Surroundings, lander, top_down, walk};

/// Decides a player's size, and what the direction buttons do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Stance {
    /// Standing, running or in the air.
    #[default]
    Upright,
    /// Low and slow. It lasts until there is room to stand.
    Crouched,
    /// On a ladder, and weightless.
    Climbing,
    /// Afloat or under water.
    Swimming,
    /// Flying a lander whose nose points this way.
    Piloting(Angle),
}

/// All that a player's movement remembers between ticks, besides the [`Body`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Motor {
    /// On foot, on a ladder or in a lander.
    pub stance: Stance,
    /// Follows the free aim if there is one, and otherwise the direction buttons.
    pub facing: Facing,
    /// Where the gun points.
    pub aim: Angle,
    /// Whether the last step ended on a floor. On foot in a top-down level, it always does.
    pub grounded: bool,
    /// Whether a jetpack or a lander burned fuel on the last step.
    pub thrusting: bool,
    /// The fuel left, for one who carries a jetpack.
    pub jetpack: Option<Ticks>,
    /// The fuel left in the lander being flown.
    pub lander_fuel: Ticks,
    /// For how many more ticks a jump is allowed.
    pub(crate) coyote: u8,
    /// For how many more ticks the last press of jump still counts.
    pub(crate) jump_buffer: u8,
    pub(crate) jump_was_held: bool,
    /// Rising from a jump, which letting go cuts short.
    pub(crate) jumping: bool,
}

impl Motor {
    /// Upright, aiming level, not yet grounded, and without a jetpack.
    pub fn new(facing: Facing) -> Self {
        Self {
            stance: Stance::Upright,
            facing,
            aim: facing.angle(),
            grounded: false,
            thrusting: false,
            jetpack: None,
            lander_fuel: Ticks::ZERO,
            coyote: 0,
            jump_buffer: 0,
            jump_was_held: false,
            jumping: false,
        }
    }

    /// Whether the body is a lander's.
    pub fn is_piloting(&self) -> bool {
        matches!(self.stance, Stance::Piloting(_))
    }

    fn take_aim(&mut self, command: Command, gravity: bool) {
        let mut keys = command.direction();
        self.facing = command
            .aim()
            .map_or(Facing::of(keys.x), Angle::facing)
            .unwrap_or(self.facing);
        // Here up and down alone mean crouch or climb, and the gun stays level.
        if keys.x == 0 && matches!(self.stance, Stance::Crouched | Stance::Climbing) {
            keys.y = Fx::ZERO;
        }
        self.aim = command.aim().unwrap_or(match self.stance {
            Stance::Piloting(nose) => nose,
            _ if keys != V2::ZERO => Angle::of(keys),
            _ if gravity => self.facing.angle(),
            _ => self.aim,
        });
    }
}

/// What happened during a [`step`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moved {
    /// It began a jump. Dropping through a platform is not one.
    pub jumped: bool,
    /// A spring threw it.
    pub sprang: bool,
    /// It came down on a floor.
    pub landed: bool,
    /// It fell into water.
    pub splashed: bool,
    /// A moving prop left it no room.
    pub crushed: bool,
    /// The damage that a lander took from hitting something.
    pub crash: u16,
}

/// Advances a player's body by one tick.
pub fn step(
    body: &mut Body,
    motor: &mut Motor,
    command: Command,
    tuning: &MoveTuning,
    around: &Surroundings,
) -> Moved {
    let conditions = around.ride(body);
    let moved = match motor.stance {
        Stance::Piloting(nose) => {
            body.velocity.y += conditions.draught / 64;
            lander::fly(body, motor, nose, command, &tuning.lander, around)
        }
        _ if around.gravity => walk::walk(body, motor, command, tuning, around, conditions),
        _ => top_down::roam(body, motor, command, tuning, around, conditions),
    };
    motor.jump_was_held = command.holds(Buttons::JUMP);
    motor.take_aim(command, around.gravity);
    Moved {
        crushed: conditions.crushed,
        ..moved
    }
}
