//! Lines about what has just happened: kills, comings and goings, checkpoints and secrets.

use std::collections::VecDeque;

use bevy::prelude::*;
use ochre_core::{Tick, Ticks};
use ochre_scene::{Confirmed, Cue, MatchEnded, News, Scene};

use super::{MatchView, player_badge};
use crate::kit::*;

const MAX_LINES: usize = 5;
const LIFE: Ticks = Ticks::seconds(5);

/// Timed by ticks, so that it pauses with the game and is the same in a movie.
#[derive(Resource, Default)]
pub(super) struct Feed(VecDeque<(Tick, Element)>);

fn report(news: &News, scene: &Scene, words: &Words) -> Option<Element> {
    let badge = |slot| scene.player(slot).map(player_badge);
    let soft = |line: String| text(line).tint(theme::SOFT);
    Some(match *news {
        News::Joined(slot) => row([badge(slot)?, soft(words.get("feed-joined"))]),
        News::Left(name) => row([text(name), soft(words.get("feed-left"))]),
        News::Killed { victim, killer, by } => {
            let killer = killer.filter(|killer| *killer != victim).and_then(badge);
            row(killer).with([soft(words.name("cause", by)), icon("skull"), badge(victim)?])
        }
        News::Achieved(_) => return None,
    })
}

/// A cue has a line if the text has a message for it: `feed-exit-open` for `exit_open`. Another,
/// `feed-exit-open-icon`, may name its icon.
fn remark(cue: &Cue, words: &Words) -> Option<Element> {
    let id = format!("feed-{}", cue.kind.replace('_', "-"));
    let line = words.find(&id, None)?;
    let icon = words.find(&format!("{id}-icon"), None);
    Some(tally(icon.as_deref().unwrap_or("star"), line))
}

pub(super) fn gather(
    mut confirmed: MessageReader<Confirmed>,
    mut ended: MessageReader<MatchEnded>,
    words: Res<Words>,
    mut feed: ResMut<Feed>,
) {
    if ended.read().count() > 0 {
        feed.0.clear();
    }
    for Confirmed(scene) in confirmed.read() {
        // A replay can go backwards, or stay on one tick.
        feed.0
            .retain(|(tick, _)| *tick < scene.tick && scene.tick - *tick < LIFE);
        let news = scene
            .news
            .iter()
            .filter_map(|news| report(news, scene, &words));
        for line in news.chain(scene.cues.iter().filter_map(|cue| remark(cue, &words))) {
            feed.0.push_back((scene.tick, line));
        }
        let extra = feed.0.len().saturating_sub(MAX_LINES);
        feed.0.drain(..extra);
    }
}

pub(super) fn show_feed(mut ui: Ui, game: MatchView, feed: Res<Feed>) {
    let Some(scene) = game.playing() else { return };
    let lines = feed.0.iter().map(|(tick, line)| {
        let left = (*tick + LIFE) - scene.tick;
        line.clone()
            .panel(Panel::Plate)
            .pad(5.0, 1.0)
            .faded(left.0 as f32 / 20.0)
    });
    let corner_is_taken = game
        .views
        .iter()
        .map(|view| view.slots.iter().count())
        .sum::<usize>()
        > 1;
    let lines = column(lines).align(AlignItems::End).gap(1.0);
    ui.draw(
        Layer::Feed,
        lines
            .pad(0.0, if corner_is_taken { 62.0 } else { 0.0 })
            .docked(1, -1),
    );
}
