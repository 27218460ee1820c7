//! STUN, and a TURN relay that leads nowhere but to the other machines of a match.
//!
//! Its relayed addresses are made up, and have no sockets. A packet for one is handed to the client
//! that holds it, if that client showed the same ticket. So nothing is ever sent to an address that
//! has not itself asked, whatever a client tries, and the one port is all that has to be open.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use rtc::{
    crypto::{RTCCryptoProvider, default_provider},
    shared::{TransportContext, TransportProtocol},
    stun::{
        attributes::ATTR_USERNAME,
        error_code::{CODE_FORBIDDEN, CODE_INSUFFICIENT_CAPACITY, ErrorCode},
        integrity::MessageIntegrity,
        message::Message,
    },
    turn::server::{AllocationId, Authenticator, Event, Server, ServerConfig},
};
use tokio::{net::UdpSocket, time::timeout};

use super::rooms::SharedRooms;
use crate::{RateLimit, secret::room_of};

/// The address of every allocation. It is set aside for examples, so no network routes it.
const RELAYED: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));
/// Each end of each link has an allocation.
const MAX_PER_MATCH: usize = 1024;
const MAX_ALLOCATIONS: usize = 16_384;
const LIFETIME: Duration = Duration::from_secs(120);
/// The bytes that are passed on: 4 MB a second for a match, and 25 for all.
const MATCH_BYTES: RateLimit = RateLimit::new(2 << 20, Duration::from_nanos(250));
const ALL_BYTES: RateLimit = RateLimit::new(8 << 20, Duration::from_nanos(40));
/// The packets that are read from addresses without an allocation, which may be forged.
const STRANGERS: RateLimit = RateLimit::new(4000, Duration::from_millis(1));

/// The matches that hold allocations, by ticket.
type Matches = HashMap<String, MatchUse>;

struct MatchUse {
    allocations: usize,
    bytes: RateLimit,
}

struct Tickets {
    rooms: SharedRooms,
    matches: Mutex<Matches>,
    crypto: Arc<dyn RTCCryptoProvider>,
}

impl Tickets {
    fn matches(&self) -> MutexGuard<'_, Matches> {
        self.matches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_current(&self, ticket: &str) -> bool {
        self.rooms.lock().is_open(&room_of(ticket))
    }
}

impl Authenticator for Tickets {
    /// A ticket that is out of date still keeps its links, as after a kick has changed the code.
    fn credential_key(&self, ticket: &str, realm: &str) -> Option<Vec<u8>> {
        (self.is_current(ticket) || self.matches().contains_key(ticket)).then_some(())?;
        MessageIntegrity::long_term_integrity_key(
            ticket.into(),
            realm.into(),
            ticket.into(),
            self.crypto.crypto(),
        )
        .ok()
    }

    fn allow_peer(&self, _: &str, peer: SocketAddr) -> bool {
        peer.ip() == RELAYED
    }
}

struct Allocation {
    port: u16,
    ticket: String,
    client: SocketAddr,
}

struct Relay {
    turn: Server,
    tickets: Arc<Tickets>,
    allocations: HashMap<AllocationId, Allocation>,
    by_port: HashMap<u16, AllocationId>,
    by_client: HashMap<SocketAddr, AllocationId>,
    bytes: RateLimit,
}

pub(super) async fn serve(socket: UdpSocket, local_addr: SocketAddr, rooms: SharedRooms) {
    let (mut relay, mut strangers, mut buffer) = (Relay::new(rooms), STRANGERS, [0; 2048]);
    loop {
        let received = timeout(Duration::from_secs(1), socket.recv_from(&mut buffer)).await;
        let (now, mut packet) = (Instant::now(), &[][..]);
        // What the server refuses, it has answered or dropped, and there is nobody else to tell.
        let _ = match received {
            Ok(Ok((length, peer_addr)))
                if relay.by_client.contains_key(&peer_addr) || strangers.spend(1, now) =>
            {
                packet = &buffer[..length];
                let peer_addr = canonical(peer_addr);
                let transport = TransportContext {
                    local_addr,
                    peer_addr,
                    transport_protocol: TransportProtocol::UDP,
                    ecn: None,
                };
                relay.turn.handle_datagram(now, transport, packet)
            }
            _ => relay.turn.handle_timeout(now),
        };
        while let Some(event) = relay.turn.poll_event() {
            match event {
                Event::SendToClient { transport, data } => {
                    let _ = socket
                        .send_to(&data, as_seen_by(local_addr, transport.peer_addr))
                        .await;
                }
                Event::AllocateRelay {
                    allocation_id,
                    client,
                    ..
                } => {
                    let address = relay.allocate(
                        allocation_id,
                        as_seen_by(local_addr, client.peer_addr),
                        packet,
                    );
                    let _ = relay.turn.complete_allocate(now, allocation_id, address);
                }
                Event::ReleaseRelay { allocation_id } => _ = relay.release(allocation_id),
                Event::SendToPeer {
                    allocation_id,
                    peer,
                    data,
                } => _ = relay.pass_on(allocation_id, peer.port(), &data, now),
                _ => {}
            }
        }
    }
}

