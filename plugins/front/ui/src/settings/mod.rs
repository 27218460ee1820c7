//! Loads the player's settings at the start, passes them on to whatever they tune, and saves them.

mod apply;

use bevy::prelude::*;
use ochre_net::NetSettings;
use ochre_settings::{Settings, SettingsFile};

use crate::{Notice, kit::Words};

/// What the file holds, as far as this run knows.
#[derive(Resource)]
struct SavedSettings(Settings);

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let file = world.resource::<SettingsFile>();
    let (settings, errors) = file.load();
    let path = file.0.display().to_string();
    for error in errors {
        let problem = format!("{path}: {error}");
        warn!("{problem}");
        world.write_message(Notice::Problem(problem));
    }
    app.insert_resource(SavedSettings(settings.clone()))
        .insert_resource(NetSettings::from(&settings.online))
        .insert_resource(settings)
        .add_plugins(apply::plugin)
        .add_systems(Last, save.run_if(resource_changed::<Settings>));
}

fn save(
    settings: Res<Settings>,
    file: Res<SettingsFile>,
    words: Res<Words>,
    mut saved: ResMut<SavedSettings>,
    mut notices: MessageWriter<Notice>,
) {
    if saved.0 == *settings {
        return;
    }
    saved.0 = settings.clone();
    if let Err(error) = file.save(&settings) {
        let cause = format!("{}: {error}", file.0.display());
        notices.write(Notice::Problem(words.about("settings-not-saved", cause)));
    }
}
