//! The addresses at which other machines may reach this one.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};

use netdev::Interface;

use crate::Reach;

/// This machine's address on its local network.
pub fn own_address() -> Ipv4Addr {
    best_interface()
        .and_then(|it| usable_address(&it))
        .unwrap_or(Ipv4Addr::LOCALHOST)
}

/// The router of that network.
pub(crate) fn own_router() -> Option<Ipv4Addr> {
    best_interface()?.gateway?.ipv4.first().copied()
}

/// The IPv6 address that this machine reaches the internet from, and the router and interface on
/// the way there if they are known.
pub(crate) fn own_ipv6() -> Option<(Ipv6Addr, Option<(Ipv6Addr, u32)>)> {
    // Connecting sends nothing. It only has the system choose a route.
    let socket = UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect("[2001:db8::1]:9").ok()?;
    let IpAddr::V6(address) = socket.local_addr().ok()?.ip() else {
        return None;
    };
    let router = best_interface().and_then(|it| Some((*it.gateway?.ipv6.first()?, it.index)));
    (Reach::of(address.into()) == Reach::Internet).then_some((address, router))
}

/// A cable or Wi-Fi that leads to a router is best. Bridges to containers and virtual machines lead
/// to none, and a VPN's tunnel is not where the neighbours are.
fn best_interface() -> Option<Interface> {
    let alive = netdev::interfaces()
        .filter(|it| it.is_up() && it.is_running() && usable_address(it).is_some());
    alive.max_by_key(|it| {
        (
            !it.is_loopback(),
            it.gateway.is_some(),
            it.is_physical(),
            !it.is_point_to_point(),
            it.default,
        )
    })
}

fn usable_address(interface: &Interface) -> Option<Ipv4Addr> {
    interface
        .ipv4
        .iter()
        .map(|net| net.addr())
        .find(|it| !it.is_link_local())
}
