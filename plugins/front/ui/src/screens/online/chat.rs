//! Chat, in the lobby and in play.

use std::collections::VecDeque;

use bevy::prelude::*;
use ochre_audio::MenuSound;
use ochre_input::Devices;
use ochre_net::{ChatLine, MAX_CHAT, NetNotice, NetRequest, Online};
use ochre_settings::Action;
use ochre_sprites::Stage;

use crate::{
    kit::*,
    menu::{AddScreen, Menu, Screen},
};

const MAX_LINES: usize = 6;
const LINE_SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Play, chat_in_play)
        .add_systems(Update, show_recent.in_set(UiSet::Draw));
}

pub(super) fn open(menu: &mut Menu) {
    menu.ask("chat", "", MAX_CHAT);
}

pub(super) fn send_typed(menu: &mut Menu, requests: &mut MessageWriter<NetRequest>) {
    requests.write_batch(
        menu.entry
            .collect()
            .filter(|line| !line.is_empty())
            .map(NetRequest::Say),
    );
}

fn spoken(line: &ChatLine, width: f32) -> Element {
    let name = text(line.name).tint(theme::HEADING);
    flow([name], width).with(word_by_word(&line.text, width))
}

/// The latest lines, as many as fit in the room that it is given.
pub(super) fn log(words: &Words, online: &Online, width: f32) -> Element {
    let lines = online
        .chat
        .iter()
        .rev()
        .take(2 * MAX_LINES)
        .rev()
        .map(|line| spoken(line, width - 12.0));
    let empty = online
        .chat
        .is_empty()
        .then(|| text(words.get("no-chat")).tint(theme::FAINT));
    let lines = column(lines)
        .with(empty)
        .justify(JustifyContent::End)
        .covering();
    let room = column([lines])
        .grow()
        .style(|node| (node.min_height, node.overflow) = (px(4.0 * LINE), Overflow::clip()));
    column([room]).panel(Panel::Field)
}

fn chat_in_play(
    mut menu: Menu,
    devices: Devices,
    online: Option<Res<Online>>,
    mut requests: MessageWriter<NetRequest>,
) {
    send_typed(&mut menu, &mut requests);
    if online.is_some() && devices.anyone_pressed(Action::Chat) {
        open(&mut menu);
    }
}

fn show_recent(
    mut ui: Ui,
    stage: Res<Stage>,
    mut news: MessageReader<NetNotice>,
    mut sounds: MessageWriter<MenuSound>,
    mut recent: Local<VecDeque<(ChatLine, f32)>>,
) {
    let now = ui.time.elapsed_secs();
    for news in news.read() {
        if let NetNotice::Chat(line) = news {
            recent.push_front((line.clone(), now + LINE_SECONDS));
            sounds.write(MenuSound::Notice);
        }
    }
    recent.truncate(MAX_LINES);
    recent.retain(|(_, until)| now < *until);
    if stage.scene().is_none() {
        return;
    }
    let lines = recent.iter().rev().map(|(line, until)| {
        row([spoken(line, 260.0)])
            .panel(Panel::Plate)
            .pad(5.0, 1.0)
            .faded(until - now)
    });
    ui.draw(
        Layer::Chat,
        column(lines)
            .align(AlignItems::Start)
            .gap(1.0)
            .pad(0.0, 24.0)
            .docked(-1, 1),
    );
}
