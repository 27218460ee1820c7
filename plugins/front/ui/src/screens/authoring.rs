//! A key for trying a level out, which puts the player at the mouse.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use ochre_files::GameAssets;
use ochre_level::Content;
use ochre_runner::{LocalCommands, LocalSeats};
use ochre_sim::Control;
use ochre_sprites::Views;

use crate::menu::Screen;

const PLACE_KEY: KeyCode = KeyCode::F4;

pub(super) fn plugin(app: &mut App) {
    let asked = in_state(Screen::Play).and_then(input_just_pressed(PLACE_KEY));
    app.add_systems(Update, place_player.run_if(asked.and_then(is_authoring)));
}

fn is_authoring(assets: Res<GameAssets>, content: Option<Res<Content>>) -> bool {
    content.is_some_and(|content| content.folder().is_some() || assets.folder.is_some())
}

fn place_player(
    window: Single<&Window>,
    views: Res<Views>,
    seats: Res<LocalSeats>,
    mut local: ResMut<LocalCommands>,
) {
    if let Some(slot) = seats.players().next()
        && let Some((view, cursor)) = views.of(slot).zip(window.physical_cursor_position())
    {
        let IVec2 { x, y } = view.to_world(cursor).as_ivec2();
        local.control = Some(Control::Place { slot, x, y });
    }
}
