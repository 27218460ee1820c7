//! Carries bytes between the machines of a match, and knows nothing of the game.
//!
//! A matchbox socket cannot drop one peer or change its signalling server, and one bad offer ends
//! all of its connections. So each link here is a matchbox socket of its own, and the [`Mesh`]
//! passes its signals along by whichever path there is:
//!
//! ```text
//! joiner ──── signalling server ──── coordinator      the first link, through a Room
//! joiner ─────── coordinator ─────── other member     every later one, through the mesh
//! ```
//!
//! Signals on a server are sealed with the invite's code. Offers and answers are also signed,
//! so a link belongs to one [`Identity`] from its first packet.
//! Two machines without a working link talk through a member that reaches both.

#![warn(missing_docs)]

mod addresses;
mod build_info;
mod bulk;
mod error;
mod handshake;
mod ice;
mod identity;
mod invite;
mod link;
mod mesh;
mod message_loop;
mod overhead;
mod packet;
mod peer;
mod port_mapping;
mod rate_limit;
mod rendezvous;
mod room;
mod routing;
mod secret;
mod server;
mod text;

pub use addresses::own_address;
pub use bevy_matchbox::matchbox_socket::RtcIceServerConfig as IceServers;
pub use build_info::BuildInfo;
pub use bulk::BulkId;
pub use error::MeshError;
pub use identity::Identity;
pub use invite::{Invite, Reach, USUAL_PORT, random_code};
pub use mesh::{Mesh, MeshEvent};
pub use message_loop::is_panic_contained;
pub use packet::{MAX_BULK, Packet};
pub use peer::Quality;
pub use port_mapping::{PortMapping, PortState};
pub use rate_limit::RateLimit;
pub use room::{Room, RoomEvent};
pub use secret::RoomKey;
pub use server::SignalServer;
pub use text::printable;

/// Bevy's pool for I/O, which is started here if no `App` has done so.
fn pool() -> &'static bevy::tasks::TaskPool {
    bevy::tasks::IoTaskPool::get_or_init(Default::default)
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
