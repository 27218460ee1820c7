//! Large words over play, and the fades between levels.

use bevy::prelude::*;
use ochre_core::{LevelPhase, Tick, Ticks};
use ochre_runner::OVERWORLD;
use ochre_scene::{PlayerView, Scene};

use super::{MatchView, Pane, player_badge};
use crate::kit::*;

const TITLE_TIME: Ticks = Ticks(150);
const FADE_IN: f32 = 15.0;

fn headline(ui: &Ui, scene: &Scene) -> Option<Element> {
    if scene.status.clock < TITLE_TIME && scene.map.name() != OVERWORLD {
        let title = stack([
            heading(&scene.map.title),
            fill(theme::HEADING).size(80.0, 1.0),
        ]);
        return Some(title.faded((TITLE_TIME.0 - scene.status.clock.0) as f32 / 30.0));
    }
    let wave = scene.status.wave?;
    let countdown = text(ui.words.about("wave-starts", seconds(wave.starts_in?)));
    Some(stack([
        heading(ui.words.about("wave", wave.number)),
        countdown,
    ]))
}

fn fallen(ui: &Ui, scene: &Scene, player: &PlayerView) -> Element {
    let wait = match player.returns_in {
        Some(wait) => ui.words.about("returns-in", seconds(wait)),
        None if scene.status.wave.is_some() => ui.words.get("returns-at-break"),
        None => ui.words.get("fallen"),
    };
    let name = (scene.players.len() > 1).then(|| player_badge(player));
    row([icon("skull")])
        .with(name)
        .with([text(wait)])
        .panel(Panel::Alert)
}

pub(super) fn show_banners(mut ui: Ui, game: MatchView) {
    let Some(scene) = game.playing().and(game.settled()) else {
        return;
    };
    if let Some(headline) = headline(&ui, scene) {
        ui.draw(Layer::Banner, headline.pad(0.0, 44.0).docked(0, -1));
    }
    for pane in Pane::all(&game.views, ui.canvas.scale) {
        let players = pane.view.slots.iter().filter_map(|slot| scene.player(slot));
        let dead = players
            .filter(|player| player.health == 0)
            .map(|player| fallen(&ui, scene, player));
        let notes = pane.holding([stack(dead).pad(0.0, 44.0).docked(0, 1)]);
        ui.draw(Layer::Banner, notes);
    }
}

/// The visit on screen, and when it replaced another.
#[derive(Default)]
pub(super) struct ShownVisit(Option<(u32, Option<Tick>)>);

pub(super) fn show_fades(mut ui: Ui, game: MatchView, mut visit: Local<ShownVisit>) {
    let Some(scene) = game.stage.scene() else {
        return visit.0 = None;
    };
    let (number, began) = visit.0.get_or_insert((scene.visit, None));
    if std::mem::replace(number, scene.visit) != scene.visit {
        *began = Some(scene.tick);
    }
    let since = began.filter(|began| *began <= scene.tick);
    let darkness = match scene.phase.length() {
        Some(length) if scene.phase == LevelPhase::Leaving => {
            (scene.phase_age.0 + 2) as f32 / length.0 as f32
        }
        _ => since.map_or(0.0, |began| 1.0 - (scene.tick - began).0 as f32 / FADE_IN),
    };
    if darkness > 0.0 {
        ui.draw(Layer::Fade, fill(theme::INK).faded(darkness).covering());
    }
}
