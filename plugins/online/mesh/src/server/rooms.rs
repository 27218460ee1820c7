//! Who may come into which room, and who is there. A room lasts as long as someone is in it.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use axum::http::StatusCode;
use data_encoding::HEXLOWER;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::{RateLimit, RoomKey};

/// Wrong codes from one address. While it is used up, the right code is refused too.
const WRONG_CODES: RateLimit = RateLimit::new(5, Duration::from_secs(2));
/// A shared server cannot tell a wrong code from a new match, so it counts every connection.
const CONNECTIONS: RateLimit = RateLimit::new(60, Duration::from_millis(250));
/// How many addresses are tracked. Beyond that, new ones wait.
const MAX_ADDRESSES: usize = 10_000;
const MAX_ROOMS: usize = 10_000;
const MAX_IN_A_ROOM: usize = 256;
const MAX_NAME: usize = 256;
/// How many signals wait for a client that reads slowly. More are dropped.
const QUEUE: usize = 256;

#[derive(Clone)]
pub(super) struct SharedRooms(pub Arc<Mutex<Rooms>>);

impl SharedRooms {
    pub fn lock(&self) -> MutexGuard<'_, Rooms> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub(super) struct Rooms {
    /// The code and the room of the only match, unless the server is shared.
    only: Option<(String, String)>,
    pub proxies: Vec<IpAddr>,
    limits: HashMap<IpAddr, RateLimit>,
    /// By room, and by the id that each client was given.
    clients: HashMap<String, HashMap<String, mpsc::Sender<String>>>,
}

/// A client's place in a room, which it gives up when this is dropped.
pub(super) struct Occupancy {
    rooms: SharedRooms,
    room: String,
    id: String,
    pub events: mpsc::Receiver<String>,
}

impl Rooms {
    pub fn set_code(&mut self, code: &str) {
        if self.only.as_ref().is_none_or(|(known, _)| known != code) {
            self.only = Some((code.into(), RoomKey::new(code).room()));
        }
    }

    /// Whether a match is being hosted in `room`.
    pub fn is_open(&self, room: &str) -> bool {
        match &self.only {
            Some((_, only)) => only == room,
            None => self.clients.contains_key(room),
        }
    }

    /// The room that a client at `address` gets into by asking for `path`.
    pub fn admit(&mut self, address: IpAddr, path: &str) -> Result<String, StatusCode> {
        let now = Instant::now();
        self.limits.retain(|_, limit| !limit.is_full(now));
        if self.limits.len() >= MAX_ADDRESSES && !self.limits.contains_key(&address) {
            return Err(StatusCode::TOO_MANY_REQUESTS);
        }
        let fresh = if self.only.is_some() {
            WRONG_CODES
        } else {
            CONNECTIONS
        };
        let limit = self.limits.entry(address).or_insert(fresh);
        if !limit.has(1, now) {
            return Err(StatusCode::TOO_MANY_REQUESTS);
        }
        let room = match &self.only {
            // An earlier release asks by the code, and is let in to be told of the version.
            Some((code, room)) if path == room || path.eq_ignore_ascii_case(code) => room.clone(),
            Some(_) => {
                limit.spend(1, now);
                return Err(StatusCode::FORBIDDEN);
            }
            None => {
                limit.spend(1, now);
                path.into()
            }
        };
        let has_room = match self.clients.get(&room) {
            Some(clients) => clients.len() < MAX_IN_A_ROOM,
            None => self.clients.len() < MAX_ROOMS && room.len() <= MAX_NAME,
        };
        has_room
            .then_some(room)
            .ok_or(StatusCode::SERVICE_UNAVAILABLE)
    }

    fn tell_all(&self, room: &str, event: &Value) {
        for client in self.clients.get(room).into_iter().flat_map(HashMap::values) {
            let _ = client.try_send(event.to_string());
        }
    }
}

impl Occupancy {
    pub fn enter(rooms: SharedRooms, room: String) -> Self {
        let hex = HEXLOWER.encode(&crate::random::<16>());
        let id = [0..8, 8..12, 12..16, 16..20, 20..32]
            .map(|part| &hex[part])
            .join("-");
        let (sender, events) = mpsc::channel(QUEUE);
        let _ = sender.try_send(json!({ "IdAssigned": id }).to_string());
        let mut all = rooms.lock();
        all.tell_all(&room, &json!({ "NewPeer": id }));
        all.clients
            .entry(room.clone())
            .or_default()
            .insert(id.clone(), sender);
        drop(all);
        Self {
            rooms,
            room,
            id,
            events,
        }
    }

    /// Passes on a matchbox `Signal` request. Any other only keeps the connection open.
    pub fn forward(&self, request: &str) -> Option<()> {
        let request: Value = serde_json::from_str(request).ok()?;
        let (signal, rooms) = (&request["Signal"], self.rooms.lock());
        let receiver = rooms
            .clients
            .get(&self.room)?
            .get(signal["receiver"].as_str()?)?;
        let event = json!({ "Signal": { "sender": self.id, "data": signal["data"] } });
        receiver.try_send(event.to_string()).ok()
    }
}

impl Drop for Occupancy {
    fn drop(&mut self) {
        let mut rooms = self.rooms.lock();
        if let Some(clients) = rooms.clients.get_mut(&self.room) {
            clients.remove(&self.id);
            if clients.is_empty() {
                rooms.clients.remove(&self.room);
            }
        }
        rooms.tell_all(&self.room, &json!({ "PeerLeft": self.id }));
    }
}
