//! Keeps the screens and the match in step with each other.

use bevy::prelude::*;
use ochre_input::{Couch, Suspended};
use ochre_net::Online;
use ochre_replay::Playback;
use ochre_runner::LocalMatch;
use ochre_scene::Confirmed;
use ochre_sim::end_match;
use ochre_sprites::{CameraOptions, Stage};

use super::online::waiting_screen;
use crate::{
    hud::Role,
    kit::UiSet,
    menu::{Screen, Screens},
};

pub(super) fn plugin(app: &mut App) {
    let follow = (end_finished_match, follow_match, hold_match_under_menus);
    app.add_systems(Update, follow.after(UiSet::Draw));
}

fn end_finished_match(
    mut commands: Commands,
    mut confirmed: MessageReader<Confirmed>,
    local: Option<Res<LocalMatch>>,
) {
    if confirmed
        .read()
        .filter(|scene| scene.0.ends_match())
        .count()
        > 0
        && local.is_some()
    {
        commands.queue(end_match);
    }
}

fn follow_match(
    stage: Res<Stage>,
    (local, online): (Option<Res<LocalMatch>>, Option<Res<Online>>),
    (playback, screen): (Option<Res<Playback>>, Res<State<Screen>>),
    mut screens: ResMut<Screens>,
    mut role: ResMut<Role>,
) {
    if *screen == Screen::Demo {
        return;
    }
    let waiting = online.as_deref().map_or(Screen::Title, waiting_screen);
    screens.set_base(if playback.is_some() {
        Screen::Viewer
    } else if stage.scene().is_some() && waiting != Screen::Lobby {
        Screen::Play
    } else {
        waiting
    });
    *role = match online {
        Some(online) if online.hosting => Role::Host,
        None if local.is_some() => Role::Offline,
        _ => Role::Guest,
    };
}

fn hold_match_under_menus(
    screen: Res<State<Screen>>,
    (local, online): (Option<ResMut<LocalMatch>>, Option<Res<Online>>),
    mut suspended: ResMut<Suspended>,
    mut options: ResMut<CameraOptions>,
    mut couch: ResMut<Couch>,
) {
    let in_menu = *screen != Screen::Play;
    let zooms = matches!(screen.get(), Screen::Play | Screen::FreeCamera);
    (suspended.0, options.locked) = (in_menu, !zooms);
    couch.open = online.is_none() && !matches!(screen.get(), Screen::Typing | Screen::PadSettings);
    if let Some(mut local) = local {
        local.paused = in_menu;
    }
}
