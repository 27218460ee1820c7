//! The player's choices, and the file that keeps them.
//!
//! This crate only holds them. The menus change them and hand each to the part that it tunes.

mod bindings;
mod file;
mod range;

use bevy::prelude::*;
pub use bindings::{Action, Bindings, KeyOrMouse};
pub use file::{SettingsError, SettingsFile};
use ochre_core::PlayerName;
pub use range::{Percent, Ranged};
use serde::{Deserialize, Serialize};

/// The fixed input delay that a player is offered first.
const DEFAULT_INPUT_DELAY: u8 = 2;
/// The most input delay that a player may choose.
pub const MAX_INPUT_DELAY: u8 = 8;

/// Each field is a section of the file.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The player's name, and how offline matches run.
    pub game: GameSettings,
    /// The window and the picture.
    pub video: VideoSettings,
    /// The volumes.
    pub sound: SoundSettings,
    /// How a pad's sticks respond.
    pub sticks: StickSettings,
    /// The netcode, and the servers that it uses.
    pub online: OnlineSettings,
    /// What the keyboard and the mouse do.
    pub keys: Bindings<KeyOrMouse>,
    /// What the buttons of every pad do.
    pub pad: Bindings<GamepadButton>,
}

/// The `[game]` section.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSettings {
    /// When empty, the player is called after their slot.
    pub name: PlayerName,
    /// In percent. Online it is always 100.
    pub speed: Ranged<50, 150, 10>,
    /// Whether the best run of a level plays beside the player.
    pub ghost: bool,
}

/// The `[video]` section.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VideoSettings {
    /// Whether the window fills its monitor.
    pub fullscreen: bool,
    /// Whether frames wait for the monitor.
    pub vsync: bool,
    /// Zero follows the window.
    pub interface_scale: Ranged<0, 8, 1>,
    /// How much of the screen's shake is kept.
    pub shake: Percent,
    /// Whether sudden bright light is shown, such as a muzzle's flash.
    pub flashes: bool,
}

/// The `[sound]` section.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundSettings {
    /// Scales both of the others.
    pub master: Percent,
    /// The volume of the music.
    pub music: Percent,
    /// The volume of all other sound, the menus' too.
    pub effects: Percent,
}

/// The `[sticks]` section.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StickSettings {
    /// The percentage of the left stick's travel that does nothing.
    pub move_dead_zone: Ranged<5, 80, 5>,
    /// The same for the right stick.
    pub aim_dead_zone: Ranged<5, 80, 5>,
    /// How far the right stick's aim bends towards a target.
    pub aim_assist: Percent,
}

/// An empty text is the same as none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnlineSettings {
    /// Whether the input delay follows the link, in place of `input_delay`.
    pub adaptive_delay: bool,
    /// Ticks between a press and its effect. More of them mean shorter rollbacks.
    pub input_delay: Ranged<0, MAX_INPUT_DELAY, 1>,
    /// Whether to wait for the others' input instead of predicting it.
    pub lockstep: bool,
    /// Whether the network panel shows.
    pub panel: bool,
    /// Whether players flash as a rollback moves them.
    pub flash_corrections: bool,
    /// A signalling server's URL, in place of the built-in server.
    pub signal: String,
    /// `stun:` and `turn:` URLs.
    pub ice_servers: Vec<String>,
    /// The user name for those TURN servers.
    pub turn_user: String,
    /// Their password, which is stored as plain text.
    pub turn_password: String,
}

impl GameSettings {
    /// The name, unless it was left empty.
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
                adaptive_delay: true,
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
