//! The signalling server: matchbox's own, with a limit on guessing codes.

use std::{
    collections::HashMap,
    net::{IpAddr, SocketAddr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use axum::{http::StatusCode, response::IntoResponse};
use bevy_matchbox::{MatchboxServer, matchbox_signaling};

use crate::{MeshError, RateLimit};

/// Wrong codes from one address. While it is used up, the right code is refused too.
const WRONG_CODES: RateLimit = RateLimit::new(5, Duration::from_secs(2));
/// A shared server cannot tell a wrong code from a new match, so it counts every connection.
const CONNECTIONS: RateLimit = RateLimit::new(60, Duration::from_millis(250));
/// How many addresses are tracked. Beyond that, new ones wait.
const MAX_ADDRESSES: usize = 10_000;

/// A running signalling server. Dropping it stops it.
pub struct SignalServer {
    address: SocketAddr,
    access: Arc<Mutex<AccessControl>>,
    _task: MatchboxServer,
}

struct AccessControl {
    /// The only room, unless the server is shared.
    code: Option<String>,
    limits: HashMap<IpAddr, RateLimit>,
}

impl SignalServer {
    /// Serves the one room `code`, or without one any room.
    pub fn bind(address: SocketAddr, code: Option<String>) -> Result<Self, MeshError> {
        let limits = HashMap::new();
        let access = Arc::new(Mutex::new(AccessControl { code, limits }));
        let shared = Arc::clone(&access);
        let mut server = MatchboxServer::full_mesh_builder(address)
            .on_connection_request(move |request| {
                let verdict = lock(&shared).admit(request.origin.ip(), request.path);
                verdict.map(|()| true).map_err(IntoResponse::into_response)
            })
            .build();
        // `MatchboxServer` would bind too, but would hide the error.
        let address = server.bind().map_err(|error| MeshError::Listen {
            address,
            cause: match error {
                matchbox_signaling::Error::Bind(cause) => cause.to_string(),
                other => other.to_string(),
            },
        })?;
        crate::pool();
        Ok(Self {
            address,
            access,
            _task: server.into(),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// From now on, lets in only those who know `code`.
    pub fn set_code(&self, code: &str) {
        lock(&self.access).code = Some(code.into());
    }
}

fn lock(access: &Mutex<AccessControl>) -> MutexGuard<'_, AccessControl> {
    access.lock().unwrap_or_else(PoisonError::into_inner)
}

impl AccessControl {
    fn admit(&mut self, address: IpAddr, room: Option<String>) -> Result<(), StatusCode> {
        let now = Instant::now();
        self.limits.retain(|_, limit| !limit.is_full(now));
        if self.limits.len() >= MAX_ADDRESSES && !self.limits.contains_key(&address) {
            return Err(StatusCode::TOO_MANY_REQUESTS);
        }
        let shared = self.code.is_none();
        let fresh = if shared { CONNECTIONS } else { WRONG_CODES };
        let limit = self.limits.entry(address).or_insert(fresh);
        let right = self
            .code
            .as_ref()
            .zip(room)
            .is_some_and(|(code, room)| code.eq_ignore_ascii_case(&room));
        if !limit.has(1, now) {
            return Err(StatusCode::TOO_MANY_REQUESTS);
        }
        limit.spend(usize::from(!right), now);
        (shared || right).then_some(()).ok_or(StatusCode::FORBIDDEN)
    }
}
