//! Just enough of IPv4, TCP and UDP to rewrite addresses.

use std::net::{Ipv4Addr, SocketAddrV4};

const HEADER: usize = 20;

/// A transport protocol, by its number in an IP header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Protocol {
    Tcp = 6,
    Udp = 17,
}

/// An IPv4 packet without options.
pub(crate) struct IpPacket(pub Vec<u8>);

impl IpPacket {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        (bytes.len() >= HEADER + 8 && bytes[0] == 0x45).then(|| Self(bytes.into()))
    }

    pub fn udp(from: SocketAddrV4, to: SocketAddrV4, payload: &[u8]) -> Self {
        let mut bytes = [&[0; HEADER + 8], payload].concat();
        let length = bytes.len() as u16;
        (bytes[0], bytes[8], bytes[9]) = (0x45, 64, Protocol::Udp as u8);
        bytes[2..4].copy_from_slice(&length.to_be_bytes());
        bytes[24..26].copy_from_slice(&(length - HEADER as u16).to_be_bytes());
        Self(bytes).between(from, to)
    }

    pub fn protocol(&self) -> Option<Protocol> {
        [Protocol::Tcp, Protocol::Udp]
            .into_iter()
            .find(|&it| it as u8 == self.0[9])
    }

    pub fn source(&self) -> SocketAddrV4 {
        self.end(12, HEADER)
    }

    pub fn destination(&self) -> SocketAddrV4 {
        self.end(16, HEADER + 2)
    }

    pub fn udp_payload(&self) -> &[u8] {
        &self.0[HEADER + 8..]
    }

    /// The same packet with other ends.
    pub fn between(mut self, from: SocketAddrV4, to: SocketAddrV4) -> Self {
        let is_tcp = self.protocol() == Some(Protocol::Tcp);
        let bytes = &mut self.0;
        bytes[12..20].copy_from_slice(&[from.ip().octets(), to.ip().octets()].concat());
        bytes[20..24]
            .copy_from_slice(&[from.port().to_be_bytes(), to.port().to_be_bytes()].concat());
        let at = HEADER + if is_tcp { 16 } else { 6 };
        bytes[10..12].fill(0);
        bytes[at..at + 2].fill(0);
        let sum = checksum(&bytes[..HEADER]);
        bytes[10..12].copy_from_slice(&sum);
        // UDP may do without one.
        if is_tcp {
            let length = ((bytes.len() - HEADER) as u16).to_be_bytes();
            let sum = checksum(
                &[
                    &bytes[12..20],
                    &[0, Protocol::Tcp as u8],
                    &length,
                    &bytes[HEADER..],
                ]
                .concat(),
            );
            bytes[at..at + 2].copy_from_slice(&sum);
        }
        self
    }

    fn end(&self, address: usize, port: usize) -> SocketAddrV4 {
        let address = Ipv4Addr::from(std::array::from_fn::<_, 4, _>(|index| {
            self.0[address + index]
        }));
        SocketAddrV4::new(
            address,
            u16::from_be_bytes([self.0[port], self.0[port + 1]]),
        )
    }
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    let word = |pair: &[u8]| u32::from(pair[0]) << 8 | u32::from(pair.get(1).copied().unwrap_or(0));
    let sum: u32 = bytes.chunks(2).map(word).sum();
    let sum = (sum >> 16) + (sum & 0xffff);
    (!((sum + (sum >> 16)) as u16)).to_be_bytes()
}
