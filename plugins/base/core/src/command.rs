//! What a player, a script or a bot asks for on one tick.

use serde::{Deserialize, Serialize};

use crate::{Angle, V2};

bitflags::bitflags! {
    /// The buttons of a [`Command`], whatever keys they are bound to.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u16 {
        /// Moves or aims left, or turns a lander anticlockwise.
        const LEFT = 1 << 0;
        /// Moves or aims right, or turns a lander clockwise.
        const RIGHT = 1 << 1;
        /// Climbs, aims up, or burns a lander's engine.
        const UP = 1 << 2;
        /// Crouches, climbs down or aims down.
        const DOWN = 1 << 3;
        /// Jumps, or burns a jetpack or a lander. With down, it drops through a platform.
        const JUMP = 1 << 4;
        /// Fires for as long as it is held.
        const FIRE = 1 << 5;
        /// Works a door, a switch, a gate or a lander.
        const USE = 1 << 6;
        /// Reloads before the magazine is empty.
        const RELOAD = 1 << 7;
        /// Takes the next weapon in hand.
        const SWITCH = 1 << 8;
    }
}

/// The buttons held and the aim. All zeros is neutral, and every bit pattern is a valid command.
///
/// It never says "pressed". The tick derives presses, so a predicted repeat cannot press twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct Command(u32);

const AIMING: u32 = 1 << 9;
const AIM_SHIFT: u32 = 10;
const AWAY: u32 = 1 << 22;

impl Command {
    /// Nothing held, and no aim.
    pub const NEUTRAL: Command = Command(0);
    /// Stands in for a player whose machine is late. It holds nothing.
    pub const AWAY: Command = Command(AWAY);
    /// How many low bits of its `u32` form are in use.
    pub const BITS: u32 = 23;

    /// Without an aim, the direction buttons aim in eight directions.
    ///
    /// ```
    /// use ochre_core::{Angle, Buttons, Command, V2};
    ///
    /// let command = Command::new(Buttons::LEFT | Buttons::FIRE, Some(Angle::UP));
    /// assert!(command.holds(Buttons::FIRE));
    /// assert_eq!(command.direction(), V2::px(-1, 0));
    /// assert_eq!(command.aim(), Some(Angle::UP));
    /// ```
    pub fn new(held: Buttons, aim: Option<Angle>) -> Self {
        let aim = aim.map_or(0, |aim| AIMING | (aim.steps() as u32) << AIM_SHIFT);
        Self(u32::from(held.bits()) | aim)
    }

    /// The buttons that are down, however long they have been.
    #[inline]
    pub fn held(self) -> Buttons {
        Buttons::from_bits_truncate(self.0 as u16)
    }

    /// Whether it is [`Command::AWAY`].
    #[inline]
    pub fn is_away(self) -> bool {
        self == Self::AWAY
    }

    /// Whether any of `buttons` is held.
    #[inline]
    pub fn holds(self, buttons: Buttons) -> bool {
        self.held().intersects(buttons)
    }

    /// The free aim of a mouse or a stick; none if the direction buttons aim.
    pub fn aim(self) -> Option<Angle> {
        (self.0 & AIMING != 0).then(|| Angle::from_steps((self.0 >> AIM_SHIFT) as i32))
    }

    /// The direction buttons as -1, 0 or 1 on each axis. Opposites cancel.
    #[inline]
    pub fn direction(self) -> V2 {
        let held = |button| i32::from(self.holds(button));
        V2::px(
            held(Buttons::RIGHT) - held(Buttons::LEFT),
            held(Buttons::DOWN) - held(Buttons::UP),
        )
    }
}

impl From<u32> for Command {
    fn from(bits: u32) -> Self {
        match bits {
            AWAY => Self::AWAY,
            _ => Self::new(Self(bits).held(), Self(bits).aim()),
        }
    }
}

impl From<Command> for u32 {
    fn from(command: Command) -> Self {
        command.0
    }
}

impl From<Buttons> for Command {
    fn from(held: Buttons) -> Self {
        Self::new(held, None)
    }
}
