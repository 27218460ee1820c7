//! Rollback: one GGRS session for each epoch, over a socket that keeps the network away from it.

mod ggrs_message;
mod play;
mod socket;

use bevy::prelude::App;
pub(crate) use play::{ActiveSession, stop_session};
pub use socket::InputSocket;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(play::plugin);
}
