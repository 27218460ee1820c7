//! The screen at the end of a level or a round.

use bevy::prelude::*;
use ochre_core::{LevelPhase, Results, Ticks};
use ochre_scene::{PlayerView, Scene};
use ochre_settings::Action;

use super::{MatchView, found, player_badge, scoreboard, vote};
use crate::kit::*;

/// More players than this are listed in a table.
const MAX_BOXES: usize = 4;

fn countdown(scene: &Scene) -> u32 {
    let length = scene.phase.length().unwrap_or_default();
    seconds(Ticks(length.0.saturating_sub(scene.phase_age.0)))
}

fn player_box(ui: &Ui, scene: &Scene, player: &PlayerView) -> Element {
    let score = player.score;
    let figures = [
        ("stat-time", stopwatch(score.time)),
        ("stat-deaths", score.deaths.to_string()),
        ("stat-shots", score.shots.to_string()),
        ("stat-hits", score.hits.to_string()),
        ("stat-accuracy", scoreboard::accuracy(ui, score)),
        ("stat-kills", score.kills.to_string()),
    ];
    let state = match player.ready {
        true => row([
            text("✓").tint(theme::GOOD),
            ui.label("ready").tint(theme::GOOD),
        ]),
        false => tally("clock", countdown(scene)),
    };
    column([row([player_badge(player).clipped(92.0)])
        .centred()
        .pad(0.0, 2.0)])
    .with(figures.map(|(id, figure)| spread(ui.label(id).tint(theme::SOFT), text(figure))))
    .with([state.centred().pad(0.0, 3.0)])
    .panel(Panel::Window)
    .width(114.0)
}

/// The heading, and the lines under it.
fn summary(ui: &Ui, scene: &Scene) -> Element {
    let status = &scene.status;
    let place = text(&scene.map.title).tint(theme::SOFT);
    match scene.results {
        Results::Points(_) => match status.winner.and_then(|slot| scene.player(slot)) {
            Some(winner) => stack([place, heading(ui.words.about("wins", &*winner.name))]),
            None => stack([place, heading(ui.words.get("match-over"))]),
        },
        Results::Waves => {
            let wave = status
                .wave
                .map(|wave| text(ui.words.about("wave-reached", wave.number)));
            stack([place, heading(ui.words.get("overrun"))]).with(wave)
        }
        Results::Level => {
            let par = status.par.map(|par| {
                let colour = if status.clock <= par {
                    theme::GOLD
                } else {
                    theme::SOFT
                };
                text(ui.words.about("par", par.as_clock())).tint(colour)
            });
            let time = row([tally("clock", stopwatch(status.clock))])
                .gap(5.0)
                .with(par);
            let totals = row([time])
                .with(found("coin", status.coins))
                .with(found("secret", status.secrets));
            let finder = status.finish.and_then(|finish| scene.player(finish.by?));
            let finder = finder.map(|finder| row([player_badge(finder), ui.label("found-exit")]));
            stack([
                place,
                heading(ui.words.get("level-complete")),
                totals.gap(14.0),
            ])
            .with(finder)
        }
    }
}

pub(super) fn show_results(mut ui: Ui, game: MatchView) {
    let Some(scene) = game
        .settled()
        .filter(|scene| scene.phase == LevelPhase::Stats)
    else {
        return;
    };
    let in_boxes = scene.results.unit().is_none() && scene.players.len() <= MAX_BOXES;
    let players = match in_boxes {
        true => row(scene
            .players
            .iter()
            .map(|player| player_box(&ui, scene, player))),
        false => scoreboard::table(&ui, &game, scene).panel(Panel::Window),
    };
    let next = if scene.results.is_round() {
        "press-for-next"
    } else {
        "press-to-go-on"
    };
    let mut devices: Vec<_> = game
        .seats
        .players()
        .filter_map(|slot| game.device(&ui, slot))
        .collect();
    devices.dedup();
    let prompts = |action| row(devices.iter().map(|device| ui.prompt(action, *device)));
    let mut hints = row((!in_boxes).then(|| tally("clock", countdown(scene)))).gap(14.0);
    if !devices.is_empty() {
        let may_rematch = scene.results.is_round() && game.role.directs();
        hints = hints
            .with([ui.hint(prompts(Action::Jump), next)])
            .with(scene.results.is_round().then(|| {
                ui.hint(
                    row([prompts(Action::Left), prompts(Action::Right)]).gap(1.0),
                    "vote",
                )
            }))
            .with(may_rematch.then(|| ui.hint(prompts(Action::Reload), "rematch")));
    }
    let ballot = scene
        .results
        .is_round()
        .then(|| vote::ballot(&ui, &game, scene))
        .flatten();
    let page = stack([summary(&ui, scene), players])
        .with(ballot)
        .with([hints])
        .gap(7.0);
    let entrance = (scene.phase_age.0 + 1) as f32 / 12.0;
    ui.draw(
        Layer::Board,
        fill(theme::INK.with_alpha(0.93)).covering().faded(entrance),
    );
    ui.draw(Layer::Board, page.docked(0, 0).faded(entrance));
}
