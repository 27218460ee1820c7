//! Why online play could not begin, or had to end.

use ochre_core::MAX_PLAYERS;
use ochre_files::LoadError;
use ochre_mesh::{MAX_BULK, MeshError};
use serde::{Deserialize, Serialize};

use super::limits::{MAX_LOCAL_PLAYERS, MAX_MACHINES, MAX_SPECTATORS};

/// Each reads as one line that names the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NetError {
    /// The host could not be reached, or hosting could not begin.
    #[error(transparent)]
    Mesh(#[from] MeshError),
    /// The host was reached, and turned this machine away.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// This machine's own levels or tuning did not load.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The files that the host sent did not load, for this reason.
    #[error("the host's content cannot be played here: {0}")]
    BadContent(String),
    /// More than [`MAX_LOCAL_PLAYERS`] were named.
    #[error("at most {MAX_LOCAL_PLAYERS} people can play at one machine")]
    TooManyPeople,
    /// The host was told to wait for more than [`MAX_MACHINES`].
    #[error("a match has 1 to {MAX_MACHINES} machines")]
    TooManyMachines,
    /// The content would not fit in one transfer.
    #[error("the match's files are too large to send: the limit is {} MiB", MAX_BULK >> 20)]
    TooLarge,
    /// This machine became the host of a lobby whose files it never received.
    #[error("the last host left before its level arrived: choose another")]
    NoContent,
    /// A join timed out before its first confirmed tick.
    #[error("the host stopped answering before the match had arrived")]
    Stalled,
    /// A machine without a seat heard nothing new for too long.
    #[error("the connection to the match was lost")]
    Lost,
    /// A machine without a seat found that no player is left.
    #[error("the match is over: every player has left")]
    Over,
}

/// Why the host turns a machine away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// There is no seat for another machine, or for all of its people.
    #[error("the match is full: it holds {MAX_MACHINES} machines and {MAX_PLAYERS} players")]
    Full,
    /// There are [`MAX_SPECTATORS`] already.
    #[error("the match is full: it holds {MAX_SPECTATORS} spectators")]
    FullOfSpectators,
    /// The host has kicked this machine.
    #[error("the host has removed you from this match")]
    Kicked,
}
