//! Hands each setting to the part of the game that it tunes.

use bevy::{
    prelude::*,
    window::{PresentMode, WindowMode},
};
use ochre_audio::Volumes;
use ochre_input::InputMap;
use ochre_net::NetSettings;
use ochre_runner::LocalMatch;
use ochre_settings::{Settings, VideoSettings};
use ochre_sprites::Comfort;

use crate::kit::Canvas;

/// How far full aim assist bends a shot.
const FULL_ASSIST_DEGREES: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    let on_change = (
        tune_controls,
        tune_picture,
        tune_sound,
        tune_window,
        tune_net,
    )
        .run_if(resource_changed::<Settings>);
    app.add_systems(
        First,
        (on_change, tune_speed.run_if(resource_exists::<LocalMatch>)),
    );
}

fn tune_controls(settings: Res<Settings>, mut controls: ResMut<InputMap>) {
    *controls = InputMap {
        keys: settings.keys.clone(),
        pad: settings.pad.clone(),
        move_dead_zone: settings.sticks.move_dead_zone.fraction(),
        aim_dead_zone: settings.sticks.aim_dead_zone.fraction(),
        aim_assist: settings.sticks.aim_assist.fraction() * FULL_ASSIST_DEGREES.to_radians(),
    };
}

fn tune_picture(settings: Res<Settings>, mut comfort: ResMut<Comfort>, mut canvas: ResMut<Canvas>) {
    let VideoSettings {
        shake,
        flashes,
        interface_scale,
        ..
    } = settings.video;
    (comfort.shake, comfort.flashes) = (shake.fraction(), flashes);
    comfort.corrections = settings.online.flash_corrections;
    canvas.wanted = Some(interface_scale.get().into()).filter(|scale| *scale > 0);
}

fn tune_sound(settings: Res<Settings>, mut volumes: ResMut<Volumes>) {
    volumes.master = settings.sound.master.fraction();
    volumes.music = settings.sound.music.fraction();
    volumes.effects = settings.sound.effects.fraction();
}

fn tune_window(settings: Res<Settings>, mut window: Single<&mut Window>) {
    window.present_mode = if settings.video.vsync {
        PresentMode::AutoVsync
    } else {
        PresentMode::AutoNoVsync
    };
    window.mode = match settings.video.fullscreen {
        true => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        false => WindowMode::Windowed,
    };
}

fn tune_speed(settings: Res<Settings>, mut local: ResMut<LocalMatch>) {
    local.speed_percent = settings.game.speed.get().into();
}

/// The command line's flags stand until the player changes one of these settings.
fn tune_net(
    settings: Res<Settings>,
    mut before: Local<Option<NetSettings>>,
    mut net: ResMut<NetSettings>,
) {
    let now = NetSettings::from(&settings.online);
    if before
        .replace(now.clone())
        .is_some_and(|before| before != now)
    {
        *net = now;
    }
}
