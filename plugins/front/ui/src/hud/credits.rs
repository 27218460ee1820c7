//! The credits, which roll after the ending.

use bevy::prelude::*;
use ochre_core::LevelPhase;

use super::{MatchView, player_badge};
use crate::kit::*;

/// Who and what made the game. A line that starts with `#` is a heading.
pub fn roll(ui: &Ui) -> Element {
    let line = |line: &str| match line.strip_prefix("# ") {
        Some(title) => {
            row([text(title).tint(theme::HEADING)]).style(|node| node.margin.top = px(6))
        }
        None => text(line),
    };
    stack(ui.words.get("credits-roll").lines().map(line)).gap(0.0)
}

pub(super) fn show_credits(mut ui: Ui, game: MatchView) {
    let Some(scene) = game
        .settled()
        .filter(|scene| scene.phase == LevelPhase::Credits)
    else {
        return;
    };
    let crew = row(scene.players.iter().map(player_badge))
        .gap(8.0)
        .wrapped(380.0)
        .centred();
    let crew = stack([ui.label("credits-crew").tint(theme::HEADING), crew]);
    let page = stack([
        picture("logo"),
        roll(&ui),
        crew,
        heading(ui.words.get("credits-thanks")),
    ])
    .gap(10.0);
    // It rises from below the screen, and rests in the middle.
    let below = (ui.canvas.size.y - scene.phase_age.0 as f32).max(0.0);
    ui.draw(Layer::Board, fill(theme::INK.with_alpha(0.95)).covering());
    ui.draw(
        Layer::Board,
        page.style(|node| node.top = px(below)).docked(0, 0),
    );
}
