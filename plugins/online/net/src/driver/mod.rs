//! Ties the other parts together. It opens and closes the connection, routes packets to them,
//! runs the epoch protocol against their state, and publishes the result.

mod build_info;
mod connection;
mod epochs;
mod host;
mod packets;
mod stats;
mod status;
mod timeout;

use bevy::prelude::App;
pub use build_info::build_info;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        connection::plugin,
        timeout::plugin,
        epochs::plugin,
        stats::plugin,
        host::plugin,
        packets::plugin,
        status::plugin,
    ));
}
