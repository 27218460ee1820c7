//! Brings a machine to the others' state, from their content, confirmed ticks and snapshots.

mod content;
mod desync;
mod downloads;
mod feed;
mod follow;
mod history;

use bevy::prelude::App;
pub(crate) use content::{ContentCache, switch_content};
pub(crate) use desync::DesyncLog;
pub(crate) use follow::Follower;
pub(crate) use history::TickHistory;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        content::plugin,
        desync::plugin,
        feed::plugin,
        follow::plugin,
        history::plugin,
    ));
}
