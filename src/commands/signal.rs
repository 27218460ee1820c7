//! `ochre signal`.

use std::{net::SocketAddr, process::ExitCode, thread};

use anyhow::Result;
use clap::Args;
use ochre_net::SignalServer;

use crate::terminal;

/// Run only the signalling server, on which any number of matches can meet
#[derive(Args)]
#[command(after_help = "Example:\n  ochre signal --listen 0.0.0.0:3536")]
pub struct SignalArgs {
    #[arg(long, value_name = "IP:PORT", default_value = "0.0.0.0:3536")]
    listen: SocketAddr,
}

impl SignalArgs {
    pub fn run(self) -> Result<ExitCode> {
        let server = SignalServer::bind(self.listen, None)?;
        terminal::out(format!("Signalling on ws://{}", server.address()))?;
        loop {
            thread::park();
        }
    }
}
