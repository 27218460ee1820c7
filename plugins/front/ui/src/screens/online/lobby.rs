//! The lobby: the host chooses the match, and the others say when they are ready.

use bevy::prelude::*;
use ochre_input::Devices;
use ochre_level::Registry;
use ochre_net::{NetRequest, NetStage, Online};
use ochre_settings::{Action, Settings};
use ochre_sprites::PLAYER_COLOURS;

use super::{chat, download_bar, machines};
use crate::{
    kit::*,
    menu::{AddScreen, Menu, Screen},
    screens::{
        catalogue::{self, Levels},
        setup::{Setup, WIDTH},
    },
};

const SIDE: f32 = 200.0;
/// More machines than this are counted, and listed on a screen of their own.
const MAX_LISTED: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Lobby, lobby)
        .add_systems(Update, adopt_match.in_set(UiSet::Prepare))
        .add_systems(OnEnter(Screen::Lobby), catalogue::forget);
}

/// The host's rows start from what the lobby is set to play.
fn adopt_match(
    registry: Res<Registry>,
    online: Option<Res<Online>>,
    mut setup: ResMut<Setup>,
    mut adopted: Local<bool>,
) {
    let hosted = online.filter(|online| online.hosting && online.stage == NetStage::Lobby);
    if !std::mem::replace(&mut *adopted, hosted.is_some())
        && let Some(online) = hosted
    {
        setup.adopt(&online, &registry);
    }
}

/// What the host has chosen, for the others to read.
fn summary(words: &Words, online: &Online, registry: &Registry) -> Element {
    let Some(settings) = &online.settings else {
        return row([]);
    };
    let unit = registry.mode(settings.mode).results.unit();
    let limit = format!("{}-limit", unit.unwrap_or_default());
    let facts = [
        ("mode", Some(words.name("mode", settings.mode))),
        ("level", Some(online.title.clone())),
        ("skill", Some(words.name("skill", settings.skill))),
        ("rivals", (online.bots > 0).then(|| online.bots.to_string())),
        (
            &limit,
            unit.and(settings.point_limit)
                .map(|frags| frags.to_string()),
        ),
        (
            "time-limit",
            settings.time_limit.map(ochre_core::Ticks::as_clock),
        ),
    ];
    let line = |(id, value): (_, Option<String>)| {
        Some(spread(
            text(words.get(id)).tint(theme::SOFT),
            text(value?).clipped(150.0),
        ))
    };
    column(facts.into_iter().filter_map(line)).panel(Panel::Field)
}

fn colour_rows(menu: &mut Menu, online: &Online, requests: &mut MessageWriter<NetRequest>) {
    let here = online.machines.iter().filter(|machine| machine.local);
    for (player, (slot, seat)) in here.flat_map(|machine| &machine.players).enumerate() {
        let step = menu.stepper("colour", badge(*slot, seat.colour, seat.name));
        if step != 0 {
            let colour = (i32::from(seat.colour) + step).rem_euclid(PLAYER_COLOURS.into()) as u8;
            requests.write(NetRequest::SetColour { player, colour });
        }
    }
}

fn host_rows(menu: &mut Menu, setup: &mut Setup, levels: &mut Levels) {
    let mut mode = setup.mode;
    let modes: Vec<_> = levels
        .registry
        .modes()
        .iter()
        .map(|rules| rules.mode)
        .collect();
    if menu.choice("mode", &mut mode, &modes, |words, mode| {
        words.name("mode", mode)
    }) {
        setup.choose(mode, levels);
    }
    setup.level_row(menu, levels);
    setup.rule_rows(menu, &levels.registry);
}

fn lobby(
    mut menu: Menu,
    mut commands: Commands,
    (online, settings, devices): (Option<Res<Online>>, Res<Settings>, Devices),
    (mut setup, mut levels): (ResMut<Setup>, Levels),
    mut requests: MessageWriter<NetRequest>,
) {
    let Some(online) = online else { return };
    // The key may have been bound to one that works the menu.
    if devices.anyone_pressed(Action::Chat) && menu.focus.stroke.gesture.is_none() {
        chat::open(&mut menu);
    }
    let mut ready = online
        .machines
        .iter()
        .any(|machine| machine.local && machine.ready);
    if online.hosting {
        if menu.button("start") {
            requests.write(NetRequest::Start);
        }
    } else if menu.toggle("ready", &mut ready) {
        requests.write(NetRequest::SetReady(ready));
    }
    machines::shared_rows(&mut menu, &mut commands, &online, &mut requests);
    colour_rows(&mut menu, &online, &mut requests);
    if online.hosting {
        let before = setup.clone();
        host_rows(&mut menu, &mut setup, &mut levels);
        if *setup != before {
            requests.write(NetRequest::Configure(Box::new(setup.plan(
                &settings,
                &menu.couch,
                &levels.registry,
            ))));
        }
    }
    let left = column([menu.list(WIDTH)])
        .with((!online.hosting).then(|| summary(&menu.words, &online, &levels.registry)))
        .gap(4.0);
    let more = online
        .machines
        .len()
        .checked_sub(MAX_LISTED + 1)
        .map(|more| text(menu.words.about("more-machines", more + 1)));
    let people = online
        .machines
        .iter()
        .take(MAX_LISTED)
        .map(|machine| machines::line(&menu.words, &online, machine));
    let people = column(people).with(more).panel(Panel::Field);
    let right = column([people, chat::log(&menu.words, &online, SIDE).grow()])
        .gap(4.0)
        .width(SIDE);
    let sides = row([left, right]).gap(6.0).align(AlignItems::Stretch);
    let body = stack([machines::invite(&menu.words, &online, WIDTH + SIDE), sides])
        .with(download_bar(&menu.words, &online))
        .gap(4.0);
    if menu.frame(menu.words.get("lobby"), body) {
        menu.screens.open(Screen::Leave);
    }
}
