//! The network panel: the state of each link, and what rollback is doing.

use bevy::prelude::*;
use ochre_input::Devices;
use ochre_net::{Lag, MachineInfo, NetStage, NetStats, Online};
use ochre_settings::{Action, Settings};
use ochre_sprites::Stage;

use super::{machines, stage_name};
use crate::{
    hud::lag,
    kit::*,
    menu::{AddScreen, Screen},
};

/// How long the fast figures are gathered before they are shown, so that they can be read.
const PERIOD_SECONDS: f32 = 0.5;
/// The most machines that are listed. Those that lag come first.
const MAX_LISTED: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Play, toggle).add_systems(
        Update,
        show.run_if(|settings: Res<Settings>| settings.online.panel)
            .in_set(UiSet::Draw),
    );
}

fn toggle(devices: Devices, mut settings: ResMut<Settings>) {
    if devices.anyone_pressed(Action::Network) {
        settings.online.panel ^= true;
    }
}

#[derive(Clone, Copy, Default)]
struct Period {
    seconds: f32,
    frames: f32,
    deepest: u32,
    furthest: f32,
}

fn machine_line(words: &Words, machine: &MachineInfo) -> Element {
    let link = if machine.lag == Some(Lag::Silent) {
        None
    } else {
        machine.link
    };
    let link = link.map(|link| {
        let loss = text(words.about("loss", (link.loss * 100.0).round()));
        row(link
            .relayed
            .then(|| text(words.get("relayed")).tint(theme::SOFT)))
        .with([machines::ping(words, link.ping_ms), loss])
    });
    let reason = machine.lag.map(|it| lag::reason(words, it));
    let unlinked = (link.is_none() && reason.is_none())
        .then(|| text(words.get("unreached")).tint(theme::SOFT));
    spread(
        machines::names(machine),
        row(reason).with(link).with(unlinked),
    )
}

fn show(
    mut ui: Ui,
    stage: Res<Stage>,
    online: Option<Res<Online>>,
    figures: Res<NetStats>,
    mut periods: Local<[Period; 2]>,
) {
    let [shown, open] = &mut *periods;
    *open = Period {
        seconds: open.seconds + ui.time.delta_secs(),
        frames: open.frames + 1.0,
        deepest: open.deepest.max(figures.rollback_depth),
        furthest: open.furthest.max(stage.correction()),
    };
    if open.seconds >= PERIOD_SECONDS {
        *shown = std::mem::take(open);
    }
    if stage.scene().is_none() {
        return;
    }
    let words = &ui.words;
    let line = |id: &str, value: String| spread(text(words.get(id)).tint(theme::SOFT), text(value));
    let rate = |bytes: u64| {
        words.about(
            "kilobytes-a-second",
            format!("{:.1}", bytes as f32 / 1000.0),
        )
    };
    let state = online.as_ref().map_or(words.get("offline"), |online| {
        stage_name(words, online.stage)
    });
    let frame_rate = shown.frames / shown.seconds.max(PERIOD_SECONDS);
    let mut panel = column([
        text(state).tint(theme::HEADING),
        line("net-frames", format!("{frame_rate:.0}")),
    ]);
    if let Some(online) = &online {
        let mut others: Vec<_> = online
            .machines
            .iter()
            .filter(|it| !it.local || it.lag.is_some())
            .collect();
        others.sort_by_key(|it| (it.lag.is_none(), it.lag, it.link.is_none()));
        let links = others
            .iter()
            .take(MAX_LISTED)
            .map(|machine| machine_line(words, machine));
        let more = others
            .len()
            .checked_sub(MAX_LISTED)
            .filter(|&count| count > 0);
        let more = more.map(|count| text(words.about("more-machines", count)).tint(theme::SOFT));
        let delay = line("net-delay", words.about("ticks", figures.input_delay.0));
        let role = line(
            "net-role",
            words.get(if figures.is_hub {
                "role-hub"
            } else {
                "role-leaf"
            }),
        );
        let is_playing = online.stage == NetStage::Playing;
        panel = panel
            .with(is_playing.then_some(delay))
            .with((is_playing && figures.peers >= MAX_LISTED).then_some(role))
            .with([
                line("net-sent", rate(figures.sent_per_second)),
                line("net-received", rate(figures.received_per_second)),
                line("net-depth", shown.deepest.to_string()),
                line("net-rollbacks", figures.rollbacks.to_string()),
                line(
                    "net-correction",
                    words.about("pixels", shown.furthest.round()),
                ),
                line("net-desyncs", figures.desyncs.to_string()),
            ])
            .with(links)
            .with(more);
    }
    ui.draw(
        Layer::Chat,
        panel
            .style(|node| node.min_width = px(130))
            .panel(Panel::Plate)
            .docked(1, 1),
    );
}
