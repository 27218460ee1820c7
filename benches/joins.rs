//! How long joining takes between homes: `cargo xtask bench joins [clean|lossy|download]`.
//!
//! A join is timed from starting the guest's process to its first confirmed tick of the match.

use std::{
    thread,
    time::{Duration, Instant},
};

use ochre_lab::{Conditions, Hall, Lab, Mapping, Process, Router};
use serde_json::json;

const GAME: &str = env!("CARGO_BIN_EXE_ochre");
const ROUTERS: [Router; 3] = [Router::Open, Router::Ordinary, Router::Strict];
const JOINS: usize = 10;

/// How the guest gets to the host.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Forwarded,
    Mapped,
    Server,
}

fn main() {
    let parts: [(&str, fn()); 3] = [
        ("clean", || table(0)),
        ("lossy", || table(5)),
        ("download", download),
    ];
    let is_named = |name: &str| std::env::args().any(|argument| argument == name);
    let all = !parts.iter().any(|(name, _)| is_named(name));
    for (_, part) in parts.into_iter().filter(|(name, _)| all || is_named(name)) {
        part();
    }
}

/// A line for each way and each pairing of routers. Nine pairings run side by side.
fn table(loss: u32) {
    for way in [Way::Forwarded, Way::Mapped, Way::Server] {
        let pairings = ROUTERS
            .into_iter()
            .flat_map(|host| ROUTERS.map(|guest| (host, guest)));
        let start = |(host, guest)| {
            thread::sleep(Duration::from_millis(350));
            (
                host,
                guest,
                thread::spawn(move || join_often(way, [host, guest], loss)),
            )
        };
        for (host, guest, trial) in pairings.map(start).collect::<Vec<_>>() {
            let mut times = trial.join().expect("every join succeeds");
            times.sort_unstable();
            let pairing = format!("{way:?}, {host:?} host, {guest:?} guest");
            let (median, worst) = (
                (times[JOINS / 2 - 1] + times[JOINS / 2]) / 2,
                times[JOINS - 1],
            );
            println!(
                "{}",
                json!({ "loss": loss, "pairing": pairing, "median_ms": median, "worst_ms": worst })
            );
        }
    }
}

fn join_often(way: Way, [host, guest]: [Router; 2], loss: u32) -> Vec<u128> {
    let mut lab = Lab::internet(
        GAME,
        &[host, guest, Router::Open],
        Conditions {
            ping: 40,
            jitter: 0,
            loss,
        },
    );
    lab.write("hall.tmx", Hall::new(60).tmx());
    let server = (way == Way::Server).then(|| lab.run(3, "signal"));
    server.iter().for_each(|it| _ = it.line("Signalling on "));
    match way {
        _ if host == Router::Open => {}
        Way::Forwarded => lab.forward(1, 3536),
        Way::Mapped => lab.allow_mapping(1, Mapping::Pcp, 600),
        Way::Server => {}
    }
    let options = match way {
        Way::Forwarded => "",
        Way::Mapped => "--internet",
        Way::Server => "--signal ws://198.51.100.3:3536",
    };
    let host = lab.run_reporting(1, &format!("host hall.tmx --room test {options}"));
    let mut invite = host.invite();
    if way == Way::Forwarded {
        invite = "198.51.100.1:3536/test".into();
    }
    let join = |_| {
        // Each is another player, and not one whom the host is still looking for.
        let _ = std::fs::remove_dir_all(lab.home(2));
        let (mut guest, time) = timed_join(&lab, 2, &invite);
        guest.signal("INT");
        guest.finish();
        time
    };
    (0..JOINS).map(join).collect()
}

fn timed_join(lab: &Lab, host: u8, invite: &str) -> (Process, u128) {
    let start = Instant::now();
    let guest = lab.join_at(host, invite, "--every 1");
    guest.report("a first tick", |_| true);
    let time = (guest.reports()[0].0 - start).as_millis();
    (guest, time)
}

/// A third machine joins two that play a level of 10 MB.
fn download() {
    let lab = Lab::new(
        GAME,
        3,
        Conditions {
            ping: 100,
            jitter: 0,
            loss: 5,
        },
    );
    lab.write_heavy_level(10_200_000);
    let players = lab.restless_match(2, "heavy.tmx");
    for _ in 0..5 {
        let _ = std::fs::remove_dir_all(lab.home(3));
        let start = Instant::now();
        let (mut guest, time) = timed_join(&lab, 3, &players[0].invite());
        let speed = players
            .iter()
            .map(|it| it.speed_since(start) / 60.0)
            .fold(f64::INFINITY, f64::min);
        let freeze = players
            .iter()
            .map(|it| it.figure("longest_freeze_ms"))
            .max();
        println!(
            "{}",
            json!({ "join_ms": time, "share_of_full_speed": speed, "longest_freeze_ms": freeze })
        );
        guest.signal("INT");
        guest.finish();
    }
}
