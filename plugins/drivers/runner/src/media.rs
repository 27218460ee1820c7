//! Lays a host's art and sound over this machine's own, for as long as its match lasts.

use bevy::prelude::*;
use ochre_files::GameAssets;
use ochre_level::Content;

use crate::DriveSystems;

pub(crate) fn plugin(app: &mut App) {
    let has_changed =
        resource_changed_or_removed::<Content>.and_then(resource_exists::<GameAssets>);
    app.add_systems(
        PreUpdate,
        follow_content.run_if(has_changed).after(DriveSystems),
    );
}

fn follow_content(
    content: Option<Res<Content>>,
    mut assets: ResMut<GameAssets>,
    mut laid: Local<std::sync::Arc<ochre_level::Media>>,
) {
    let supplied = content.filter(|content| content.is_supplied());
    let media = supplied.map(|content| content.media()).unwrap_or_default();
    let is_ours = std::sync::Arc::ptr_eq(&laid, &assets.overlay);
    // A replay that has begun since has laid its own.
    if media != *assets.overlay && (is_ours || !media.is_empty()) {
        assets.overlay = media.into();
        laid.clone_from(&assets.overlay);
    }
}
