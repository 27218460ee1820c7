//! Who is in an online match, and how to bring others in or turn them out.

use bevy::prelude::*;
use ochre_net::{MachineId, MachineInfo, NetRequest, Online, PortState, Reach};

use super::{chat, copy_invite};
use crate::{
    kit::*,
    menu::{AddScreen, Menu, Screen},
};

const WIDTH: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Machines, machines);
}

pub(super) fn ping(words: &Words, milliseconds: u32) -> Element {
    text(words.about("milliseconds", milliseconds)).tint(match milliseconds {
        ..80 => theme::GOOD,
        80..180 => theme::GOLD,
        _ => theme::WARNING,
    })
}

/// A machine's first player by name, and its others by their marks.
pub(super) fn names(machine: &MachineInfo) -> Element {
    let mut seats = machine.players.iter();
    let first = seats
        .next()
        .map_or(text(machine.name).tint(theme::SOFT), |(slot, seat)| {
            badge(*slot, seat.colour, seat.name)
        });
    row([first.clipped(84.0)])
        .with(seats.map(|(slot, seat)| mark(*slot, seat.colour)))
        .gap(1.0)
}

pub(super) fn line(words: &Words, online: &Online, machine: &MachineInfo) -> Element {
    let is_host = online
        .machines
        .first()
        .is_some_and(|host| host.id == machine.id);
    let state = match machine {
        _ if is_host => icon("crown"),
        MachineInfo {
            spectating: true, ..
        } => text(words.get("watching")).tint(theme::SOFT),
        MachineInfo { ready: true, .. } => text("✓").tint(theme::GOOD),
        _ => text("…").tint(theme::FAINT),
    };
    let link = machine.link.map(|link| ping(words, link.ping_ms));
    let wins =
        (machine.wins > 0).then(|| text(words.about("win-count", machine.wins)).tint(theme::GOLD));
    spread(
        names(machine),
        row(wins)
            .with(link)
            .with([row([state]).centred().style(|node| node.min_width = px(9))]),
    )
}

/// The invite, and whom it works for.
pub(super) fn invite(words: &Words, online: &Online, width: f32) -> Element {
    let Some(invite) = &online.invite else {
        return row(online
            .port
            .map(|_| text(words.get("port-asking")).tint(theme::SOFT)));
    };
    let (advice, colour) = match (online.port, invite.reach()) {
        (Some(PortState::Refused(inside)), _) => (
            words.about("port-refused", inside.to_string()),
            theme::WARNING,
        ),
        (Some(PortState::BehindAnotherRouter), _) => {
            (words.get("port-behind-another"), theme::WARNING)
        }
        (_, Reach::ThisMachine) => (words.get("reach-machine"), theme::WARNING),
        (_, Reach::Lan) => (words.get("reach-lan"), theme::SOFT),
        (_, Reach::Internet) => (words.get("reach-internet"), theme::GOOD),
    };
    stack([
        paragraph(invite, width).centred().tint(theme::GOLD),
        paragraph(advice, width).centred().tint(colour),
    ])
    .gap(0.0)
}

/// The rows that the lobby and the pause menu both have.
pub(in crate::screens) fn shared_rows(
    menu: &mut Menu,
    commands: &mut Commands,
    online: &Online,
    requests: &mut MessageWriter<NetRequest>,
) {
    chat::send_typed(menu, requests);
    let ids = ["copy-invite", "chat", "players"];
    match menu
        .cells(None, ids.map(|id| row([menu.label(id)]).centred()).into())
        .map(|at| ids[at])
    {
        Some("chat") => chat::open(menu),
        Some("players") => menu.screens.open(Screen::Machines),
        Some(_) => online
            .invite
            .iter()
            .for_each(|invite| commands.run_system_cached_with(copy_invite, invite.clone())),
        None => {}
    }
}

fn machines(
    mut menu: Menu,
    online: Option<Res<Online>>,
    mut marked: Local<Option<MachineId>>,
    mut requests: MessageWriter<NetRequest>,
) {
    let Some(online) = online else { return };
    for machine in &online.machines {
        // A kick is for good, so it takes two presses.
        marked.take_if(|id| *id == machine.id && !menu.next_is_focused());
        let is_sure = *marked == Some(machine.id);
        if online.hosting
            && !machine.local
            && menu.clears(if is_sure { "kick-sure" } else { "kick" })
        {
            *marked = Some(machine.id);
            requests.write_batch(is_sure.then_some(NetRequest::Kick(machine.id)));
        }
        menu.item(line(&menu.words, &online, machine));
    }
    let body = stack([invite(&menu.words, &online, WIDTH), menu.list(WIDTH)]).gap(5.0);
    menu.window("players", body);
}
