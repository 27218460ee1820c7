//! What a player, a script or a bot asks for on one tick.

use serde::{Deserialize, Serialize};

use crate::{Angle, V2};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u16 {
        const LEFT = 1 << 0;
        const RIGHT = 1 << 1;
        const UP = 1 << 2;
        const DOWN = 1 << 3;
        const JUMP = 1 << 4;
        const FIRE = 1 << 5;
        const USE = 1 << 6;
        const RELOAD = 1 << 7;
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

impl Command {
    pub const NEUTRAL: Command = Command(0);
    /// How many low bits of its `u32` form are in use.
    pub const BITS: u32 = 22;

    /// Without an aim, the direction buttons aim in eight directions.
    pub fn new(held: Buttons, aim: Option<Angle>) -> Self {
        let aim = aim.map_or(0, |aim| AIMING | (aim.steps() as u32) << AIM_SHIFT);
        Self(u32::from(held.bits()) | aim)
    }

    #[inline]
    pub fn held(self) -> Buttons {
        Buttons::from_bits_truncate(self.0 as u16)
    }

    /// Whether any of `buttons` is held.
    #[inline]
    pub fn holds(self, buttons: Buttons) -> bool {
        self.held().intersects(buttons)
    }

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
        Self::new(Self(bits).held(), Self(bits).aim())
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
