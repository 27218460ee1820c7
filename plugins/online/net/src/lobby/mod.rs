//! Who is here, what they say, and how strangers find a public match. It runs during play too.

mod chat;
mod discovery;
mod participants;

use bevy::prelude::App;
pub(crate) use discovery::Announcement;
pub(crate) use participants::Participants;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((chat::plugin, participants::plugin, discovery::plugin));
}
