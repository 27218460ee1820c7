//! Lets a spectator choose whom to follow.

use bevy::prelude::*;
use ochre_core::Slot;
use ochre_input::Devices;
use ochre_net::Online;
use ochre_settings::Action;
use ochre_sprites::{CameraTarget, Stage};

use crate::{
    kit::*,
    menu::{AddScreen, Screen},
};

pub(super) fn plugin(app: &mut App) {
    let unfollow = |mut focus: ResMut<CameraTarget>| *focus = CameraTarget::Local;
    app.add_screen(Screen::Play, spectate)
        .add_systems(Update, unfollow.run_if(resource_removed::<Online>));
}

fn spectate(
    mut ui: Ui,
    devices: Devices,
    (stage, online): (Res<Stage>, Option<Res<Online>>),
    mut focus: ResMut<CameraTarget>,
    mut followed: Local<Slot>,
) {
    let watches = online.is_some_and(|online| {
        online
            .machines
            .iter()
            .any(|machine| machine.local && machine.spectating)
    });
    let Some(players) = stage
        .scene()
        .map(|scene| &scene.players)
        .filter(|players| watches && !players.is_empty())
    else {
        return;
    };
    let pressed = |action| usize::from(devices.anyone_pressed(action));
    let step = pressed(Action::Right)
        + pressed(Action::Fire)
        + pressed(Action::Left) * (players.len() - 1);
    let at = players
        .iter()
        .position(|player| player.slot == *followed)
        .unwrap_or(0);
    let player = &players[(at + step) % players.len()];
    *followed = player.slot;
    *focus = CameraTarget::Slots([player.slot].into_iter().collect());
    let prompt = |action| ui.prompt(action, ui.couch.latest_device());
    let name = badge(player.slot, player.colour, player.name);
    let strip = row([
        prompt(Action::Left),
        ui.label("stage-spectating"),
        name,
        prompt(Action::Right),
    ])
    .gap(6.0);
    ui.draw(Layer::Chat, strip.panel(Panel::Plate).docked(0, 1));
}
