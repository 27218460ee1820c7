//! The title screen, and the credits that it leads to.

use bevy::prelude::*;
use ochre_core::Mode;

use super::{
    catalogue::{self, Levels},
    players::couch_strip,
    setup::Setup,
};
use crate::{
    hud,
    kit::*,
    menu::{AddScreen, Gesture, Menu, Screen},
};

const LOGO_WIDTH: f32 = 224.0;
/// The height that the page takes with the logo at twice its size, and more for each way to play.
const LARGE_PAGE: f32 = 288.0;
const ENTRY_HEIGHT: f32 = 18.0;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Title, title)
        .add_screen(Screen::Credits, credits)
        .add_systems(OnEnter(Screen::Title), catalogue::forget);
}

fn title(
    mut menu: Menu,
    mut setup: ResMut<Setup>,
    mut levels: Levels,
    mut exit: MessageWriter<AppExit>,
) {
    setup.campaign = None;
    // Start is the first thing that many people press.
    if menu.focus.take(Gesture::Start) {
        menu.focus.stroke.gesture = Some(Gesture::Accept);
    }
    let modes = levels
        .registry
        .modes()
        .iter()
        .map(|rules| match rules.mode {
            Mode::DEFAULT => ("campaign".into(), rules.mode, Screen::Campaign),
            mode => (format!("mode-{mode}"), mode, Screen::Arena),
        });
    let mut entries: Vec<(String, _, _)> = modes.collect();
    if !levels.custom().is_empty() {
        entries.push(("custom".into(), Mode::DEFAULT, Screen::Custom));
    }
    let campaigns = levels.campaigns();
    let rows = entries.len() + campaigns.len() + 1;
    let has_room = menu.canvas.size.y >= LARGE_PAGE + ENTRY_HEIGHT * rows as f32;
    for (id, mode, screen) in entries {
        if menu.button(&id) {
            setup.choose(mode, &mut levels);
            menu.screens.open(screen);
        }
    }
    for campaign in campaigns {
        menu.explain(Some(menu.words.get("mod-campaign-help")));
        if menu.item(row([text(&campaign.name).clipped(118.0)]).centred()) {
            setup.choose(Mode::DEFAULT, &mut levels);
            setup.campaign = Some(campaign);
            menu.screens.open(Screen::Campaign);
        }
    }
    menu.link("host", Screen::Host);
    menu.link("join", Screen::Join);
    menu.link("replays", Screen::Replays);
    menu.link("mods", Screen::Mods);
    menu.link("settings", Screen::Settings);
    menu.link("credits", Screen::Credits);
    if menu.button("quit") {
        exit.write(AppExit::Success);
    }
    let logo = picture("logo").width(LOGO_WIDTH * if has_room { 2.0 } else { 1.0 });
    let page = stack([logo, menu.list_above(130.0, 1), menu.help()]).gap(3.0);
    let version = text(env!("CARGO_PKG_VERSION")).tint(theme::SOFT);
    let select = menu.gesture_hint(Gesture::Accept, "select");
    for element in [
        page.docked(0, 0),
        version.docked(1, 1),
        select.docked(-1, 1),
        couch_strip(&menu).docked(0, 1),
    ] {
        menu.draw(Layer::Menu, element);
    }
}

fn credits(mut menu: Menu) {
    let roll = hud::roll(&menu);
    menu.window("credits", roll.pad(12.0, 0.0));
}
