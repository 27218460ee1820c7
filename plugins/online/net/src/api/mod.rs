//! What the rest of the game sees of online play: it sends requests, and reads the rest.

mod error;
mod limits;
mod listing;
mod request;
mod settings;
mod status;

pub use error::{NetError, Refusal};
pub use limits::{MAX_CHAT, MAX_LOCAL_PLAYERS, MAX_MACHINES, MAX_SPECTATORS};
pub use listing::{Listing, PublicMatches};
pub use request::{HostOptions, JoinOptions, NetRequest};
pub(crate) use settings::DataFolder;
pub use settings::NetSettings;
pub use status::{ChatLine, Lag, LinkQuality, MachineInfo, NetNotice, NetStage, NetStats, Online};
