//! A home router: address translation, and the ways of asking it to open a port.

use std::{
    collections::BTreeMap,
    net::{Ipv4Addr, SocketAddrV4},
    time::{Duration, Instant},
};

use crate::packet::{IpPacket, Protocol};

const PCP_PORT: u16 = 5351;
const SSDP_PORT: u16 = 1900;

/// What stands between a host and the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Router {
    /// Nothing.
    Open,
    /// A router that keeps the port, and lets in only replies.
    Ordinary,
    /// One that also takes another port for each destination.
    Strict,
}

/// A way of asking a router to open a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapping {
    /// The Port Control Protocol.
    Pcp,
    /// Its forerunner.
    NatPmp,
    /// UPnP's internet gateway device.
    Upnp,
}

pub(crate) struct Nat {
    host: u8,
    is_strict: bool,
    /// The address that it says it has.
    pub outside: Ipv4Addr,
    pub requests: u32,
    /// What it answers, and for how many seconds at most.
    mapping: Option<(Mapping, u32)>,
    /// By outside port: the inside port, and until when.
    open: BTreeMap<(Protocol, u16), (u16, Option<Instant>)>,
    /// By inside port and destination: the outside port.
    flows: BTreeMap<(Protocol, u16, SocketAddrV4), u16>,
    replies: BTreeMap<(Protocol, u16, SocketAddrV4), u16>,
}

impl Nat {
    pub fn new(host: u8, router: Router, outside: Ipv4Addr) -> Self {
        let (open, flows, replies) = Default::default();
        Self {
            host,
            is_strict: router == Router::Strict,
            outside,
            requests: 0,
            mapping: None,
            open,
            flows,
            replies,
        }
    }

    pub fn forward(&mut self, port: u16) {
        self.open
            .extend([Protocol::Tcp, Protocol::Udp].map(|it| ((it, port), (port, None))));
    }

    pub fn allow(&mut self, mapping: Mapping, seconds: u32) {
        self.mapping = Some((mapping, seconds));
    }

    pub fn open_ports(&mut self) -> usize {
        self.open
            .retain(|_, (_, until)| until.is_none_or(|it| it > Instant::now()));
        self.open.len()
    }

    /// Opens a port, or with 0 seconds closes it, and returns the seconds granted.
    pub fn map(&mut self, protocol: Protocol, (inside, outside): (u16, u16), seconds: u32) -> u32 {
        let seconds = seconds.min(self.mapping.map_or(0, |(_, most)| most));
        self.open
            .retain(|key, (port, _)| (key.0, *port) != (protocol, inside));
        let until = Instant::now() + Duration::from_secs(seconds.into());
        self.open.insert((protocol, outside), (inside, Some(until)));
        seconds
    }

    /// The outside port of a packet on its way out.
    pub fn outgoing(&mut self, protocol: Protocol, port: u16, to: SocketAddrV4) -> u16 {
        self.open_ports();
        let forwarded = self
            .open
            .iter()
            .find(|(key, (inside, _))| (key.0, *inside) == (protocol, port));
        let fresh = if self.is_strict {
            2000 + (self.flows.len() * 7919 % 28_000) as u16
        } else {
            port
        };
        let fresh = forwarded.map_or(fresh, |(key, _)| key.1);
        let outside = *self.flows.entry((protocol, port, to)).or_insert(fresh);
        self.replies.insert((protocol, outside, to), port);
        outside
    }

    /// Where a packet on its way in goes, if it is let in.
    pub fn incoming(
        &mut self,
        protocol: Protocol,
        port: u16,
        from: SocketAddrV4,
    ) -> Option<SocketAddrV4> {
        self.open_ports();
        let forwarded = self.open.get(&(protocol, port)).map(|(inside, _)| inside);
        let port = self.replies.get(&(protocol, port, from)).or(forwarded)?;
        Some(SocketAddrV4::new([192, 168, self.host, 2].into(), *port))
    }

    /// The answer to a datagram that is meant for the router itself.
    pub fn answer(&mut self, packet: &IpPacket) -> Option<IpPacket> {
        let (port, request) = (packet.destination().port(), packet.udp_payload());
        [PCP_PORT, SSDP_PORT].contains(&port).then_some(())?;
        self.requests += 1;
        let answer = match (self.mapping?.0, port, request) {
            (Mapping::Upnp, SSDP_PORT, _) => crate::upnp::announcement(self.host).into_bytes(),
            (Mapping::Pcp, PCP_PORT, [2, 1, ..]) if request.len() >= 60 => self.answer_pcp(request),
            (Mapping::NatPmp, PCP_PORT, [0, 0]) => {
                [&[0, 128, 0, 0, 0, 0, 0, 1][..], &self.outside.octets()].concat()
            }
            (Mapping::NatPmp, PCP_PORT, [0, 1 | 2, ..]) if request.len() == 12 => {
                self.answer_nat_pmp(request)
            }
            // It does not know that version.
            (Mapping::NatPmp, PCP_PORT, [_, operation, ..]) => {
                vec![0, 128 | operation, 0, 1, 0, 0, 0, 1]
            }
            _ => return None,
        };
        let from = SocketAddrV4::new([192, 168, self.host, 1].into(), port);
        Some(IpPacket::udp(from, packet.source(), &answer))
    }

    fn answer_pcp(&mut self, request: &[u8]) -> Vec<u8> {
        let protocol = if request[36] == Protocol::Tcp as u8 {
            Protocol::Tcp
        } else {
            Protocol::Udp
        };
        let ports = (
            number(&request[40..42]) as u16,
            number(&request[42..44]) as u16,
        );
        let seconds = self.map(protocol, ports, number(&request[4..8]));
        let header = [
            &[2, 129, 0, 0][..],
            &seconds.to_be_bytes(),
            &[0, 0, 0, 1],
            &[0; 12],
        ]
        .concat();
        [
            &header,
            &request[24..44],
            &self.outside.to_ipv6_mapped().octets(),
        ]
        .concat()
    }

    fn answer_nat_pmp(&mut self, request: &[u8]) -> Vec<u8> {
        let protocol = if request[1] == 2 {
            Protocol::Tcp
        } else {
            Protocol::Udp
        };
        let ports = (number(&request[4..6]) as u16, number(&request[6..8]) as u16);
        let seconds = self.map(protocol, ports, number(&request[8..12]));
        [
            &[0, 128 | request[1], 0, 0, 0, 0, 0, 1],
            &request[4..8],
            &seconds.to_be_bytes(),
        ]
        .concat()
    }
}

fn number(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .fold(0, |number, &byte| number << 8 | u32::from(byte))
}
