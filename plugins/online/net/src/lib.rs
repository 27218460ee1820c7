//! Online play.
//!
//! [`ochre_mesh`] carries bytes between machines, [`ochre_epochs`] decides who plays and whose
//! input counts, and this crate makes the game do as they say: it runs one GGRS session for each epoch,
//! and feeds confirmed ticks to whoever is behind. The rest of the game sends [`NetRequest`]s, and
//! reads [`Online`], [`NetStats`] and [`NetNotice`]s.
//!
//! Each part uses only those above it in this table, and no two files import each other.
//!
//! | Part | Holds |
//! | --- | --- |
//! | `frame` | The order of the systems in a frame |
//! | `api` | Requests, settings, status and errors, for the rest of the game |
//! | [`wire`] | All that is sent, as plain data |
//! | `peers` | The transport and its thread, signalling, and this machine's node of the epoch protocol |
//! | `lobby` | The list of participants, chat, and discovery of public matches |
//! | `sync` | Content transfer, catching up from confirmed ticks, and desync reports |
//! | `session` | The GGRS session, its socket, its pace and this machine's input |
//! | `driver` | Hosting, joining and leaving, packet routing, and the epoch protocol's turn |
//!
//! To read it, begin with `frame`, then `session`, then `driver/packets` and `driver/epochs`.

#![warn(missing_docs)]

mod api;
mod driver;
mod frame;
mod lobby;
mod peers;
mod session;
mod sync;
pub mod wire;

use std::path::PathBuf;

pub use api::{
    ChatLine, HostOptions, JoinOptions, Lag, LinkQuality, Listing, MAX_CHAT, MAX_LOCAL_PLAYERS,
    MAX_MACHINES, MAX_SPECTATORS, MachineInfo, NetError, NetNotice, NetRequest, NetSettings,
    NetStage, NetStats, Online, PublicMatches, Refusal,
};
use bevy::prelude::*;
use bevy_ggrs::RunGgrsSystems;
pub use driver::build_info;
pub use ochre_epochs::MachineId;
pub use ochre_mesh::{Invite, PortState, Reach, SignalServer};
use ochre_runner::DriveSystems;

/// Online play. It opens no socket until it is asked to host, join or browse.
pub struct NetPlugin {
    /// The folder for this machine's keys, downloads and desync reports, if there is one.
    pub home: Option<PathBuf>,
}

impl Plugin for NetPlugin {
    fn build(&self, app: &mut App) {
        use crate::frame::NetSet::*;
        let due = frame::upkeep_is_due;
        let before_ticks = (
            Receive, Talk, Decide, Stop, Transfer, Start, Input, Send, Pace,
        );
        let steps = (
            before_ticks.chain().before(RunGgrsSystems),
            (Confirm, Publish).chain().after(RunGgrsSystems),
        );
        app.insert_resource(api::DataFolder(self.home.clone()))
            .init_resource::<NetSettings>()
            .init_resource::<frame::Upkeep>()
            .configure_sets(
                PreUpdate,
                (Talk.run_if(due), Decide.run_if(due), Transfer.run_if(due)),
            )
            .add_message::<NetRequest>()
            .add_message::<NetNotice>()
            .configure_sets(
                PreUpdate,
                steps.in_set(DriveSystems).run_if(resource_exists::<Online>),
            )
            .add_plugins((
                peers::plugin,
                lobby::plugin,
                sync::plugin,
                session::plugin,
                driver::plugin,
            ));
    }
}
