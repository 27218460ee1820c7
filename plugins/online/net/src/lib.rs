//! Online play.
//!
//! [`ochre_mesh`] carries bytes between machines, [`ochre_epochs`] decides who plays from which
//! state, and this crate makes the game do as they say: it runs one GGRS session for each epoch,
//! and feeds confirmed ticks to whoever is behind. The rest of the game sends [`NetRequest`]s, and
//! reads [`Online`], [`NetFigures`] and [`NetNotice`]s.
//!
//! To read it, begin with the order of a frame in [`NetSet`], then `play` and `socket`.

mod api;
mod chat;
mod connection;
mod content;
mod desync;
mod doors;
mod epochs;
mod error;
mod feed;
mod figures;
mod follow;
mod guests;
mod history;
mod host;
mod lists;
mod mirror;
mod play;
mod post;
mod socket;
mod terms;
mod view;
pub mod wire;

use std::path::PathBuf;

pub use api::*;
use bevy::prelude::*;
use bevy_ggrs::RunGgrsSystems;
pub use connection::version;
pub use error::{NetError, Refusal};
pub use ochre_epochs::MachineId;
pub use ochre_mesh::{Invite, Reach, SignalServer};
use ochre_runner::DriveSystems;
pub use socket::Exchange;

/// Online play. It opens no socket until it is asked to host, join or browse.
pub struct NetPlugin {
    /// The folder for this machine's keys and for desync reports, if there is one.
    pub home: Option<PathBuf>,
}

#[derive(Resource)]
struct Home(Option<PathBuf>);

/// The steps of a frame online, in order. GGRS runs its ticks between the first two.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum NetSet {
    /// Packets become inputs for GGRS, and messages for the steps below.
    Receive,
    /// Ticks that have everyone's input become final.
    Confirm,
    /// The lobby: introductions, chat and the host's wishes.
    Talk,
    /// The epoch protocol takes its turn.
    Decide,
    /// A session that the protocol has stopped is ended, before it can confirm another tick.
    Stop,
    /// Content and ticks are fetched and served.
    Transfer,
    /// The next session begins.
    Start,
    /// Each peer gets this frame's one datagram.
    Send,
    /// The resources that the rest of the game reads are brought up to date.
    Publish,
}

impl Plugin for NetPlugin {
    fn build(&self, app: &mut App) {
        use NetSet::*;
        let after_ticks = (Confirm, Talk, Decide, Stop, Transfer, Start, Send, Publish);
        let frame = (
            Receive.before(RunGgrsSystems),
            after_ticks.chain().after(RunGgrsSystems),
        );
        app.insert_resource(Home(self.home.clone()))
            .init_resource::<NetSettings>()
            .add_message::<NetRequest>()
            .add_message::<NetNotice>()
            .configure_sets(
                PreUpdate,
                frame.in_set(DriveSystems).run_if(resource_exists::<Online>),
            )
            .add_plugins((
                chat::plugin,
                connection::plugin,
                content::plugin,
                desync::plugin,
                doors::plugin,
                epochs::plugin,
                feed::plugin,
                figures::plugin,
                follow::plugin,
                guests::plugin,
                (history::plugin, host::plugin),
                lists::plugin,
                play::plugin,
                post::plugin,
                view::plugin,
            ));
    }
}
