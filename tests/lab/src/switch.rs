//! Passes IP packets between the hosts, badly.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::File,
    io::{Read, Write},
    net::SocketAddrV4,
    sync::{Arc, Mutex, Weak},
    thread,
    time::{Duration, Instant},
};

use rustix::event::{PollFd, PollFlags, poll};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    packet::{IpPacket, Protocol},
    router::{Nat, Router},
    upnp,
};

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

/// Packets are handled in batches this far apart, which leaves the processor to the hosts.
const BATCH: Duration = Duration::from_micros(500);
const IDLE: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Wiring {
    /// Each host's TUN device.
    ports: BTreeMap<u8, Arc<File>>,
    cuts: BTreeSet<(u8, u8)>,
    /// The milliseconds that are added to each round trip from or to a host.
    far: BTreeMap<u8, u64>,
    sent: BTreeMap<u8, u64>,
    /// The first three bytes of every address outside a home.
    network: [u8; 3],
    routers: BTreeMap<u8, Nat>,
}

/// Where a packet goes.
enum Route {
    /// To a host or a helper in the same home, at once.
    Home(u8, IpPacket),
    Across {
        from: u8,
        to: u8,
        packet: IpPacket,
    },
}

impl Wiring {
    fn route(&mut self, mut packet: IpPacket) -> Option<Route> {
        let (source, destination) = (packet.source(), packet.destination());
        let [a, b, c] = self.network;
        let from = match source.ip().octets() {
            [192, 168, home, 1] => return Some(Route::Home(home, packet)),
            [192, 168, home, _] => home,
            [.., host] => host,
        };
        let [network @ .., to] = destination.ip().octets();
        let mut seen_as = source;
        if let Some(router) = self.routers.get_mut(&from) {
            if network == [192, 168, from] || destination.ip().is_multicast() {
                return match packet.protocol()? {
                    Protocol::Udp => Some(Route::Home(from, router.answer(&packet)?)),
                    Protocol::Tcp => Some(Route::Home(upnp::helper_of(from), packet)),
                };
            }
            let port = router.outgoing(packet.protocol()?, source.port(), destination);
            seen_as = SocketAddrV4::new([a, b, c, from].into(), port);
        }
        (network == self.network).then_some(())?;
        *self.sent.entry(from).or_default() += packet.0.len() as u64;
        let inside = match self.routers.get_mut(&to) {
            // Like many, these routers do not turn a packet for their own address back inside.
            Some(_) if from == to => return None,
            Some(router) => router.incoming(packet.protocol()?, destination.port(), seen_as)?,
            None => destination,
        };
        if (seen_as, inside) != (source, destination) {
            packet = packet.between(seen_as, inside);
        }
        Some(Route::Across { from, to, packet })
    }
}

/// Its thread ends soon after it is dropped.
#[derive(Clone)]
pub(crate) struct NetworkSwitch(Arc<Mutex<Wiring>>);

/// A packet, when it arrives, and at which host.
type Delivery = (Instant, u8, Vec<u8>);

impl NetworkSwitch {
    pub fn start(network: [u8; 3], routers: &[Router], conditions: Conditions) -> Self {
        let [a, b, c] = network;
        let homes = (1..).zip(routers).filter(|(_, it)| **it != Router::Open);
        let routers = homes
            .map(|(host, it)| (host, Nat::new(host, *it, [a, b, c, host].into())))
            .collect();
        let wiring = Arc::new(Mutex::new(Wiring {
            network,
            routers,
            ..Wiring::default()
        }));
        let weak = Arc::downgrade(&wiring);
        thread::spawn(move || run(&weak, conditions));
        Self(wiring)
    }

    pub fn plug_in(&self, host: u8, device: File) {
        rustix::io::ioctl_fionbio(&device, true).expect("it is a device");
        self.0.lock().unwrap().ports.insert(host, Arc::new(device));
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

    pub fn with_router<T>(&self, host: u8, act: impl FnOnce(&mut Nat) -> T) -> T {
        act(self
            .0
            .lock()
            .unwrap()
            .routers
            .get_mut(&host)
            .expect("the host has a router"))
    }

    pub fn heal(&self) {
        self.0.lock().unwrap().cuts.clear();
    }

    pub fn sent(&self, host: u8) -> u64 {
        *self.0.lock().unwrap().sent.entry(host).or_default()
    }
}

fn run(wiring: &Weak<Mutex<Wiring>>, conditions: Conditions) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let (mut waiting, mut buffer) = (BTreeSet::<Delivery>::new(), [0; 2048]);
    while let Some(wiring) = wiring.upgrade() {
        let ports = wiring.lock().unwrap().ports.clone();
        let mut ready: Vec<_> = ports
            .values()
            .map(|it| PollFd::new(it, PollFlags::IN))
            .collect();
        let wait = waiting
            .first()
            .map_or(IDLE, |(due, ..)| IDLE.min(*due - Instant::now()));
        let _ = poll(&mut ready, wait.try_into().ok().as_ref());
        for (port, _) in ports
            .values()
            .zip(ready)
            .filter(|(_, it)| !it.revents().is_empty())
        {
            while let Ok(length) = (&**port).read(&mut buffer) {
                waiting.extend(wiring.lock().unwrap().take(
                    &buffer[..length],
                    conditions,
                    &mut rng,
                ));
            }
        }
        while waiting
            .first()
            .is_some_and(|(due, ..)| *due <= Instant::now())
            && let Some((_, to, packet)) = waiting.pop_first()
        {
            let _ = ports.get(&to).map(|port| (&**port).write(&packet));
        }
        thread::sleep(BATCH);
    }
}

impl Wiring {
    /// What becomes of a packet.
    fn take(
        &mut self,
        packet: &[u8],
        Conditions { ping, jitter, loss }: Conditions,
        rng: &mut ChaCha8Rng,
    ) -> Option<Delivery> {
        let (from, to, packet) = match self.route(IpPacket::read(packet)?)? {
            Route::Across { from, to, packet } => (from, to, packet),
            Route::Home(to, packet) => return Some((Instant::now(), to, packet.0)),
        };
        if self.cuts.contains(&(from, to)) || rng.random_ratio(loss, 100) {
            return None;
        }
        let ping = ping
            + [from, to]
                .iter()
                .filter_map(|host| self.far.get(host))
                .sum::<u64>();
        let micros = rng.random_range((ping - jitter) * 500..=(ping + jitter) * 500);
        Some((Instant::now() + Duration::from_micros(micros), to, packet.0))
    }
}
