//! How online play holds up: `cargo xtask bench online [kills|pauses|speed|sixteen]`.
//!
//! Real copies of the game play over WebRTC on test hosts. Each part prints a line of JSON.

use std::{
    thread,
    time::{Duration, Instant},
};

use ochre_lab::{Conditions, Lab, Process, assert_agreement, tick};
use serde_json::{Value, json};

const GAME: &str = env!("CARGO_BIN_EXE_ochre");
const ARENA: &str = "arena_wreck --mode deathmatch";

fn main() {
    let parts: [(&str, fn() -> Value); 4] = [
        ("kills", kills),
        ("pauses", pauses),
        ("speed", speed),
        ("sixteen", sixteen),
    ];
    let chosen = |name: &str| std::env::args().any(|argument| argument == name);
    let all = !parts.iter().any(|(name, _)| chosen(name));
    for (name, part) in parts.into_iter().filter(|(name, _)| all || chosen(name)) {
        println!("{}", json!({ name: part() }));
    }
}

fn lab(hosts: u8, ping: u64, jitter: u64, loss: u32) -> Lab {
    Lab::new(GAME, hosts, Conditions { ping, jitter, loss })
}

fn longest_pause(machines: &[Process]) -> u64 {
    let pauses = machines.iter().map(|it| it.figure("longest_pause_ms"));
    pauses.max().unwrap_or_default()
}

/// Kills each of four machines in turn, each time in a new match and at a new moment.
fn kills() -> Value {
    let trial = |trial: usize| {
        let lab = lab(4, 100, 20, 5);
        let mut machines = lab.restless_match(4, ARENA);
        thread::sleep(Duration::from_millis(1000 + trial as u64 * 37));
        drop(machines.remove(trial % 4));
        for survivor in &machines {
            survivor.players(3);
            survivor.play(60);
            assert_eq!(survivor.figure("desyncs"), 0);
        }
        assert_agreement(&machines, 0);
        let pause = longest_pause(&machines);
        eprintln!("trial {trial}: paused for {pause} ms");
        pause
    };
    let mut pauses: Vec<_> = (0..50).map(trial).collect();
    pauses.sort_unstable();
    json!({
        "trials": pauses.len(),
        "resumed_within_3_s": pauses.iter().filter(|&&pause| pause <= 3000).count(),
        "median_pause_ms": pauses[pauses.len() / 2],
        "longest_pause_ms": pauses.last(),
    })
}

/// The longest pause that three machines see while a fourth joins and leaves five times.
fn pauses() -> Value {
    let lab = lab(4, 100, 0, 0);
    let machines = lab.restless_match(3, ARENA);
    for _ in 0..5 {
        let until = tick(&machines[0].play(10)) + 600;
        let mut visitor = lab.join(4, &format!("--ticks {until}"));
        machines[0].players(4);
        machines[0].play(30);
        eprintln!("after a join: {} ms", longest_pause(&machines));
        assert_eq!(visitor.finish(), Some(0));
        machines[0].players(3);
        machines[0].play(30);
        eprintln!("after a leave: {} ms", longest_pause(&machines));
    }
    machines[0].play(60);
    assert_agreement(&machines, 0);
    json!({ "longest_pause_ms": longest_pause(&machines) })
}

fn speed() -> Value {
    share_of_full_speed(&lab(4, 250, 0, 5), 4)
}

fn sixteen() -> Value {
    share_of_full_speed(&lab(16, 0, 0, 0), 16)
}

/// Plays for a minute.
fn share_of_full_speed(lab: &Lab, count: u8) -> Value {
    let machines = lab.restless_match(count, ARENA);
    let start = Instant::now();
    thread::sleep(Duration::from_secs(60));
    assert_agreement(&machines, 0);
    let speeds = machines.iter().map(|it| it.speed_since(start) / 60.0);
    json!({
        "machines": machines.iter().map(|it| it.figure("peers") + 1).min(),
        "share_of_full_speed": speeds.fold(f64::INFINITY, f64::min),
    })
}
