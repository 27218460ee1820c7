//! Names and health over heads, and arrows to teammates out of view.

use bevy::prelude::*;
use ochre_core::Slots;
use ochre_scene::{Marks, PlayerView, Scene, Thing};
use ochre_sprites::player_colour;

use super::{MatchView, Pane, health_bar, lag, player_badge};
use crate::kit::*;

/// More bars than this would hide a horde.
const MAX_ENEMY_BARS: usize = 12;
/// Players who are closer than this show only their marks, as their names would overlap.
const NAME_ROOM: Vec2 = Vec2::new(54.0, 14.0);
/// Arrows keep this far from the edges.
const ARROW_MARGIN: f32 = 9.0;

fn arrow(player: &PlayerView, area: Rect, target: Vec2) -> [Element; 2] {
    let direction = (target - area.center()).normalize_or(Vec2::X);
    let reach = ((area.half_size() - ARROW_MARGIN) / direction.abs()).min_element();
    let at = |distance: f32| (area.center() + direction * distance).round();
    let tip = icon("arrow")
        .tint(player_colour(player.colour))
        .turned(Rot2::radians(direction.to_angle()));
    [
        tip.pinned(at(reach)),
        mark(player.slot, player.colour).pinned(at(reach - 10.0)),
    ]
}

fn tags(words: &Words, game: &MatchView, scene: &Scene, pane: &Pane) -> Vec<Element> {
    let head = |thing: &Thing| {
        let height = thing.size.y.to_num::<f32>() + 8.0;
        Some(pane.place(game.stage.at(thing.id)? - Vec2::Y * height))
    };
    // A view that follows nobody has arrows only where all are on one side.
    let slots = if pane.view.slots == Slots::default() {
        Slots::ALL
    } else {
        pane.view.slots
    };
    let is_teammate = |player: &PlayerView| {
        !slots
            .iter()
            .any(|slot| scene.are_rivals(slot.into(), player.slot.into()))
    };
    let mut tags = Vec::new();
    let living = scene
        .players
        .iter()
        .filter(|player| player.health > 0 && scene.players.len() > 1);
    let heads: Vec<_> = living
        .filter_map(|player| Some((player, head(scene.thing(player.slot.into())?)?)))
        .collect();
    for &(player, head) in &heads {
        if pane.area().inflate(ARROW_MARGIN).contains(head) {
            let health = health_bar(player.health, player.max_health, 16.0, 1.0);
            let near = heads
                .iter()
                .filter(|(_, other)| (*other - head).abs().cmplt(NAME_ROOM).all());
            let name = match near.count() {
                1 => fill(theme::INK.with_alpha(0.7))
                    .pad(1.0, 0.0)
                    .with([player_badge(player)]),
                _ => mark(player.slot, player.colour),
            };
            let away = lag::away_mark(words, player)
                .map(|mark| fill(theme::INK.with_alpha(0.7)).pad(1.0, 0.0).with([mark]));
            tags.push(stack(away).with([name, health]).gap(0.0).above(head));
        } else if is_teammate(player) {
            tags.extend(arrow(player, pane.area(), head));
        }
    }
    let is_wounded =
        |thing: &&Thing| thing.marks.contains(Marks::ENEMY) && thing.health < thing.max_health;
    let is_boss = |thing: &Thing| {
        scene
            .status
            .boss
            .is_some_and(|(name, _)| name == thing.look)
    };
    let wounded = scene
        .things
        .iter()
        .filter(is_wounded)
        .filter(|thing| !is_boss(thing));
    let bars = wounded.filter_map(|thing| {
        let head = head(thing).filter(|head| pane.area().contains(*head))?;
        Some(
            bar(
                f32::from(thing.health) / f32::from(thing.max_health),
                theme::DANGER,
                12.0,
                1.0,
            )
            .above(head),
        )
    });
    tags.extend(bars.take(MAX_ENEMY_BARS));
    tags
}

pub(super) fn show_tags(mut ui: Ui, game: MatchView) {
    let Some(scene) = game.playing() else { return };
    for pane in Pane::all(&game.views, ui.canvas.scale) {
        let tags = tags(&ui.words, &game, scene, &pane);
        ui.draw(Layer::Tags, pane.holding(tags));
    }
}
