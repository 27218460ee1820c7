//! The player's choices: loaded at the start, passed on to whatever they tune, and saved.

mod apply;
mod file;
mod range;

use bevy::prelude::*;
pub use file::{SettingsError, SettingsFile};
use ochre_core::PlayerName;
use ochre_input::{Bindings, DeskButton};
use ochre_net::{MAX_INPUT_DELAY, NetSettings};
pub use range::{Percent, Ranged};
use serde::{Deserialize, Serialize};

use crate::{Notice, kit::Words};

/// Each field is a section of the file.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub game: Game,
    pub video: Video,
    pub sound: Sound,
    pub sticks: Sticks,
    pub online: Online,
    pub keys: Bindings<DeskButton>,
    pub pad: Bindings<GamepadButton>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    /// When empty, the player is called after their slot.
    pub name: PlayerName,
    /// In percent. Online it is always 100.
    pub speed: Ranged<50, 150, 10>,
    /// Whether the best run of a level plays beside the player.
    pub ghost: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Video {
    pub fullscreen: bool,
    pub vsync: bool,
    /// Zero follows the window.
    pub interface_scale: Ranged<0, 8, 1>,
    pub shake: Percent,
    pub flashes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    pub master: Percent,
    pub music: Percent,
    pub effects: Percent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sticks {
    pub move_dead_zone: Ranged<5, 80, 5>,
    pub aim_dead_zone: Ranged<5, 80, 5>,
    pub aim_assist: Percent,
}

/// An empty text is the same as none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Online {
    pub input_delay: Ranged<0, MAX_INPUT_DELAY, 1>,
    pub lockstep: bool,
    pub panel: bool,
    pub flash_corrections: bool,
    pub signal: String,
    pub ice_servers: Vec<String>,
    pub turn_user: String,
    pub turn_password: String,
}

impl Game {
    pub fn chosen_name(&self) -> Option<PlayerName> {
        (!self.name.is_empty()).then_some(self.name)
    }
}

impl Online {
    pub fn net(&self) -> NetSettings {
        let given = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        NetSettings {
            input_delay: self.input_delay.get(),
            lockstep: self.lockstep,
            signal: given(&self.signal),
            ice_servers: self.ice_servers.clone(),
            turn_user: given(&self.turn_user),
            turn_password: given(&self.turn_password),
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        let full = Percent::new(100);
        Self {
            game: Game {
                name: default(),
                speed: Ranged::new(100),
                ghost: false,
            },
            video: Video {
                fullscreen: false,
                vsync: true,
                interface_scale: Ranged::new(0),
                shake: full,
                flashes: true,
            },
            sound: Sound {
                master: Percent::new(80),
                music: Percent::new(70),
                effects: full,
            },
            sticks: Sticks {
                move_dead_zone: Ranged::new(30),
                aim_dead_zone: Ranged::new(30),
                aim_assist: Percent::new(50),
            },
            online: Online {
                input_delay: Ranged::new(NetSettings::default().input_delay.into()),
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

/// What the file holds, as far as this run knows.
#[derive(Resource)]
struct Saved(Settings);

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let file = world.resource::<SettingsFile>();
    let (settings, faults) = file.load();
    let path = file.0.display().to_string();
    for fault in faults {
        let problem = format!("{path}: {fault}");
        warn!("{problem}");
        world.write_message(Notice::Problem(problem));
    }
    app.insert_resource(Saved(settings.clone()))
        .insert_resource(settings.online.net())
        .insert_resource(settings)
        .add_plugins(apply::plugin)
        .add_systems(Last, save.run_if(resource_changed::<Settings>));
}

fn save(
    settings: Res<Settings>,
    file: Res<SettingsFile>,
    words: Res<Words>,
    mut saved: ResMut<Saved>,
    mut notices: MessageWriter<Notice>,
) {
    if saved.0 == *settings {
        return;
    }
    saved.0 = settings.clone();
    if let Err(error) = file.save(&settings) {
        let cause = format!("{}: {error}", file.0.display());
        notices.write(Notice::Problem(words.about("settings-not-saved", cause)));
    }
}
