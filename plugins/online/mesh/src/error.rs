//! Why a machine could not be reached.

use std::net::SocketAddr;

/// A failure to host or to connect. Each reads as one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MeshError {
    #[error("{0:?} is not an invite: expected HOST:PORT/CODE, or a ws:// or wss:// URL")]
    BadInvite(String),
    #[error("{0:?} cannot be an invite's code: use up to 64 letters, digits, - and _")]
    BadCode(String),
    #[error("{0:?} is not a STUN or TURN server: expected stun:HOST:PORT or turn:HOST:PORT")]
    BadIceServer(String),
    #[error("the TURN server {0} needs a user name and a password")]
    NoTurnLogin(String),
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: SocketAddr, cause: String },
    #[error("cannot reach {server}: {cause}")]
    Unreachable { server: String, cause: String },
    #[error("cannot reach {0}: nothing is listening there")]
    NotListening(String),
    #[error("another machine in the match has this one's key")]
    KeyInUse,
    #[error("the invite's code is wrong, or the host has changed it")]
    WrongCode,
    #[error("too many tries from this address: wait a moment")]
    TooManyTries,
    #[error("nobody is hosting at this invite: its code is wrong, or the match is over")]
    NobodyThere,
    #[error("the host answered, but no route to it works: both of you need a STUN or TURN server")]
    NoRoute,
    #[error("the host's game has other rules: it runs {theirs}, and this is {ours}")]
    OtherVersion { theirs: String, ours: String },
    #[error("the host has removed you from this match")]
    Barred,
    #[error("the match is full: it cannot take another connection")]
    Crowded,
}
