//! `ochre signal`.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    process::ExitCode,
    thread,
};

use anyhow::Result;
use clap::Args;
use ochre_net::SignalServer;

use crate::terminal;

/// Run a server on which any number of matches can meet: signalling on TCP, STUN and TURN on UDP
#[derive(Args)]
#[command(after_help = "Example:\n  ochre signal --listen 0.0.0.0:3536")]
pub struct SignalArgs {
    #[arg(long, value_name = "IP:PORT", default_value = "0.0.0.0:3536")]
    listen: SocketAddr,
    /// A proxy on another machine whose X-Forwarded-For tells its users apart; repeat it for several
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
}

impl SignalArgs {
    pub fn run(self) -> Result<ExitCode> {
        let server = SignalServer::bind(self.listen, None)?;
        let local = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
        server.trust_proxies(self.proxy.into_iter().chain(local).collect());
        terminal::out(format!("Signalling on ws://{}", server.address()))?;
        loop {
            thread::park();
        }
    }
}
