//! A card in a corner for each player whom a view follows: health, armour, weapon and fuel.

use bevy::prelude::*;
use ochre_scene::PlayerView;

use super::{MatchView, Pane, health_bar, player_badge};
use crate::kit::*;

const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
const GAUGE: f32 = 60.0;

fn gauge(name: &str, bar: Element, figure: impl ToString) -> Element {
    let figure = row([spring(), text(figure)]).width(18.0);
    row([icon(name), bar, figure])
        .gap(2.0)
        .style(|node| node.height = px(10))
}

fn ammunition(player: &PlayerView) -> Element {
    let low = player.rounds <= player.magazine / 4;
    let rounds = match player.reloading {
        Some(done) => bar(done.fraction(), theme::GOLD, 24.0, 3.0),
        None => text(player.rounds).tint(if low { theme::WARNING } else { theme::TEXT }),
    };
    let reserve = player
        .reserve
        .map_or("∞".into(), |reserve| reserve.to_string());
    let count = row([rounds, text(format!("/ {reserve}")).tint(theme::SOFT)]);
    let armed = player.magazine > 0;
    spread(icon(&player.weapon), row(armed.then_some(count))).style(|node| node.height = px(LINE))
}

fn card(player: &PlayerView, named: bool) -> Element {
    let health = health_bar(player.health, player.max_health, GAUGE, 5.0);
    let armour = bar(f32::from(player.armour) / 100.0, theme::ARMOUR, GAUGE, 3.0);
    let fuel = player
        .fuel
        .map(|fuel| gauge("fuel", bar(fuel.fraction(), theme::WARNING, GAUGE, 3.0), ""));
    column(named.then(|| player_badge(player).clipped(GAUGE + 33.0)))
        .with([gauge("health", health, player.health)])
        .with((player.armour > 0).then(|| gauge("armour", armour, player.armour)))
        .with(fuel)
        .with([ammunition(player)])
        .panel(Panel::Plate)
}

pub(super) fn show_cards(mut ui: Ui, game: MatchView) {
    let Some(scene) = game.playing() else { return };
    for pane in Pane::all(&game.views, ui.canvas.scale) {
        let players = pane.view.slots.iter().filter_map(|slot| scene.player(slot));
        // A right-hand view keeps its card to the right, clear of the status in the middle.
        let side = if pane.view.rect.min.x > 0.0 { -1 } else { 1 };
        let cards = players.zip(CORNERS).map(|(player, (across, down))| {
            card(player, scene.players.len() > 1).docked(across * side, down)
        });
        ui.draw(Layer::Hud, pane.holding(cards));
    }
}
