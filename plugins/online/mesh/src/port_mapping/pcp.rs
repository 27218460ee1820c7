//! PCP, and NAT-PMP on routers that answer that they are older.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4},
    num::NonZeroU16,
    time::Duration,
};

use crab_nat::{
    GatewayAddress, InternetProtocol, PortMapping, PortMappingOptions, PortMappingType,
    TimeoutConfig, natpmp,
};
use tokio::runtime::Runtime;

use super::{LEASE, Lease};

/// A router is one hop away, so it answers at once or not at all.
const PATIENCE: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(150),
    max_retries: 2,
    max_retry_timeout: None,
};

struct PcpLease {
    runtime: Runtime,
    router: GatewayAddress,
    mappings: Vec<PortMapping>,
    outside: Option<SocketAddr>,
}

pub(super) fn ask(router: Ipv4Addr, inside: SocketAddrV4) -> Option<Box<dyn Lease>> {
    ask_at(router.into(), inside.into())
}

pub(super) fn ask_over_ipv6(
    (router, interface): (Ipv6Addr, u32),
    inside: SocketAddr,
) -> Option<Box<dyn Lease>> {
    ask_at(GatewayAddress::IpV6(router, Some(interface)), inside)
}

fn ask_at(router: GatewayAddress, inside: SocketAddr) -> Option<Box<dyn Lease>> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .ok()?;
    let mut lease = PcpLease {
        runtime,
        router,
        mappings: Vec::new(),
        outside: None,
    };
    let port = NonZeroU16::new(inside.port())?;
    for protocol in [InternetProtocol::Tcp, InternetProtocol::Udp] {
        let options = PortMappingOptions {
            external_port: Some(
                lease
                    .mappings
                    .first()
                    .map_or(port, PortMapping::external_port),
            ),
            lifetime_seconds: Some(LEASE.as_secs() as u32),
            timeout_config: Some(PATIENCE),
        };
        let mapping = PortMapping::new(router, inside.ip(), protocol, port, options);
        lease.mappings.push(lease.runtime.block_on(mapping).ok()?);
    }
    lease.locate()?;
    Some(Box::new(lease))
}

impl PcpLease {
    /// Finds the outside address. It is of no use unless TCP and UDP have the same port.
    fn locate(&mut self) -> Option<()> {
        let [tcp, udp] = &self.mappings[..] else {
            return None;
        };
        let address: IpAddr = match tcp.mapping_type() {
            PortMappingType::Pcp { external_ip, .. } => external_ip.to_canonical(),
            PortMappingType::NatPmp => self
                .runtime
                .block_on(natpmp::external_address(self.router, Some(PATIENCE)))
                .ok()?
                .into(),
        };
        self.outside = Some((address, tcp.external_port().get()).into());
        (tcp.external_port() == udp.external_port()).then_some(())
    }
}

impl Lease for PcpLease {
    fn outside(&self) -> SocketAddr {
        self.outside
            .expect("a lease is located before it is handed out")
    }

    fn duration(&self) -> Duration {
        let seconds = self.mappings.iter().map(PortMapping::lifetime).min();
        Duration::from_secs(seconds.unwrap_or(0).into())
    }

    fn renew(&mut self) -> Option<()> {
        for mapping in &mut self.mappings {
            self.runtime.block_on(mapping.renew()).ok()?;
        }
        self.locate()
    }
}

impl Drop for PcpLease {
    fn drop(&mut self) {
        for mapping in self.mappings.drain(..) {
            let _ = self.runtime.block_on(mapping.try_drop());
        }
    }
}
