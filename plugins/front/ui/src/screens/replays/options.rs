//! The menu over a replay: whose view, taking over, and leaving.

use bevy::prelude::*;
use ochre_core::{Slot, Ticks};
use ochre_replay::{Playback, stop_watching, take_over};
use ochre_scene::Scene;
use ochre_sprites::{Stage, Views};

use super::{Viewer, Viewpoint};
use crate::{
    Notice,
    kit::*,
    menu::{AddScreen, Gesture, Menu, Screen},
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::ViewerOptions, options);
}

fn view_row(menu: &mut Menu, view: &mut Viewpoint, scene: &Scene) {
    let players = scene
        .players
        .iter()
        .map(|player| Viewpoint::Player(player.slot));
    let views: Vec<_> = [Viewpoint::Recorded].into_iter().chain(players).collect();
    menu.choice("viewer-view", view, &views, |words, view| match view {
        Viewpoint::Recorded => words.get("viewer-as-recorded"),
        Viewpoint::Player(slot) => scene
            .player(*slot)
            .map(|player| player.name.to_string())
            .unwrap_or_default(),
        Viewpoint::Free(_) => words.get("viewer-free"),
    });
}

/// A mark on the wrong side of the other one takes its place.
fn mark_rows(menu: &mut Menu, viewer: &mut Viewer, here: Ticks) {
    for (id, is_start) in [("movie-from", true), ("movie-to", false)] {
        let Viewer { from, to, .. } = viewer;
        let (mark, other) = if is_start { (from, to) } else { (to, from) };
        if mark.is_some() && menu.clears("movie-unmark") {
            *mark = None;
        }
        if menu.item(spread(
            menu.label(id),
            text(mark.map(stopwatch).unwrap_or_default()),
        )) {
            *mark = Some(here);
            other.take_if(|other| *other == here || (*other < here) == is_start);
        }
    }
}

fn play_on(slot: Slot) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if let Err(cause) = take_over(world, slot) {
            let problem = world
                .resource::<Words>()
                .about("viewer-not-taken-over", cause.to_string());
            world.write_message(Notice::Problem(problem));
        }
    }
}

fn options(
    mut menu: Menu,
    mut commands: Commands,
    (stage, views): (Res<Stage>, Res<Views>),
    mut playback: If<ResMut<Playback>>,
    mut viewer: ResMut<Viewer>,
) {
    let Some((scene, view)) = stage.scene().zip(views.iter().next()) else {
        return;
    };
    playback.paused = true;
    if menu.took(Gesture::Start) | menu.button("resume") {
        playback.resume();
        menu.screens.back();
    }
    view_row(&mut menu, &mut viewer.view, scene);
    if menu.button("viewer-free") {
        viewer.view = Viewpoint::Free(view.area().center());
        menu.screens.open(Screen::FreeCamera);
    }
    let mut inputs = !viewer.hide_inputs;
    menu.toggle("viewer-inputs", &mut inputs);
    viewer.hide_inputs = !inputs;

    let followed = view.slots.iter().find_map(|slot| scene.player(slot));
    if let Some(player) = followed.or(scene.players.first()) {
        menu.explain(Some(menu.words.get("viewer-take-over-help")));
        if menu.item(
            row([text(
                menu.words
                    .about("viewer-take-over", player.name.to_string()),
            )])
            .centred(),
        ) {
            commands.queue(play_on(player.slot));
        }
    }
    mark_rows(&mut menu, &mut viewer, playback.position());
    menu.link("movie", Screen::Movie);
    if menu.button("viewer-leave") {
        commands.queue(stop_watching);
    }
    menu.show("replay", 250.0);
}