/// An IPv4 client of an IPv6 socket must be told its address as IPv4.
fn canonical(address: SocketAddr) -> SocketAddr {
    SocketAddr::new(address.ip().to_canonical(), address.port())
}

fn as_seen_by(socket: SocketAddr, client: SocketAddr) -> SocketAddr {
    match (socket, client) {
        (SocketAddr::V6(_), SocketAddr::V4(v4)) => (v4.ip().to_ipv6_mapped(), v4.port()).into(),
        _ => client,
    }
}

impl Relay {
    fn new(rooms: SharedRooms) -> Self {
        let crypto = default_provider().expect("it is built with ring");
        let tickets = Arc::new(Tickets {
            rooms,
            matches: Mutex::default(),
            crypto: crypto.clone(),
        });
        let config = ServerConfig {
            realm: "ochre".into(),
            default_lifetime: LIFETIME,
            max_lifetime: LIFETIME,
            max_allocations: MAX_ALLOCATIONS,
            max_allocations_per_user: MAX_PER_MATCH,
            max_replay_entries: 4 * MAX_ALLOCATIONS,
            ..ServerConfig::default()
        };
        Self {
            turn: Server::new(config, tickets.clone(), crypto, Instant::now())
                .expect("its limits are valid"),
            tickets,
            allocations: HashMap::new(),
            by_port: HashMap::new(),
            by_client: HashMap::new(),
            bytes: ALL_BYTES,
        }
    }

    /// Makes up an address for the sender of `request`, which the server has authenticated.
    fn allocate(
        &mut self,
        id: AllocationId,
        client: SocketAddr,
        request: &[u8],
    ) -> Result<SocketAddr, ErrorCode> {
        let mut message = Message::new();
        let name = message
            .write(request)
            .and_then(|_| message.get(ATTR_USERNAME));
        let ticket = String::from_utf8(name.unwrap_or_default()).unwrap_or_default();
        if !self.tickets.is_current(&ticket) {
            return Err(CODE_FORBIDDEN);
        }
        let mut ports =
            std::iter::repeat_with(|| u16::from_le_bytes(crate::random()).max(1024)).take(64);
        let port = ports
            .find(|it| !self.by_port.contains_key(it))
            .ok_or(CODE_INSUFFICIENT_CAPACITY)?;
        let fresh = MatchUse {
            allocations: 0,
            bytes: MATCH_BYTES,
        };
        self.tickets
            .matches()
            .entry(ticket.clone())
            .or_insert(fresh)
            .allocations += 1;
        self.by_port.insert(port, id);
        self.by_client.insert(client, id);
        self.allocations.insert(
            id,
            Allocation {
                port,
                ticket,
                client,
            },
        );
        Ok((RELAYED, port).into())
    }

    fn release(&mut self, id: AllocationId) -> Option<()> {
        let Allocation {
            port,
            ticket,
            client,
        } = self.allocations.remove(&id)?;
        self.by_port.remove(&port);
        self.by_client.remove(&client);
        let mut matches = self.tickets.matches();
        let left = &mut matches.get_mut(&ticket)?.allocations;
        *left -= 1;
        if *left == 0 {
            matches.remove(&ticket);
        }
        Some(())
    }

    fn pass_on(&mut self, from: AllocationId, port: u16, data: &[u8], now: Instant) -> Option<()> {
        let to = *self.by_port.get(&port)?;
        let sender = self.allocations.get(&from)?;
        let cost = data.len().max(100);
        let is_allowed = sender.ticket == self.allocations.get(&to)?.ticket
            && self
                .tickets
                .matches()
                .get_mut(&sender.ticket)?
                .bytes
                .spend(cost, now)
            && self.bytes.spend(cost, now);
        is_allowed.then_some(())?;
        self.turn
            .handle_peer_data(now, to, (RELAYED, sender.port).into(), data)
            .ok()
    }
}
