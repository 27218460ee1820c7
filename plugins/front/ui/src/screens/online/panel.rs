//! The network panel: the state of each link, and what rollback is doing.

use bevy::prelude::*;
use ochre_input::Devices;
use ochre_net::{NetStats, Online};
use ochre_settings::{Action, Settings};
use ochre_sprites::Stage;

use super::{machines, stage_name};
use crate::{
    kit::*,
    menu::{AddScreen, Screen},
};

/// How long the fast figures are gathered before they are shown, so that they can be read.
const PERIOD_SECONDS: f32 = 0.5;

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
        let links = online
            .machines
            .iter()
            .filter(|machine| !machine.local)
            .map(|machine| {
                let quality = machine.link.map_or(
                    row([text(words.get("unreached")).tint(theme::DANGER)]),
                    |link| {
                        let loss = text(words.about("loss", (link.loss * 100.0).round()));
                        row(link
                            .relayed
                            .then(|| text(words.get("relayed")).tint(theme::SOFT)))
                        .with([machines::ping(words, link.ping_ms), loss])
                    },
                );
                spread(machines::names(machine), quality)
            });
        panel = panel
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
            .with(links);
    }
    ui.draw(
        Layer::Chat,
        panel
            .style(|node| node.min_width = px(130))
            .panel(Panel::Plate)
            .docked(1, 1),
    );
}
