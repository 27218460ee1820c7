//! For trying a level out: its warnings on screen, and a key that puts the player at the mouse.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use ochre_files::GameAssets;
use ochre_level::Content;
use ochre_runner::{LocalCommands, LocalSeats};
use ochre_sim::Control;
use ochre_sprites::Views;

use crate::{Notice, menu::Screen};

const PLACE_KEY: KeyCode = KeyCode::F4;
const MAX_WARNINGS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let asked = in_state(Screen::Play).and_then(input_just_pressed(PLACE_KEY));
    app.add_systems(Update, place_player.run_if(asked.and_then(is_authoring)))
        .add_systems(
            Update,
            show_warnings.run_if(resource_exists_and_changed::<Content>.and_then(is_authoring)),
        );
}

fn show_warnings(content: Res<Content>, mut notices: MessageWriter<Notice>) {
    let warnings = content.warnings().take(MAX_WARNINGS);
    notices.write_batch(warnings.map(|warning| Notice::Problem(warning.to_string())));
}

fn is_authoring(assets: Res<GameAssets>, content: Option<Res<Content>>) -> bool {
    let has_folder = assets.folder.is_some() || assets.mods.iter().any(|it| it.folder().is_some());
    content.is_some_and(|content| content.folder().is_some() || has_folder)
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
