//! UPnP's internet gateway device.

use std::{
    net::{Ipv4Addr, SocketAddr, SocketAddrV4},
    time::Duration,
};

use igd_next::{AddPortError, Gateway, PortMappingProtocol, SearchOptions, search_gateway};

use super::{LEASE, Lease};

const SEARCH: Duration = Duration::from_secs(2);
/// How many outside ports are tried, when others in the home have taken the first.
const PORTS: u16 = 8;

struct UpnpLease {
    gateway: Gateway,
    inside: SocketAddr,
    outside: SocketAddr,
    open: Vec<PortMappingProtocol>,
}

pub(super) fn ask(router: Ipv4Addr, inside: SocketAddrV4) -> Option<Box<dyn Lease>> {
    let mut options = SearchOptions::default();
    options.bind_addr = (*inside.ip(), 0).into();
    (options.timeout, options.single_search_timeout) = (Some(SEARCH), Some(SEARCH));
    options.allowed_gateway_ips = vec![router.into()];
    let gateway = search_gateway(options).ok()?;
    let address = gateway.get_external_ip().ok()?;
    for port in inside.port()..inside.port().saturating_add(PORTS) {
        let mut lease = UpnpLease {
            gateway: gateway.clone(),
            inside: inside.into(),
            outside: (address, port).into(),
            open: Vec::new(),
        };
        match lease.add() {
            Ok(()) => return Some(Box::new(lease)),
            Err(AddPortError::PortInUse) => {}
            Err(_) => break,
        }
    }
    None
}

impl UpnpLease {
    fn add(&mut self) -> Result<(), AddPortError> {
        for protocol in [PortMappingProtocol::TCP, PortMappingProtocol::UDP] {
            let add = |seconds| {
                self.gateway
                    .add_port(protocol, self.outside.port(), self.inside, seconds, "Ochre")
            };
            match add(LEASE.as_secs() as u32) {
                Err(AddPortError::OnlyPermanentLeasesSupported) => add(0),
                added => added,
            }?;
            if !self.open.contains(&protocol) {
                self.open.push(protocol);
            }
        }
        Ok(())
    }
}

impl Lease for UpnpLease {
    fn outside(&self) -> SocketAddr {
        self.outside
    }

    fn duration(&self) -> Duration {
        LEASE
    }

    fn renew(&mut self) -> Option<()> {
        self.outside.set_ip(self.gateway.get_external_ip().ok()?);
        self.add().ok()
    }
}

impl Drop for UpnpLease {
    fn drop(&mut self) {
        for &protocol in &self.open {
            let _ = self.gateway.remove_port(protocol, self.outside.port());
        }
    }
}
