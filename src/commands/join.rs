//! `ochre join`.

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use ochre_net::{JoinOptions, NetRequest};
use ochre_sprites::Placement;

use super::run_to_end;
use crate::{
    Ochre, app,
    cli::{RunOptions, SeatOptions},
    home::Home,
    online::NetOptions,
};

/// Join a lobby or a running match
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ochre join 192.168.1.20:3536/k7m2xq9fw4hbn3rd --name Ada\n  ochre join wss://example.org/k7m2xq9fw4hbn3rd --spectate"
)]
pub struct JoinArgs {
    /// HOST:PORT/CODE, or a ws:// or wss:// URL
    invite: String,
    /// Watch, and take no seat
    #[arg(long)]
    spectate: bool,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    seats: SeatOptions,
    #[command(flatten)]
    net: NetOptions,
}

impl JoinArgs {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        let mut players = self.seats.names();
        Home::find()?.name_first(&mut players);
        let request = NetRequest::Join(JoinOptions {
            invite: self.invite.parse()?,
            players,
            autopilot: self.seats.autopilot,
            spectate: self.spectate,
        });
        let script = self.seats.script()?;
        let mut app = app::for_player(game, &self.run, Placement::Right)?;
        self.net
            .install(app.add_plugins(script), &self.run, None, request);
        run_to_end(app)
    }
}
