//! The strip at the top with what the whole match shares, and the boss's health.

use bevy::prelude::*;
use ochre_core::Ticks;
use ochre_runner::OVERWORLD;
use ochre_scene::Scene;
use ochre_sprites::named_colour;

use super::{MatchView, found, player_badge};
use crate::kit::*;

/// A time limit turns red with this much left.
const LAST_STRETCH: Ticks = Ticks::seconds(30);

fn timer(scene: &Scene) -> Element {
    let time = match scene.status.time_left {
        Some(left) if left < LAST_STRETCH => text(left.as_clock()).tint(theme::DANGER),
        Some(left) => text(left.as_clock()),
        None => text(scene.status.clock.as_clock()),
    };
    row([icon("clock"), time]).gap(2.0)
}

fn lead(scene: &Scene) -> Option<Element> {
    let leader = scene.player(scene.status.leader?)?;
    let limit = scene
        .status
        .point_limit
        .map(|limit| text(format!("/ {limit}")).tint(theme::SOFT));
    Some(
        row([icon("crown"), text(leader.score.points)])
            .with(limit)
            .with([player_badge(leader).clipped(70.0)]),
    )
}

pub(super) fn show_status(mut ui: Ui, game: MatchView) {
    let Some(scene) = game.playing().filter(|scene| scene.map.name() != OVERWORLD) else {
        return;
    };
    let status = &scene.status;
    let mut strip = row([timer(scene)])
        .gap(8.0)
        .with(found("coin", status.coins));
    if !status.keys.is_empty() {
        strip = strip.with([row(status
            .keys
            .iter()
            .map(|key| icon("key").tint(named_colour(key))))]);
    }
    if let Some(settled) = game
        .settled()
        .filter(|scene| scene.results.unit().is_some())
    {
        let own = game.seats.players().filter_map(|slot| settled.player(slot));
        let own =
            own.map(|player| row([mark(player.slot, player.colour), text(player.score.points)]));
        strip = strip.with(lead(settled)).with(own);
    }
    if let Some(wave) = status.wave {
        let number = text(ui.words.about("wave", wave.number)).tint(theme::HEADING);
        strip = strip.with([number]).with(
            wave.starts_in
                .is_none()
                .then(|| tally("skull", wave.remaining)),
        );
    }
    ui.draw(Layer::Hud, strip.panel(Panel::Plate).docked(0, -1));
    if let Some((name, health)) = status.boss {
        let name = row([icon("skull"), text(ui.words.name("cause", name))]);
        let gauge = stack([name, bar(health.fraction(), theme::DANGER, 220.0, 6.0)]);
        ui.draw(Layer::Hud, gauge.pad(0.0, 6.0).docked(0, 1));
    }
}
