//! The screens of online play. They send `NetRequest`s, and show what `ochre_net` reports.

mod chat;
mod connect;
mod lobby;
mod machines;
mod panel;
mod spectate;

use bevy::{clipboard::Clipboard, prelude::*};
use ochre_net::{Invite, Lag, NetNotice, NetStage, Online};

use crate::{Notice, kit::*, menu::Screen};

pub(super) use machines::shared_rows;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        chat::plugin,
        connect::plugin,
        lobby::plugin,
        machines::plugin,
        panel::plugin,
        spectate::plugin,
    ))
    .add_systems(Update, pass_on_notices.in_set(UiSet::Prepare))
    .add_systems(
        Update,
        show_waits
            .run_if(resource_exists::<Online>)
            .in_set(UiSet::Draw),
    );
}

/// The screen for a machine that is online and has no scene to show.
pub(super) fn waiting_screen(online: &Online) -> Screen {
    if online.stage == NetStage::Lobby {
        Screen::Lobby
    } else {
        Screen::Connecting
    }
}

fn stage_name(words: &Words, stage: NetStage) -> String {
    words.get(match stage {
        NetStage::Connecting => "stage-connecting",
        NetStage::Downloading => "stage-downloading",
        NetStage::Lobby => "stage-lobby",
        NetStage::Playing => "stage-playing",
        NetStage::Spectating => "stage-spectating",
        NetStage::Regrouping => "stage-regrouping",
        NetStage::Rejoining => "stage-rejoining",
    })
}

/// How much of the match's files has come, while they are coming.
fn download_bar(words: &Words, online: &Online) -> Option<Element> {
    let (done, all) = online.download?;
    let figures = format!("{:.1} / {:.1}", done as f32 / 1e6, all as f32 / 1e6);
    let share = done as f32 / all.max(1) as f32;
    Some(row([
        bar(share, theme::GOOD, 120.0, 4.0),
        text(words.about("megabytes", figures)),
    ]))
}

fn copy_invite(
    In(invite): In<Invite>,
    clipboard: Option<ResMut<Clipboard>>,
    words: Res<Words>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write(
        match clipboard.map(|mut clipboard| clipboard.set_text(invite.to_string())) {
            Some(Ok(())) => Notice::Info(words.get("invite-copied")),
            _ => Notice::Problem(words.about("invite-not-copied", invite.to_string())),
        },
    );
}

fn pass_on_notices(
    mut news: MessageReader<NetNotice>,
    screen: Res<State<Screen>>,
    words: Res<Words>,
    mut notices: MessageWriter<Notice>,
) {
    // In play the feed names those who come and go, and the lobby shows its invite.
    let in_lobby = matches!(
        screen.get(),
        Screen::Lobby | Screen::Host | Screen::Connecting
    );
    notices.write_batch(news.read().filter_map(|news| match news {
        NetNotice::Invite(invite) if !in_lobby => Some(Notice::Lasting(
            words.about("new-invite", invite.to_string()),
        )),
        NetNotice::Joined(name) if in_lobby => Some(Notice::Info(
            words.about("machine-joined", name.to_string()),
        )),
        NetNotice::Left(name) if in_lobby => {
            Some(Notice::Info(words.about("machine-left", name.to_string())))
        }
        NetNotice::Desync { sections, report } => {
            let report = report
                .as_ref()
                .map(|file| words.about("desync-report", file.display().to_string()));
            Some(Notice::Problem(format!(
                "{} {}",
                words.about("desync", sections.join(", ")),
                report.unwrap_or_default()
            )))
        }
        NetNotice::Refused(error) | NetNotice::Ended(Some(error)) => {
            Some(Notice::Problem(error.to_string()))
        }
        _ => None,
    }));
}

fn show_waits(mut ui: Ui, online: Res<Online>, screen: Res<State<Screen>>) {
    let own = online.machines.iter().find(|machine| machine.local);
    let reason = match (online.stage, own.and_then(|machine| machine.lag)) {
        (NetStage::Regrouping | NetStage::Rejoining | NetStage::Downloading, _) => {
            stage_name(&ui.words, online.stage)
        }
        (_, Some(Lag::Silent)) => ui.words.get("you-are-cut-off"),
        (_, Some(Lag::Busy | Lag::CatchingUp)) => ui.words.get("you-are-away"),
        _ => return,
    };
    if *screen == Screen::Play {
        let wait = tally("clock", reason).panel(Panel::Plate);
        let progress = download_bar(&ui.words, &online).map(|it| it.panel(Panel::Plate));
        ui.draw(
            Layer::Chat,
            stack([wait]).with(progress).pad(0.0, 80.0).docked(0, -1),
        );
    }
}
