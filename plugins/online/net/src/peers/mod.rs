//! The other machines: how to reach them, and which of them are in the epoch.

mod exchange;
mod node;
mod signalling;
mod transport;

use bevy::prelude::App;
pub(crate) use node::EpochNode;
pub(crate) use signalling::Signalling;
pub(crate) use transport::{ConnectionFailed, Received, RoomFailed, Transport};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((transport::plugin, signalling::plugin));
}
