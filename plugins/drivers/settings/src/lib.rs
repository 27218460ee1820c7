//! The player's choices, and the file that keeps them.
//!
//! This crate only holds them. The menus change them and hand each to the part that it tunes.

mod bindings;
mod file;
mod range;

use bevy::prelude::*;
pub use bindings::{Action, Bindings, DeskButton};
pub use file::{SettingsError, SettingsFile};
use ochre_core::PlayerName;
pub use range::{Percent, Ranged};
use serde::{Deserialize, Serialize};

/// Ticks between a press and its effect online, unless the player chooses otherwise.
pub const DEFAULT_INPUT_DELAY: u8 = 2;
/// The most that they may choose.
pub const MAX_INPUT_DELAY: u8 = 8;

/// Each field is a section of the file.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub game: GameSettings,
    pub video: VideoSettings,
    pub sound: SoundSettings,
    pub sticks: StickSettings,
    pub online: OnlineSettings,
    pub keys: Bindings<DeskButton>,
    pub pad: Bindings<GamepadButton>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSettings {
    /// When empty, the player is called after their slot.
    pub name: PlayerName,
    /// In percent. Online it is always 100.
    pub speed: Ranged<50, 150, 10>,
    /// Whether the best run of a level plays beside the player.
    pub ghost: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VideoSettings {
    pub fullscreen: bool,
    pub vsync: bool,
    /// Zero follows the window.
    pub interface_scale: Ranged<0, 8, 1>,
    pub shake: Percent,
    pub flashes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundSettings {
    pub master: Percent,
    pub music: Percent,
    pub effects: Percent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StickSettings {
    pub move_dead_zone: Ranged<5, 80, 5>,
    pub aim_dead_zone: Ranged<5, 80, 5>,
    pub aim_assist: Percent,
}

/// An empty text is the same as none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnlineSettings {
    pub input_delay: Ranged<0, MAX_INPUT_DELAY, 1>,
    pub lockstep: bool,
    pub panel: bool,
    pub flash_corrections: bool,
    pub signal: String,
    pub ice_servers: Vec<String>,
    pub turn_user: String,
    pub turn_password: String,
}

impl GameSettings {
    pub fn chosen_name(&self) -> Option<PlayerName> {
        (!self.name.is_empty()).then_some(self.name)
    }
}

impl Default for Settings {
    fn default() -> Self {
        let full = Percent::new(100);
        Self {
            game: GameSettings {
                name: default(),
                speed: Ranged::new(100),
                ghost: false,
            },
            video: VideoSettings {
                fullscreen: false,
                vsync: true,
                interface_scale: Ranged::new(0),
                shake: full,
                flashes: true,
            },
            sound: SoundSettings {
                master: Percent::new(80),
                music: Percent::new(70),
                effects: full,
            },
            sticks: StickSettings {
                move_dead_zone: Ranged::new(30),
                aim_dead_zone: Ranged::new(30),
                aim_assist: Percent::new(50),
            },
            online: OnlineSettings {
                input_delay: Ranged::new(DEFAULT_INPUT_DELAY.into()),
                lockstep: false,
                panel: false,
                flash_corrections: false,
                signal: default(),
                ice_servers: default(),
                turn_user: default(),
                turn_password: default(),
            },
            keys: default(),
            pad: default(),
        }
    }
}
