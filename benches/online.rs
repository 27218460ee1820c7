//! How online play holds up: `cargo xtask bench online [PART]...`.
//!
//! Real copies of the game play over WebRTC on test hosts. Each trial prints a line of JSON.

use std::{
    thread::sleep,
    time::{Duration, Instant},
};

use ochre_lab::{Conditions, Lab, Process, assert_agreement};
use serde_json::{Value, json};

const GAME: &str = env!("CARGO_BIN_EXE_ochre");
const ARENA: &str = "arena_wreck --mode deathmatch";
const SECOND: Duration = Duration::from_secs(1);

const GOOD: Conditions = Conditions {
    ping: 40,
    jitter: 0,
    loss: 0,
};
const POOR: Conditions = Conditions {
    ping: 100,
    jitter: 20,
    loss: 5,
};
const BAD: Conditions = Conditions {
    ping: 250,
    jitter: 0,
    loss: 5,
};

/// What happens to one machine of four.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Trouble {
    /// It loses its link for so many seconds in every five.
    Outage(u32),
    OneFrameASecond,
    Far,
    /// Its process is stopped for ten seconds.
    Stopped,
    Killed,
    /// It says goodbye, and then joins again.
    LeavesAndJoins,
}

const TROUBLES: [Trouble; 7] = [
    Trouble::Outage(1),
    Trouble::Outage(2),
    Trouble::OneFrameASecond,
    Trouble::Far,
    Trouble::Stopped,
    Trouble::Killed,
    Trouble::LeavesAndJoins,
];

fn main() {
    let parts: [(&str, fn()); 4] = [
        ("good", || one_late_machine(GOOD)),
        ("poor", || one_late_machine(POOR)),
        ("healthy", healthy),
        ("hubs", || [12, 32].into_iter().for_each(hubs)),
    ];
    let all = !parts.iter().any(|(name, _)| is_named(name));
    for (_, part) in parts.into_iter().filter(|(name, _)| all || is_named(name)) {
        part();
    }
}

fn is_named(name: &str) -> bool {
    std::env::args().any(|argument| argument.eq_ignore_ascii_case(name))
}

fn name_of(host: u8) -> String {
    if host == 1 {
        "Player 1".into()
    } else {
        format!("P{host}")
    }
}

/// How the machines on these hosts have fared since `start`. Each figure is that of the worst.
fn figures(machines: &[(u8, &Process)], start: Instant) -> Value {
    let all = || machines.iter().map(|(_, it)| *it);
    assert_agreement(all(), 0);

    let speed = all()
        .map(|it| it.speed_since(start) / 60.0)
        .fold(f64::INFINITY, f64::min);
    json!({
        "share_of_full_speed": (speed * 1000.0).round() / 1000.0,
        "longest_freeze_ms": all().map(|it| it.figure("longest_freeze_ms")).max(),
        "times_away": machines.iter().map(|(host, it)| it.times_away(&name_of(*host))).max(),
        "desyncs": all().map(|it| it.figure("desyncs")).max(),
        "input_delay": all().map(|it| it.figure("input_delay")).max(),
    })
}

/// Each trouble, or those that are named, for a guest and for the host.
fn one_late_machine(conditions: Conditions) {
    let is_chosen = |trouble: &Trouble| is_named(&format!("{trouble:?}"));
    let all = !TROUBLES.iter().any(is_chosen);
    for trouble in TROUBLES.into_iter().filter(|it| all || is_chosen(it)) {
        for (role, late) in [("guest", 4), ("host", 1)] {
            let (others, itself) = trial(conditions, trouble, late);
            let (ping, trouble) = (conditions.ping, format!("{trouble:?}"));
            println!(
                "{}",
                json!({ "ping": ping, "trouble": trouble, "of": role, "others": others, "itself": itself })
            );
        }
    }
}

