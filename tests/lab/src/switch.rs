//! Passes IP packets between the hosts, badly.

use std::{
    collections::{BTreeMap, BTreeSet},
    os::unix::net::UnixDatagram,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, Weak, mpsc},
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// What the network does to packets between any two hosts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// The round trip, in milliseconds.
    pub ping: u64,
    /// The most by which a round trip is shorter or longer, in milliseconds.
    pub jitter: u64,
    /// The percentage of packets lost in each direction.
    pub loss: u32,
}

#[derive(Default)]
struct Wiring {
    cuts: BTreeSet<(u8, u8)>,
    /// The milliseconds that are added to each round trip from or to a host.
    far: BTreeMap<u8, u64>,
    sent: BTreeMap<u8, u64>,
}

/// Its threads end soon after it is dropped.
pub(crate) struct NetworkSwitch(Arc<Mutex<Wiring>>);

/// A packet, when it arrives, and at which host.
type Delivery = (Instant, u8, Vec<u8>);

/// The socket of a host, or with 0 that of the switch.
pub(crate) fn port(folder: &Path, host: u8) -> PathBuf {
    folder.join(format!("port{host}"))
}

impl NetworkSwitch {
    pub fn start(folder: &Path, conditions: Conditions) -> Self {
        let input = UnixDatagram::bind(port(folder, 0)).expect("the folder is writable");
        let output = input.try_clone().expect("a socket can be shared");
        let wiring = Arc::default();
        let (weak, folder) = (Arc::downgrade(&wiring), folder.to_owned());
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || take_in(&input, &weak, conditions, &sender));
        thread::spawn(move || deliver(&output, &folder, &receiver));
        Self(wiring)
    }

    pub fn cut(&self, these: &[u8], those: &[u8]) {
        for &a in these {
            let pairs = those.iter().flat_map(|&b| [(a, b), (b, a)]);
            self.0.lock().unwrap().cuts.extend(pairs);
        }
    }

    pub fn move_away(&self, host: u8, ping: u64) {
        self.0.lock().unwrap().far.insert(host, ping);
    }

    pub fn heal(&self) {
        self.0.lock().unwrap().cuts.clear();
    }

    pub fn sent(&self, host: u8) -> u64 {
        *self.0.lock().unwrap().sent.entry(host).or_default()
    }
}

fn take_in(
    socket: &UnixDatagram,
    wiring: &Weak<Mutex<Wiring>>,
    Conditions { ping, jitter, loss }: Conditions,
    deliveries: &mpsc::Sender<Delivery>,
) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut buffer = [0; 2048];
    let timeout = socket.set_read_timeout(Some(Duration::from_secs(1)));
    timeout.expect("the timeout is not zero");
    while let Some(wiring) = wiring.upgrade() {
        let length = socket.recv(&mut buffer).unwrap_or(0);
        let packet = &buffer[..length];
        // The first byte says IPv4, and the source and destination begin at the thirteenth.
        let (Some(0x45), Some(&[10, 77, 0, from, 10, 77, 0, to])) =
            (packet.first(), packet.get(12..20))
        else {
            continue;
        };
        let mut wiring = wiring.lock().unwrap();
        *wiring.sent.entry(from).or_default() += length as u64;
        if !wiring.cuts.contains(&(from, to)) && !rng.random_ratio(loss, 100) {
            let ping = ping
                + [from, to]
                    .iter()
                    .filter_map(|host| wiring.far.get(host))
                    .sum::<u64>();
            let micros = rng.random_range((ping - jitter) * 500..=(ping + jitter) * 500);
            let due = Instant::now() + Duration::from_micros(micros);
            let _ = deliveries.send((due, to, packet.to_vec()));
        }
    }
}

fn deliver(socket: &UnixDatagram, folder: &Path, deliveries: &mpsc::Receiver<Delivery>) {
    let mut waiting = BTreeSet::<Delivery>::new();
    loop {
        let until_next = waiting.first().map(|(due, ..)| *due - Instant::now());
        match deliveries.recv_timeout(until_next.unwrap_or(Duration::from_secs(1))) {
            Ok(delivery) => drop(waiting.insert(delivery)),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        }
        while waiting
            .first()
            .is_some_and(|(due, ..)| *due <= Instant::now())
            && let Some((_, to, packet)) = waiting.pop_first()
        {
            let _ = socket.send_to(&packet, port(folder, to));
        }
    }
}
