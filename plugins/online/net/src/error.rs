//! Why online play could not begin, or had to end.

use ochre_core::MAX_PLAYERS;
use ochre_files::LoadError;
use ochre_mesh::{MAX_BULK, MeshError};
use serde::{Deserialize, Serialize};

use crate::{MAX_LOCAL_PLAYERS, MAX_MACHINES, MAX_SPECTATORS};

/// Each reads as one line that names the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NetError {
    #[error(transparent)]
    Mesh(#[from] MeshError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("the host's content cannot be played here: {0}")]
    BadContent(String),
    #[error("at most {MAX_LOCAL_PLAYERS} people can play at one machine")]
    TooManyPeople,
    #[error("a match has 1 to {MAX_MACHINES} machines")]
    TooManyMachines,
    #[error("the match's files are too large to send: the limit is {} MiB", MAX_BULK >> 20)]
    TooLarge,
    #[error("the last host left before its level arrived: choose another")]
    NoContent,
    #[error("the host stopped answering before the match had arrived")]
    Stalled,
    #[error("the connection to the match was lost")]
    Lost,
    #[error("the match is over: every player has left")]
    Over,
}

/// Why the host turns a machine away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("the match is full: it holds {MAX_MACHINES} machines and {MAX_PLAYERS} players")]
    Full,
    #[error("the match is full: it holds {MAX_SPECTATORS} spectators")]
    FullOfSpectators,
    #[error("the host has removed you from this match")]
    Kicked,
}
