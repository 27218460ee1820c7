//! `ochre host`.

use std::{net::SocketAddr, process::ExitCode};

use anyhow::Result;
use clap::{Args, value_parser};
use ochre_net::{HostOptions, MAX_MACHINES, NetRequest};
use ochre_sprites::Placement;

use super::run_to_end;
use crate::{
    Ochre, app,
    cli::{MatchOptions, RunOptions},
    home::Home,
    online::NetOptions,
};

/// Host a match, and print its invite
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ochre host\n  ochre host --internet\n  ochre host --mode deathmatch --frags 10 --public\n  ochre host dock --signal ws://example.org:3536"
)]
pub struct HostArgs {
    /// A shipped level's name, or the path of a .tmx file
    level: Option<String>,
    /// Where built-in signalling listens [default: port 3536 or any free one, on every interface]
    #[arg(long, value_name = "IP:PORT", conflicts_with = "signal")]
    listen: Option<SocketAddr>,
    /// Ask the router to open the port, and print an invite that works from other homes
    #[arg(long, conflicts_with = "signal")]
    internet: bool,
    /// Use this word as the invite's code, in place of a random one
    #[arg(long, value_name = "CODE")]
    room: Option<String>,
    /// List the match on the LAN, and on the signalling server
    #[arg(long)]
    public: bool,
    /// Meet on this signalling server, in place of the built-in one
    #[arg(long, value_name = "URL")]
    signal: Option<String>,
    /// Start once N machines are in, this one included [default: from the lobby, or at once if headless]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_MACHINES as i64))]
    wait_for: Option<u8>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    options: MatchOptions,
    #[command(flatten)]
    net: NetOptions,
}

impl HostArgs {
    pub fn run(self, game: &Ochre) -> Result<ExitCode> {
        let mut plan = self.options.plan_for_people(self.level.as_deref(), game)?;
        Home::find()?.name_first(&mut plan.players);
        let script = self.options.seats.script()?;
        // A level that cannot be played is reported before a window opens.
        plan.load(&game.assets, &game.registry)?;
        let request = NetRequest::Host(Box::new(HostOptions {
            plan,
            listen: self.listen,
            room: self.room,
            internet: self.internet,
            public: self.public,
            wait_for: self
                .wait_for
                .or(self.run.headless.then_some(1))
                .map(Into::into),
        }));
        let mut app = app::for_player(game, &self.run, Placement::Left)?;
        self.net
            .install(app.add_plugins(script), &self.run, self.signal, request);
        run_to_end(app)
    }
}