fn trial(conditions: Conditions, trouble: Trouble, late: u8) -> (Value, Value) {
    let lab = Lab::new(GAME, 4, conditions);
    let options = if trouble == Trouble::OneFrameASecond {
        "--crawl-at 180"
    } else {
        ""
    };
    let mut machines: Vec<_> = (1..)
        .zip(lab.restless_match_with(4, ARENA, |host| if host == late { options } else { "" }))
        .collect();
    let (_, mut troubled) = machines.remove(usize::from(late) - 1);
    let (witness, mut name) = (&machines[0].1, name_of(late));
    witness.play(60);
    let (calm, mut returns) = (Instant::now(), Vec::new());
    witness.play(60);
    let start = Instant::now();
    let mut time_return = |since: Instant| {
        witness.sees(&name, false);
        returns.push(since.elapsed().as_millis());
    };
    match trouble {
        Trouble::Outage(seconds) => {
            for round in 1..=4 {
                lab.unplug(late);
                sleep(seconds * SECOND);
                lab.heal();
                time_return(Instant::now());
                sleep(start + 5 * round * SECOND - Instant::now());
            }
        }
        Trouble::OneFrameASecond => {}
        Trouble::Far => lab.move_away(late, 800 - conditions.ping),
        Trouble::Stopped => {
            troubled.signal("STOP");
            sleep(10 * SECOND);
            troubled.signal("CONT");
            time_return(Instant::now());
        }
        Trouble::Killed => {
            troubled.kill();
            witness.players(3);
        }
        Trouble::LeavesAndJoins => {
            troubled.signal("INT");
            witness.players(3);
            let find_heir = || {
                machines
                    .iter()
                    .find(|(_, it)| it.text().contains("Invite: "))
            };
            let invite = ochre_lab::wait_for("an invite", find_heir).1.invite();
            troubled = lab.join_at(late, &invite, &lab.restless(late));
            let asked = Instant::now();
            name = format!("P{late}");
            witness.sees(&name, false);
            returns.push(asked.elapsed().as_millis());
        }
    }
    sleep(start + 20 * SECOND - Instant::now());
    let itself = json!({
        "back_after_ms": returns,
        "plays_at_the_end": ochre_lab::is_away(&witness.report("a report", |_| true), &name) == Some(false),
        "times_away": witness.times_away(&name),
        "input_delay": troubled.figure("input_delay"),
    });
    let others: Vec<_> = machines.iter().map(|(host, it)| (*host, it)).collect();
    assert_agreement([witness, &troubled], 0);
    assert!(
        troubled
            .reports()
            .is_sorted_by_key(|(_, it)| ochre_lab::tick(it)),
        "a confirmed tick was taken back"
    );
    (figures(&others, calm), itself)
}

/// Four machines on a bad network, with nothing else wrong, for five minutes.
fn healthy() {
    let lab = Lab::new(GAME, 4, BAD);
    let machines = lab.restless_match(4, ARENA);
    let start = Instant::now();
    sleep(300 * SECOND);
    let all: Vec<_> = (1..).zip(&machines).collect();
    println!(
        "{}",
        json!({ "ping": BAD.ping, "healthy": figures(&all, start) })
    );
}

/// A large match for a minute, and then without one of its hubs.
fn hubs(count: u8) {
    let lab = Lab::new(GAME, count, GOOD);
    let mut machines: Vec<_> = (1..)
        .zip(lab.restless_match_with(count, ARENA, |_| "--every 30"))
        .collect();
    sleep(5 * SECOND);
    let sent = || Vec::from_iter((1..=count).map(|host| lab.sent(host)));
    let (before, start) = (sent(), Instant::now());
    sleep(60 * SECOND);
    let seconds = start.elapsed().as_secs_f64();
    let rate =
        |(after, before): (u64, u64)| ((after - before) as f64 / seconds / 100.0).round() / 10.0;
    let mut rates: Vec<_> = sent().into_iter().zip(before).map(rate).collect();
    rates.sort_by(f64::total_cmp);
    let all: Vec<_> = machines.iter().map(|(host, it)| (*host, it)).collect();
    let traffic = json!({ "median": rates[rates.len()/2], "busiest": rates.last() });
    println!(
        "{}",
        json!({ "machines": count, "all": figures(&all, start), "kb_per_s": traffic })
    );

    let is_hub = |(_, it): &(u8, Process)| it.report("a report", |_| true)["net"]["hub"] == true;
    let hub = machines.iter().rposition(is_hub).expect("there are hubs");
    let start = Instant::now();
    sleep(SECOND);
    drop(machines.remove(hub));
    machines[0].1.players(usize::from(count) - 1);
    sleep(5 * SECOND);
    let others: Vec<_> = machines.iter().map(|(host, it)| (*host, it)).collect();
    let hubs = machines.iter().filter(|it| is_hub(it)).count();
    println!(
        "{}",
        json!({ "trouble": "a hub is killed", "others": figures(&others, start), "hubs": hubs })
    );
}
