//! The table of everyone's scores.

use std::cmp::Reverse;

use bevy::prelude::*;
use ochre_core::LevelPhase;
use ochre_scene::{PlayerView, Scene, Score};

use super::{MatchView, lag, player_badge};
use crate::kit::*;

/// More players than this go on in a second column.
const ROWS: usize = 16;
/// The most lagging players that are named under the table.
const MAX_LAGGING: usize = 3;

/// Whether someone holds the key that shows the scores.
#[derive(Resource, Default)]
pub struct ScoresWanted(pub bool);

pub(super) fn accuracy(ui: &Ui, score: Score) -> String {
    let percent = (u64::from(score.hits) * 100).checked_div(score.shots.into());
    percent.map_or("–".into(), |percent| ui.words.about("percent", percent))
}

fn line(first: Element, name: Element, figures: [Element; 3], last: Option<Element>) -> Element {
    let right = |cell: Element, width| row([spring(), cell]).gap(0.0).width(width);
    row([right(first, 13.0), name.clipped(86.0).width(86.0)])
        .with(figures.map(|figure| right(figure, 33.0)))
        .with([row(last).width(8.0)])
}

pub(super) fn table(ui: &Ui, game: &MatchView, scene: &Scene) -> Element {
    let unit = scene.results.unit();
    let points = |player: &PlayerView| {
        if unit.is_some() {
            i64::from(player.score.points)
        } else {
            player.score.kills.into()
        }
    };
    let mut players: Vec<_> = scene.players.iter().collect();
    players.sort_by_key(|player| Reverse(points(player)));
    let first = unit.map_or("stat-kills".into(), |unit| format!("stat-{unit}s"));
    let heads = [first.as_str(), "stat-deaths", "stat-accuracy"];
    let head = line(
        text(""),
        text(""),
        heads.map(|id| ui.label(id).tint(theme::FAINT)),
        None,
    );
    let lag_of = |player| lag::of_player(&ui.words, game.online.as_deref(), player);
    let lines = players.iter().enumerate().map(|(index, player)| {
        let is_here = game.seats.players().any(|slot| slot == player.slot);
        let colour = if is_here { theme::GOLD } else { theme::TEXT };
        let figures = [
            text(points(player)),
            text(player.score.deaths),
            text(accuracy(ui, player.score)),
        ];
        let ready =
            (scene.phase == LevelPhase::Stats && player.ready).then(|| text("✓").tint(theme::GOOD));
        line(
            text(index + 1).tint(theme::FAINT),
            player_badge(player),
            figures.map(|figure| figure.tint(colour)),
            ready.or(lag_of(player).map(|_| text("!").tint(theme::WARNING))),
        )
    });
    let lines: Vec<_> = lines.collect();
    let height = lines
        .len()
        .div_ceil(lines.len().div_ceil(ROWS).max(1))
        .max(1);
    let columns = lines
        .chunks(height)
        .map(|lines| column([head.clone()]).with(lines.iter().cloned()));
    let mut lagging = players
        .iter()
        .filter_map(|player| Some(row([player_badge(player), lag_of(player)?])));
    let named: Vec<_> = lagging.by_ref().take(MAX_LAGGING).collect();
    let more = Some(lagging.count()).filter(|&count| count > 0);
    stack([row(columns).align(AlignItems::Start).gap(10.0)])
        .with(named)
        .with(more.map(|count| text(ui.words.about("more-machines", count)).tint(theme::SOFT)))
}

pub(super) fn show_scoreboard(mut ui: Ui, game: MatchView, wanted: Res<ScoresWanted>) {
    if wanted.0
        && let Some(scene) = game.playing().and(game.settled())
    {
        let board = stack([
            text(&scene.map.title).tint(theme::HEADING),
            table(&ui, &game, scene),
        ]);
        ui.draw(Layer::Board, board.panel(Panel::Window).docked(0, 0));
    }
}
