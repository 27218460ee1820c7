//! Rollback: one GGRS session for each epoch, fed from the input log.

mod active;
mod budget;
mod coast;
mod feed;
mod ggrs_message;
mod pace;
mod play;
mod socket;

pub(crate) use active::ActiveSession;
use bevy::prelude::App;
pub(crate) use pace::InputDelay;
pub(crate) use play::stop_session;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((play::plugin, pace::plugin, budget::plugin, coast::plugin));
}
