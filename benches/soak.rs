//! `cargo xtask soak`: eight machines, played by bots on a bad network, while things go wrong.
//!
//! It fails on a panic, a desync, growing memory, a match that does not come back together, or a
//! replay that does not verify.

use std::{
    collections::{BTreeMap, BTreeSet},
    env, fs, thread,
    time::{Duration, Instant},
};

use ochre_lab::{Conditions, Lab, Process, assert_agreement, tick};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

const MACHINES: u8 = 8;
/// Never killed, so that its memory tells of the whole run.
const WITNESS: u8 = MACHINES;
const SERVER: &str = "10.77.0.9:3536";
const OPTIONS: &str = "--autopilot --every 30";
const MOVEMENT: &str = include_str!("../assets/tuning/movement.ron");

struct Soak {
    lab: Lab,
    machines: BTreeMap<u8, Process>,
    rng: ChaCha8Rng,
    events: BTreeMap<&'static str, u32>,
}

fn main() {
    let minutes: u64 = env::args().find_map(|it| it.parse().ok()).unwrap_or(30);
    let length = Duration::from_secs(60 * minutes);
    let conditions = Conditions {
        ping: 80,
        jitter: 20,
        loss: 2,
    };
    let lab = Lab::new(env!("CARGO_BIN_EXE_ochre"), MACHINES + 1, conditions);
    let server = lab.run(MACHINES + 1, &format!("signal --listen {SERVER}"));
    server.line("Signalling");
    lab.write("mod/tuning/movement.ron", MOVEMENT);
    let game = "--mode deathmatch --minutes 1 --assets mod --headless --json";
    let host = lab.run(
        1,
        &format!("host {game} --signal {SERVER} --room soak {OPTIONS}"),
    );
    let (machines, events) = ([(1, host)].into(), BTreeMap::new());
    let mut soak = Soak {
        lab,
        machines,
        rng: ChaCha8Rng::seed_from_u64(minutes),
        events,
    };
    (2..=MACHINES).for_each(|host| soak.join(host));

    let (start, mut memory) = (Instant::now(), Vec::new());
    while start.elapsed() < length {
        soak.settle();
        memory.push(resident_kb(&soak.machines[&WITNESS]));
        // Only the founder reloads, and only while it is the host, so at first it is spared.
        soak.disturb(start.elapsed() < length / 3);
    }
    soak.settle();
    let reports = soak.machines[&WITNESS].reports();
    let levels: BTreeSet<_> = reports
        .iter()
        .map(|(_, it)| it["level"].to_string())
        .collect();
    soak.machines.clear();

    // By half time, buffers and caches have filled.
    let (early, late) = memory.split_at(memory.len() / 2);
    let [early, late] = [early, late].map(|it| it.iter().copied().max().unwrap_or(0));
    let result = json!({
        "minutes": minutes,
        "events": soak.events,
        "levels": levels.len(),
        "peak_kb": { "first_half": early, "second_half": late },
        "replays_verified": verify_replays(&soak.lab),
    });
    println!("{result}");
    assert!(late * 100 <= early * 115, "memory grew: {memory:?}");
}

impl Soak {
    fn join(&mut self, host: u8) {
        let machine = self.lab.join_at(host, &format!("{SERVER}/soak"), OPTIONS);
        self.machines.insert(host, machine);
    }

    /// Waits until all eight play one match.
    fn settle(&self) {
        let all = || self.machines.values();
        // A machine that is only away may yet begin a match of its own, and have to rejoin.
        let is_whole = |report: &serde_json::Value| {
            let players = report["players"].as_array().into_iter().flatten();
            players.filter(|it| it["away"] == false).count() == usize::from(MACHINES)
        };
        self.machines[&WITNESS].report("everyone to play", is_whole);
        let met = all()
            .map(|it| tick(&it.report("everyone to play", is_whole)))
            .max();
        for machine in all() {
            machine.play(120);
            assert_eq!(machine.figure("desyncs"), 0, "{}", machine.text());
        }
        assert_agreement(all(), met.unwrap_or(0));
    }

    fn disturb(&mut self, spare_founder: bool) {
        let first = 1 + u8::from(spare_founder);
        let [a, b] = [(); 2].map(|()| self.rng.random_range(first..WITNESS));
        let event = match self.rng.random_range(0..3 + u8::from(spare_founder)) {
            0 => {
                self.machines.retain(|&host, _| host != a && host != b);
                self.machines[&WITNESS].players(self.machines.len());
                BTreeSet::from([a, b])
                    .into_iter()
                    .for_each(|host| self.join(host));
                "kills and joins"
            }
            1 => {
                let others: Vec<_> = (1..=MACHINES + 1)
                    .filter(|&it| it != a && it != b)
                    .collect();
                self.cut(&[a, b], &others);
                "partitions"
            }
            2 => {
                self.cut(&[a], &[WITNESS]);
                "broken links"
            }
            _ => {
                let speed = format!("run_speed: {}", self.rng.random_range(100..160));
                let tuning = MOVEMENT.replacen("run_speed: 132", &speed, 1);
                assert!(tuning.contains(&speed), "the tuning file has changed");
                self.lab.write("mod/tuning/movement.ron", tuning);
                "reloads"
            }
        };
        eprintln!("{event}: {a} and {b}");
        *self.events.entry(event).or_default() += 1;
    }

    fn cut(&mut self, these: &[u8], those: &[u8]) {
        let seconds = self.rng.random_range(3..20);
        eprint!("for {seconds} s, ");
        self.lab.cut(these, those);
        thread::sleep(Duration::from_secs(seconds));
        self.lab.heal();
    }
}

fn resident_kb(process: &Process) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", process.id())).expect("it runs");
    let value = status
        .lines()
        .find_map(|line| line.strip_prefix("RssAnon:"));
    value
        .and_then(|it| it.trim_end_matches("kB").trim().parse().ok())
        .expect("Linux reports it")
}

fn verify_replays(lab: &Lab) -> usize {
    let folders = (1..=MACHINES).map(|host| lab.home(host).join("replays/automatic"));
    let files = folders.flat_map(|it| fs::read_dir(it).expect("every machine records"));
    let files = files.map(|it| it.expect("it can be listed").path());
    let replays = files.filter(|it| it.extension().is_some_and(|it| it == "ochre"));
    let verify = |file| {
        let mut command = lab.command(1, env!("CARGO_BIN_EXE_ochre"));
        let outcome = command
            .args(["replay", "verify"])
            .arg(&file)
            .output()
            .expect("it starts");
        let complaint = String::from_utf8_lossy(&outcome.stderr);
        assert!(outcome.status.success(), "{file:?}: {complaint}");
    };
    let verified = replays.map(verify).count();
    assert!(verified >= MACHINES.into(), "only {verified} replays");
    verified
}
