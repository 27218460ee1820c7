//! Effects and music, made from scenes alone.
//!
//! One [`Mixer`](mixer::Mixer) turns scenes into sound. [`AudioPlugin`] runs it on the sound
//! device, and [`OfflineMixer`] runs it into memory, so a movie sounds as the game did.

mod bank;
mod mix_settings;

mod device;
mod limiter;
mod live;
mod mixer;
mod music;
mod noise;
mod offline;
mod speakers;
mod voices;

pub use bank::{check_sounds, decode};
use bevy::prelude::*;
pub use live::AudioPlugin;
use ochre_sprites::Views;
pub use offline::OfflineMixer;
pub use voices::MAX_VOICES;

/// The player's settings, each from 0 to 1.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// Scales both of the others.
    pub master: f32,
    /// The volume of the music.
    pub music: f32,
    /// The volume of all other sound, the menus' too.
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 1.0,
            music: 0.7,
            effects: 1.0,
        }
    }
}

/// The centre of each view, in Tiled's pixels. A sound is heard from the nearest. Without any,
/// everything is close by.
#[derive(Clone, Debug, Default)]
pub struct Listeners(pub Vec<Vec2>);

impl Listeners {
    /// A listener in the middle of each view.
    pub fn of(views: &Views) -> Self {
        Self(views.iter().map(|view| view.area().center()).collect())
    }
}

/// Send one to play it.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuSound {
    /// The focus moved, or a value was stepped.
    Move,
    /// Something was chosen.
    Accept,
    /// A screen was left, or a value cleared.
    Back,
    /// What was asked for cannot be done.
    Refuse,
    /// Something has arrived, such as a line of chat.
    Notice,
}

impl MenuSound {
    fn name(self) -> &'static str {
        match self {
            MenuSound::Move => "menu_move",
            MenuSound::Accept => "menu_accept",
            MenuSound::Back => "menu_back",
            MenuSound::Refuse => "menu_refuse",
            MenuSound::Notice => "menu_notice",
        }
    }
}
