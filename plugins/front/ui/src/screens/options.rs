//! The settings screens, except those for bindings.

use bevy::prelude::*;
use ochre_core::PlayerName;
use ochre_settings::{MAX_INPUT_DELAY, Ranged, Settings};

use crate::menu::{AddScreen, Menu, Screen};

const WIDTH: f32 = 280.0;
const MAX_ADDRESS: usize = 300;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Settings, sections)
        .add_screen(Screen::GameSettings, game)
        .add_screen(Screen::VideoSettings, video)
        .add_screen(Screen::SoundSettings, sound)
        .add_screen(Screen::OnlineSettings, online);
}

/// Draws rows on a copy of the settings, so that they count as changed only when they are.
pub(super) fn edit(settings: &mut ResMut<Settings>, rows: impl FnOnce(&mut Settings)) {
    let mut copy = settings.clone();
    rows(&mut copy);
    settings.set_if_neq(copy);
}

pub(super) fn name_row(menu: &mut Menu, settings: &mut Settings) {
    let mut name = settings.game.name.to_string();
    if menu.field("name", &mut name, PlayerName::MAX_CHARACTERS) {
        settings.game.name = name.into();
    }
}

fn sections(mut menu: Menu) {
    menu.link("game-settings", Screen::GameSettings);
    menu.link("video-settings", Screen::VideoSettings);
    menu.link("sound-settings", Screen::SoundSettings);
    menu.link("key-settings", Screen::KeySettings);
    menu.link("pad-settings", Screen::PadSettings);
    menu.link("online-settings", Screen::OnlineSettings);
    menu.show("settings", 160.0);
}

fn game(mut menu: Menu, mut settings: ResMut<Settings>) {
    edit(&mut settings, |settings| {
        name_row(&mut menu, settings);
        menu.slider("speed", &mut settings.game.speed);
        menu.toggle("ghost", &mut settings.game.ghost);
    });
    menu.show("game-settings", WIDTH);
}

fn video(mut menu: Menu, mut settings: ResMut<Settings>) {
    edit(&mut settings, |Settings { video, .. }| {
        menu.toggle("fullscreen", &mut video.fullscreen);
        menu.toggle("vsync", &mut video.vsync);
        let scales: Vec<_> = (0..=menu.canvas.largest_scale as i32)
            .map(Ranged::new)
            .collect();
        menu.choice(
            "interface-scale",
            &mut video.interface_scale,
            &scales,
            |words, scale| words.about("scale", scale.get()),
        );
        menu.slider("shake", &mut video.shake);
        menu.toggle("flashes", &mut video.flashes);
    });
    menu.show("video-settings", WIDTH);
}

fn sound(mut menu: Menu, mut settings: ResMut<Settings>) {
    edit(&mut settings, |Settings { sound, .. }| {
        menu.slider("master-volume", &mut sound.master);
        menu.slider("music-volume", &mut sound.music);
        menu.slider("effects-volume", &mut sound.effects);
    });
    menu.show("sound-settings", WIDTH);
}

fn online(mut menu: Menu, mut settings: ResMut<Settings>) {
    edit(&mut settings, |Settings { online, .. }| {
        let fixed = (0..=MAX_INPUT_DELAY.into()).map(|ticks| Some(Ranged::new(ticks)));
        let delays: Vec<_> = [None].into_iter().chain(fixed).collect();
        let mut delay = (!online.adaptive_delay).then_some(online.input_delay);
        menu.choice(
            "input-delay",
            &mut delay,
            &delays,
            |words, delay| match delay {
                Some(delay) => words.about("ticks", delay.get()),
                None => words.get("adaptive-delay"),
            },
        );
        online.adaptive_delay = delay.is_none();
        online.input_delay = delay.unwrap_or(online.input_delay);
        menu.toggle("lockstep", &mut online.lockstep);
        menu.toggle("network-panel", &mut online.panel);
        menu.toggle("flash-corrections", &mut online.flash_corrections);
        menu.field("signal", &mut online.signal, MAX_ADDRESS);
        let mut servers = online.ice_servers.join(" ");
        if menu.field("ice-servers", &mut servers, MAX_ADDRESS) {
            online.ice_servers = servers.split_whitespace().map(String::from).collect();
        }
        menu.field("turn-user", &mut online.turn_user, MAX_ADDRESS);
        // It is never shown again, since screens get shared.
        let mut password = String::new();
        if menu.field("turn-password", &mut password, MAX_ADDRESS) {
            online.turn_password = password;
        }
    });
    menu.show("online-settings", WIDTH);
}
