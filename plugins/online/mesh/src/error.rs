//! Why a machine could not be reached.

use std::net::SocketAddr;

/// A failure to host or to connect. Each reads as one line that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MeshError {
    /// This text is no invite, or names no usable server.
    #[error("{0:?} is not an invite: expected HOST:PORT/CODE, or a ws:// or wss:// URL")]
    BadInvite(String),
    /// This room code is empty, too long, or has other characters than a URL's path should.
    #[error("{0:?} cannot be an invite's code: use up to 64 letters, digits, - and _")]
    BadCode(String),
    /// This ICE server's URL has another scheme, or no host.
    #[error("{0:?} is not a STUN or TURN server: expected stun:HOST:PORT or turn:HOST:PORT")]
    BadIceServer(String),
    /// This ICE server is reached over TLS, which matchbox's WebRTC leaves out.
    #[error("{0} needs TLS, which this game's WebRTC lacks: use its stun: or turn: address")]
    SecureIceServer(String),
    /// This TURN server has turned down the credentials.
    #[error("the TURN server {0} refuses the user name or the password")]
    WrongTurnLogin(String),
    /// This TURN server was given without credentials.
    #[error("the TURN server {0} needs a user name and a password")]
    NoTurnLogin(String),
    /// The built-in signalling server could not bind its port.
    #[error("cannot listen on {address}: {cause}")]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// The system's error.
        cause: String,
    },
    /// The signalling server did not answer, or not as one.
    #[error("cannot reach {server}: {cause}")]
    Unreachable {
        /// Its URL.
        server: String,
        /// What went wrong, in words.
        cause: String,
    },
    /// The machine at this URL refused the connection, so it is up but runs no server.
    #[error("cannot reach {0}: nothing is listening there")]
    NotListening(String),
    /// A running game has the same [`Identity`](crate::Identity). Another key may get in.
    #[error("another machine in the match has this one's key")]
    KeyInUse,
    /// A host's own server serves another room.
    #[error("the invite's code is wrong, the host has changed it, or its game is older")]
    WrongCode,
    /// The server limits the rate of connections from this address.
    #[error("too many tries from this address: wait a moment")]
    TooManyTries,
    /// The server let this machine in, but nobody greeted it.
    #[error(
        "nobody is hosting at this invite: its code is wrong, the match is over, or its game is older"
    )]
    NobodyThere,
    /// Signalling worked, but the WebRTC link did not open in time.
    #[error(
        "the host answered, but no UDP gets through to it: its port must be open for UDP as well as TCP, or you both need a TURN server"
    )]
    NoRoute,
    /// The manifests differ. The text says what each side lacks.
    #[error("the host's game has other plugins: {0}")]
    OtherPlugins(String),
    /// The versions differ, and the manifests do not say why.
    #[error("the host's game has other rules: it runs {theirs}, and this is {ours}")]
    OtherVersion {
        /// The host's version.
        theirs: String,
        /// This machine's version.
        ours: String,
    },
    /// The host has banned this machine's key.
    #[error("the host has removed you from this match")]
    Banned,
    /// The host has as many peers or handshakes as it allows.
    #[error("the match is full: it cannot take another connection")]
    Full,
}
