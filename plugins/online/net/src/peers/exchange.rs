//! The mesh and the input log, which go on whether or not the game runs frames.
//!
//! Each frame runs them. When frames stop coming, because a window is hidden or dragged or a disk
//! is slow, a thread does it instead. The machine then still votes, leads and relays as a hub, and
//! only its own players are away.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use ochre_core::Tick;
use ochre_epochs::{Beacon, InputLog, MachineId};
use ochre_mesh::{Mesh, MeshEvent};
use ochre_runner::TICK;

use crate::wire::{Datagram, EpochConfig};

/// The thread steps in when the last frame was this long ago.
const FRAME_OVERDUE: Duration = Duration::from_millis(30);
/// The longest time between two datagrams to a neighbour, and that a beacon waits for a ride.
const HEARTBEAT: Duration = Duration::from_millis(240);
const BEACON_WAIT: Duration = Duration::from_millis(100);
/// How many bytes of messages wait for a game that runs no frames. Their senders ask again.
const MAX_WAITING: usize = 2 * ochre_mesh::MAX_BULK;

pub(crate) struct Exchange {
    pub mesh: Mesh,
    pub log: Option<InputLog<EpochConfig>>,
    /// The members that get no datagrams, unless they ask the log for some.
    pub unlinked: Vec<MachineId>,
    /// The beacon that goes with each neighbour's next datagram.
    pub beacons: BTreeMap<MachineId, (Beacon, Tick)>,
    inbox: Inbox,
    sent: BTreeMap<MachineId, Instant>,
    opened: Instant,
    frame_at: Instant,
}

/// What has come for the game since its last frame.
#[derive(Default)]
pub(crate) struct Inbox {
    /// Who sent a datagram, and the last beacon among them.
    pub heard: BTreeMap<MachineId, Option<(Beacon, Tick)>>,
    pub events: Vec<MeshEvent>,
    bytes: usize,
}

impl Exchange {
    /// Takes in what has arrived, on behalf of a frame.
    pub fn begin_frame(&mut self, now: Instant) -> Inbox {
        self.frame_at = now;
        self.receive(now);
        self.log.iter_mut().for_each(InputLog::note_frame);
        std::mem::take(&mut self.inbox)
    }

    /// Sends each neighbour the datagram that is due, if one is.
    pub fn send(&mut self, now: Instant) {
        self.log.iter_mut().for_each(InputLog::poll);
        let peers: Vec<_> = self.mesh.peers().collect();
        self.sent.retain(|id, _| peers.contains(id));
        self.beacons.retain(|id, _| peers.contains(id));
        for to in peers {
            let wait = if self.beacons.contains_key(&to) {
                BEACON_WAIT
            } else {
                HEARTBEAT
            };
            let is_due = !self.unlinked.contains(&to)
                && self.sent.get(&to).is_none_or(|&at| now >= at + wait);
            let log = self.log.as_mut().and_then(|log| log.datagram(to, is_due));
            if is_due || log.is_some() {
                let beacon = self.beacons.remove(&to);
                self.sent.insert(to, now);
                self.mesh
                    .send_datagram(to, &Datagram { log, beacon }.encode());
            }
        }
    }

    fn receive(&mut self, now: Instant) {
        let time = now - self.opened;
        self.log.iter_mut().for_each(|log| log.set_time(time));
        for event in self.mesh.poll(now) {
            let size = match &event {
                MeshEvent::Datagram(from, bytes) => {
                    self.take_datagram(*from, bytes);
                    continue;
                }
                MeshEvent::Message(_, bytes) => bytes.len(),
                _ => 0,
            };
            self.inbox.bytes += size + size_of_val(&event);
            if self.inbox.bytes <= MAX_WAITING {
                self.inbox.events.push(event);
            }
        }
        self.log.iter_mut().for_each(InputLog::poll);
    }

    fn take_datagram(&mut self, from: MachineId, bytes: &[u8]) {
        let Some(Datagram {
            log: datagram,
            beacon,
        }) = Datagram::decode(bytes)
        else {
            return self.mesh.penalise(from);
        };
        let last = self.inbox.heard.entry(from).or_default();
        *last = beacon.or(last.take());
        if let (Some(log), Some(datagram)) = (&mut self.log, datagram) {
            if let Some(quality) = self.mesh.quality(from) {
                log.set_round_trip(from, quality.ping);
            }
            log.receive(from, datagram);
        }
    }
}

/// An [`Exchange`] and its thread, which ends when this is dropped.
pub(crate) struct SharedExchange {
    exchange: Arc<Mutex<Exchange>>,
    thread: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl SharedExchange {
    pub fn start(mesh: Mesh, opened: Instant) -> Self {
        let exchange = Arc::new(Mutex::new(Exchange {
            mesh,
            log: None,
            unlinked: Vec::new(),
            beacons: BTreeMap::new(),
            inbox: Inbox::default(),
            sent: BTreeMap::new(),
            opened,
            frame_at: opened,
        }));
        let (shared, (running, stopped)) = (Arc::clone(&exchange), mpsc::channel());
        let thread = thread::spawn(move || {
            let mut wait = FRAME_OVERDUE;
            while stopped.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                let mut exchange = lock(&shared);
                let now = Instant::now();
                wait = exchange.frame_at + FRAME_OVERDUE - now;
                if wait.is_zero() {
                    exchange.receive(now);
                    exchange.send(now);
                    wait = TICK;
                }
            }
        });
        Self {
            exchange,
            thread: Some((running, thread)),
        }
    }

    /// Hold it briefly, and never over a tick or a file.
    pub fn lock(&self) -> MutexGuard<'_, Exchange> {
        lock(&self.exchange)
    }
}

impl Drop for SharedExchange {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.thread.take() {
            drop(running);
            let _ = thread.join();
        }
    }
}

fn lock(exchange: &Mutex<Exchange>) -> MutexGuard<'_, Exchange> {
    exchange.lock().unwrap_or_else(PoisonError::into_inner)
}
