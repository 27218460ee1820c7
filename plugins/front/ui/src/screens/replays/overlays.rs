//! What is written over a replay besides the HUD: the players' inputs, and what they said.

use bevy::prelude::*;
use ochre_core::{Angle, Buttons, Ticks};
use ochre_replay::{Note, Playback};
use ochre_scene::PlayerView;
use ochre_sprites::{Stage, Views};

use super::Viewer;
use crate::{
    kit::*,
    menu::{AddScreen, Screen},
};

const CHAT_LIFE: Ticks = Ticks::seconds(8);
const CHAT_LINES: usize = 5;
/// Clear of the transport bar, and of a fourth player's card.
const RAISED: f32 = 58.0;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::Viewer, show_overlays);
}

fn inputs(player: &PlayerView, words: &Words) -> Element {
    let keys = Buttons::all().iter_names().map(|(name, button)| {
        let colour = if player.command.holds(button) {
            theme::GOLD
        } else {
            theme::TRACK.lighter(0.08)
        };
        text(words.get(&format!("input-{}", name.to_lowercase()))).tint(colour)
    });
    let aim = player
        .command
        .aim()
        .map(|aim| format!("{}°", aim.steps() * 360 / Angle::STEPS));
    let aim = row([spring(), text(aim.unwrap_or_default()).tint(theme::SOFT)]).width(24.0);
    row([mark(player.slot, player.colour)])
        .with(keys)
        .with([aim])
        .panel(Panel::Plate)
        .pad(5.0, 1.0)
}

fn show_overlays(
    mut ui: Ui,
    playback: If<Res<Playback>>,
    (stage, views): (Res<Stage>, Res<Views>),
    viewer: Res<Viewer>,
) {
    let Some(scene) = stage.scene() else { return };
    if !viewer.hide_inputs {
        let followed = views.iter().flat_map(|view| view.slots.iter());
        let rows = followed.filter_map(|slot| Some(inputs(scene.player(slot)?, &ui.words)));
        let rows = column(rows).gap(1.0);
        ui.draw(Layer::Chat, rows.pad(0.0, RAISED).docked(1, 1));
    }

    let (now, notes) = (playback.position(), playback.replay().notes());
    let recent = notes[..notes.partition_point(|(said, _)| *said <= now)]
        .iter()
        .rev();
    let lines = recent
        .take_while(|(said, _)| now.0 - said.0 < CHAT_LIFE.0)
        .filter_map(|(_, note)| match note {
            Note::Chat { name, text: said } => Some(
                row([text(name).tint(theme::HEADING), paragraph(said, 180.0)]).panel(Panel::Plate),
            ),
            _ => None,
        });
    let lines = column(lines.take(CHAT_LINES))
        .align(AlignItems::Start)
        .gap(1.0);
    let lines = lines.style(|node| node.flex_direction = FlexDirection::ColumnReverse);
    ui.draw(Layer::Chat, lines.docked(-1, 0));
}
