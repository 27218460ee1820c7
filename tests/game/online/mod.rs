//! Online play, over real WebRTC on test hosts that can reach only each other.

mod bad_peers;
mod commands;
mod homes;
mod lateness;
mod lobby;
mod machine;
#[path = "../../../plugins/online/net/tests/wire/noise.rs"]
mod noise;
mod other_builds;
mod playing;
mod server;
mod surviving;

use ochre_lab::{Conditions, Hall, Lab, Process};

/// Hosts with a 20 ms ping, and an empty level `hall.tmx`.
fn lab(hosts: u8) -> Lab {
    lab_with(hosts, 20, 0)
}

fn lab_with(hosts: u8, ping: u64, loss: u32) -> Lab {
    let conditions = Conditions {
        ping,
        loss,
        jitter: 0,
    };
    let lab = Lab::new(env!("CARGO_BIN_EXE_ochre"), hosts, conditions);
    lab.write("hall.tmx", Hall::new(60).tmx());
    lab
}

/// Asserts that all go on playing one and the same match, of `players` players.
fn assert_together<'a>(machines: impl IntoIterator<Item = &'a Process> + Clone, players: usize) {
    let all = || machines.clone().into_iter();
    let met = all().map(|it| ochre_lab::tick(&it.players(players))).max();
    for machine in all() {
        machine.report("play to go on", |it| {
            Some(ochre_lab::tick(it).saturating_sub(30)) > met
        });
    }
    ochre_lab::assert_agreement(all(), met.unwrap_or(0));
}
