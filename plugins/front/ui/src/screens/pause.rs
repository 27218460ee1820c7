//! The keys that work during play, and the pause menu.

use bevy::prelude::*;
use ochre_core::LevelPhase;
use ochre_input::{Devices, PadLost};
use ochre_level::Content;
use ochre_net::{NetRequest, NetStage, Online};
use ochre_runner::{LocalCommands, LocalMatch};
use ochre_scene::Destinations;
use ochre_settings::Action;
use ochre_sim::{Control, end_match};

use super::online::shared_rows;
use crate::{
    Notice,
    hud::{Role, ScoresWanted, Settled},
    kit::*,
    menu::{AddScreen, Gesture, Menu, Screen, Screens},
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Play, play)
        .add_screen(Screen::Play, ask_for_rematch)
        .add_screen(Screen::Pause, pause)
        .add_screen(Screen::PickLevel, pick_level)
        .add_screen(Screen::Leave, leave)
        .add_systems(Update, pause_when_pads_change)
        .add_systems(OnExit(Screen::Play), |mut scores: ResMut<ScoresWanted>| {
            scores.0 = false
        });
}

fn play(mut menu: Menu, devices: Devices, mut scores: ResMut<ScoresWanted>) {
    scores.0 = devices.anyone_holds(Action::Scores);
    let escaped = menu.focus.stroke.from_keyboard && menu.took(Gesture::Back);
    if escaped || menu.took(Gesture::Start) || devices.anyone_pressed(Action::Menu) {
        menu.screens.open(Screen::Pause);
    }
}

fn offers_rematch(settled: &Settled, role: Role) -> bool {
    let is_over = settled
        .0
        .as_ref()
        .is_some_and(|scene| scene.phase == LevelPhase::Stats && scene.results.is_round());
    is_over && role.directs()
}

fn ask_for_rematch(
    devices: Devices,
    settled: Res<Settled>,
    role: Res<Role>,
    mut local: ResMut<LocalCommands>,
) {
    if devices.anyone_pressed(Action::Reload) && offers_rematch(&settled, *role) {
        local.control = Some(Control::Rematch);
    }
}

fn pause_when_pads_change(
    mut lost: MessageReader<PadLost>,
    found: Query<(), Added<Gamepad>>,
    (screen, local): (Res<State<Screen>>, Option<Res<LocalMatch>>),
    words: Res<Words>,
    mut screens: ResMut<Screens>,
    mut notices: MessageWriter<Notice>,
) {
    let lost = lost
        .read()
        .map(|PadLost(place)| words.about("pad-lost", place + 1));
    for change in lost.chain(found.iter().map(|()| words.get("pad-found"))) {
        notices.write(Notice::Info(change));
        if *screen == Screen::Play && local.is_some() {
            screens.open(Screen::Pause);
        }
    }
}

fn pause(
    mut menu: Menu,
    mut commands: Commands,
    (settled, role, destinations): (Res<Settled>, Res<Role>, Res<Destinations>),
    (offline, online): (Option<Res<LocalMatch>>, Option<Res<Online>>),
    mut requests: MessageWriter<NetRequest>,
    mut local: ResMut<LocalCommands>,
) {
    let mut resume = menu.took(Gesture::Start) | menu.button("resume");
    let is_playing = settled
        .0
        .as_ref()
        .is_some_and(|scene| scene.phase == LevelPhase::Playing);
    let directs = is_playing && role.directs();
    let controls = [
        ("restart", Control::Restart, directs),
        ("skip", Control::Skip, directs && destinations.can_skip),
        ("rematch", Control::Rematch, offers_rematch(&settled, *role)),
    ];
    for (id, control, offered) in controls {
        if offered && menu.button(id) {
            (local.control, resume) = (Some(control), true);
        }
    }
    if directs {
        menu.link("pick-level", Screen::PickLevel);
    }
    if offline.is_some() {
        menu.link("players", Screen::Players);
    }
    if let Some(online) = &online {
        if online.hosting && menu.button("back-to-lobby") {
            requests.write(NetRequest::ReturnToLobby);
            resume = true;
        }
        shared_rows(&mut menu, &mut commands, online, &mut requests);
    }
    menu.link("settings", Screen::Settings);
    menu.link("leave", Screen::Leave);
    if offline.is_some() {
        menu.show("paused", 150.0);
    } else {
        menu.show("menu", 220.0);
    }
    if resume {
        menu.screens.back();
    }
}

/// One press too many must not end a match, or close a lobby that friends are in.
fn leave(
    mut menu: Menu,
    mut commands: Commands,
    online: Option<Res<Online>>,
    mut requests: MessageWriter<NetRequest>,
) {
    let in_lobby = online
        .as_ref()
        .is_some_and(|online| online.stage == NetStage::Lobby);
    if menu.button("stay") {
        menu.screens.back();
    }
    if menu.button(if in_lobby { "leave-it" } else { "leave" }) {
        match online {
            Some(_) => _ = requests.write(NetRequest::Leave),
            None => commands.queue(end_match),
        }
    }

    menu.show(
        if in_lobby {
            "leave-lobby"
        } else {
            "leave-match"
        },
        180.0,
    );
}

fn pick_level(
    mut menu: Menu,
    content: Option<Res<Content>>,
    destinations: Res<Destinations>,
    mut previews: Previews,
    mut local: ResMut<LocalCommands>,
) {
    let mut preview = None;
    for (id, level) in content.iter().flat_map(|content| content.levels()) {
        if menu.next_is_focused() {
            preview = Some(previews.of(&level.map));
        }
        let area = text(menu.words.name("area", &level.area)).tint(theme::SOFT);
        let title = text(&level.map.title).clipped(130.0);
        if destinations.locked.contains(&id) {
            menu.explain(Some(menu.words.get("level-locked")));
            menu.item(spread(row([icon("lock"), title.tint(theme::FAINT)]), area));
        } else if menu.item(spread(title, area)) {
            local.control = Some(Control::Pick(id));
            menu.screens.close_all();
        }
    }
    let body = row([menu.list(220.0)]).with(preview).gap(8.0);
    menu.window("pick-level", body);
}
