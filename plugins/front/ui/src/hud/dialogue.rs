//! The line of dialogue that is being spoken, with its speaker's portrait.

use bevy::prelude::*;
use ochre_scene::{LabelKind, portrait_of};

use super::MatchView;
use crate::kit::*;

const WIDTH: f32 = 280.0;

pub(super) fn show_dialogue(mut ui: Ui, game: MatchView) {
    for label in game.playing().into_iter().flat_map(|scene| &scene.labels) {
        let LabelKind::Speech {
            speaker,
            text: line,
        } = &label.kind
        else {
            continue;
        };
        let width = WIDTH.min(ui.canvas.size.x - 80.0);
        let name = (!speaker.is_empty()).then(|| text(speaker).tint(theme::HEADING));
        let words = ui.prose_line(line, ui.couch.latest_device(), width);
        let face = picture(&portrait_of(speaker))
            .style(|node| (node.max_width, node.max_height) = (px(48), px(48)));
        let plate = row([face, column(name).with([words])])
            .gap(6.0)
            .panel(Panel::Plate);
        ui.draw(Layer::Hud, stack([plate]).pad(0.0, 76.0).docked(0, -1));
    }
}
