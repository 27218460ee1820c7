//! Asks the home router to pass one port on to this machine, for as long as it hosts.

mod pcp;
mod upnp;

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::{Reach, addresses};

/// How long a mapping is asked for. A game that crashes leaves its port open no longer than this.
const LEASE: Duration = Duration::from_secs(600);
/// How often a router that has refused is asked again, in case someone has changed its settings.
const RETRY: Duration = Duration::from_secs(30);
/// How long leaving waits for a router to close the port.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(1500);

/// Whether friends in other homes can reach this machine over IPv4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PortState {
    /// The router has yet to answer.
    #[default]
    Asking,
    /// They can, at this address.
    Open(SocketAddr),
    /// The router did not open the port. Someone would have to forward it to this address.
    Refused(SocketAddrV4),
    /// The router is itself behind another, as a carrier's customers are.
    BehindAnotherRouter,
}

/// What a router has agreed to, for both TCP and UDP. Dropping it closes the port.
trait Lease {
    fn outside(&self) -> SocketAddr;
    fn duration(&self) -> Duration;
    fn renew(&mut self) -> Option<()>;
}

/// Keeps a port open until it is dropped.
pub struct PortMapping {
    state: Arc<Mutex<PortState>>,
    ipv6: Option<SocketAddr>,
    thread: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl PortMapping {
    /// Starts to open the port of a server that listens at `listen`.
    pub fn open(listen: SocketAddr) -> Self {
        let (state, (running, stopped)) = (Arc::default(), mpsc::channel());
        let ipv6 = listen.is_ipv6().then(addresses::own_ipv6).flatten();
        let shared: Arc<Mutex<PortState>> = Arc::clone(&state);
        let thread = thread::spawn(move || {
            let (mut lease, mut pinhole) = (None, None);
            loop {
                let inside = match listen.ip() {
                    IpAddr::V4(ip) if !ip.is_unspecified() => ip,
                    _ => addresses::own_address(),
                };
                *shared.lock().unwrap_or_else(PoisonError::into_inner) =
                    keep_open(SocketAddrV4::new(inside, listen.port()), &mut lease);
                // IPv6 needs no mapping, but the router's firewall may have to be asked.
                pinhole = renewed(pinhole).or_else(|| {
                    let (address, router) = ipv6?;
                    pcp::ask_over_ipv6(router?, (address, listen.port()).into())
                });
                let shortest = lease
                    .iter()
                    .chain(&pinhole)
                    .map(|it| it.duration() / 2)
                    .min();
                let wait = shortest
                    .unwrap_or(RETRY)
                    .clamp(Duration::from_secs(1), LEASE / 2);
                if stopped.recv_timeout(wait) != Err(mpsc::RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        Self {
            state,
            ipv6: ipv6.map(|(address, _)| (address, listen.port()).into()),
            thread: Some((running, thread)),
        }
    }

    /// How it stands over IPv4.
    pub fn state(&self) -> PortState {
        *self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where the port is over IPv6, if this machine has a public address there.
    pub fn ipv6(&self) -> Option<SocketAddr> {
        self.ipv6
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.thread.take() {
            drop(running);
            let deadline = Instant::now() + CLOSE_TIMEOUT;
            while !thread.is_finished() && Instant::now() < deadline {
                thread::sleep(Duration::from_millis(5));
            }
        }
    }
}

fn renewed(lease: Option<Box<dyn Lease>>) -> Option<Box<dyn Lease>> {
    let mut lease = lease?;
    lease.renew().map(|()| lease)
}

fn keep_open(inside: SocketAddrV4, lease: &mut Option<Box<dyn Lease>>) -> PortState {
    if Reach::of((*inside.ip()).into()) == Reach::Internet {
        return PortState::Open(inside.into());
    }
    let ask = |router: Ipv4Addr| pcp::ask(router, inside).or_else(|| upnp::ask(router, inside));
    *lease = renewed(lease.take()).or_else(|| ask(addresses::own_router()?));
    match lease.as_ref().map(|it| it.outside()) {
        Some(outside) if Reach::of(outside.ip()) == Reach::Internet => PortState::Open(outside),
        Some(_) => PortState::BehindAnotherRouter,
        None => PortState::Refused(inside),
    }
}
