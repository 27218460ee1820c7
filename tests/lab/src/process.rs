//! A running copy of the game, and what it has printed.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::Instant,
};

use serde_json::Value;

use crate::{end, try_wait_for};

#[derive(Default)]
struct Output {
    reports: Vec<(Instant, Value)>,
    /// Every other line, from either stream.
    text: String,
}

/// A process on a test host. Dropping it kills it.
pub struct Process {
    child: Child,
    output: Arc<Mutex<Output>>,
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    /// Starts `command` and collects its output.
    pub fn start(command: &mut Command) -> Self {
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::piped()).spawn().expect("it starts");
        let output = Arc::default();
        let readers = vec![
            collect(child.stdout.take().expect("it is piped"), &output),
            collect(child.stderr.take().expect("it is piped"), &output),
        ];
        Self {
            child,
            output,
            readers,
        }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// All that it has printed, except for reports.
    pub fn text(&self) -> String {
        self.output.lock().unwrap().text.clone()
    }

    /// Its reports so far, each with the time at which it was printed.
    pub fn reports(&self) -> Vec<(Instant, Value)> {
        self.output.lock().unwrap().reports.clone()
    }

    /// Waits until its latest report meets `condition`, and returns that report.
    pub fn report(&self, what: &str, condition: impl Fn(&Value) -> bool) -> Value {
        self.wait_for(what, || self.latest().filter(&condition))
    }

    /// Waits for a report that lists `count` players.
    pub fn players(&self, count: usize) -> Value {
        self.report(&format!("{count} players"), |report| {
            report["players"].as_array().map(Vec::len) == Some(count)
        })
    }

    /// Waits until it has confirmed `ticks` more ticks.
    pub fn play(&self, ticks: u64) -> Value {
        let start = tick(&self.report("a first report", |_| true));
        self.report("play to go on", |report| tick(report) >= start + ticks)
    }

    /// Waits for a line that holds `marker`, and returns the rest of the latest one.
    pub fn line(&self, marker: &str) -> String {
        self.wait_for(marker, || {
            let text = self.text();
            let (_, rest) = text.rsplit_once(marker)?;
            Some(rest.lines().next()?.into())
        })
    }

    /// Waits for the invite that it hosts at.
    pub fn invite(&self) -> String {
        self.line("Invite: ")
    }

    /// Ticks per second, between its first and last reports since `start`.
    pub fn speed_since(&self, start: Instant) -> f64 {
        let mut reports = self.reports();
        reports.retain(|(at, _)| *at >= start);
        let [(begun, first), .., (ended, last)] = &reports[..] else {
            panic!("it has stopped:\n{}", self.text())
        };
        (tick(last) - tick(first)) as f64 / (*ended - *begun).as_secs_f64()
    }

    /// Waits for a report in which the player called `name` is `away`, or is not.
    pub fn sees(&self, name: &str, away: bool) -> Value {
        self.report(&format!("{name} to be away: {away}"), |report| {
            is_away(report, name) == Some(away)
        })
    }

    /// How often the player called `name` has gone away in its reports.
    pub fn times_away(&self, name: &str) -> usize {
        let states: Vec<_> = self
            .reports()
            .iter()
            .map(|(_, it)| is_away(it, name))
            .collect();
        states
            .windows(2)
            .filter(|pair| *pair == [Some(false), Some(true)])
            .count()
    }

    /// One of the `net` figures in its latest report.
    pub fn figure(&self, name: &str) -> u64 {
        let report = self.report("a report", |_| true);
        report["net"][name]
            .as_u64()
            .expect("there is such a figure")
    }

    /// Sends it a signal, such as `INT` or `STOP`.
    pub fn signal(&self, name: &str) {
        let line = format!("kill -s {name} {}", self.id());
        assert!(
            Command::new("sh")
                .args(["-c", &line])
                .status()
                .is_ok_and(|status| status.success())
        );
    }

    /// Kills it without warning.
    pub fn kill(&mut self) {
        end(&mut self.child);
    }

    /// Waits for it to end, and returns its exit status.
    pub fn finish(&mut self) -> Option<i32> {
        let status = try_wait_for(|| self.child.try_wait().expect("it was started here"));
        let status = status.unwrap_or_else(|| panic!("it did not end:\n{}", self.text()));
        self.readers.drain(..).for_each(|it| it.join().unwrap());
        status.code()
    }

    fn latest(&self) -> Option<Value> {
        Some(self.output.lock().unwrap().reports.last()?.1.clone())
    }

    fn wait_for<T>(&self, what: &str, look: impl FnMut() -> Option<T>) -> T {
        try_wait_for(look).unwrap_or_else(|| {
            let latest = self.latest().unwrap_or_default();
            panic!("gave up waiting for {what}:\n{}{latest}", self.text())
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Asserts that none of `processes` has panicked, that all report the same hash for each tick
/// from `first` on, and that there is a tick which all have reported.
pub fn assert_agreement<'a>(processes: impl IntoIterator<Item = &'a Process>, first: u64) {
    let mut hashes = BTreeMap::<u64, Vec<Value>>::new();
    let (mut count, mut logs) = (0, String::new());
    for process in processes {
        count += 1;
        logs += &format!("\nmachine {count}:\n{}", process.text());
        assert!(!process.text().contains("panicked"), "{}", process.text());
        let mut own = BTreeMap::new();
        for (_, report) in process.reports() {
            // A machine that was repaired, or rejoined, goes back and takes back what came after.
            own.split_off(&tick(&report));
            own.insert(tick(&report), report);
        }
        for (&tick, report) in own.range(first..) {
            hashes.entry(tick).or_default().push(report["hash"].clone());
        }
    }
    for (tick, hashes) in &hashes {
        assert!(
            hashes.iter().all(|it| *it == hashes[0]),
            "tick {tick}: {hashes:?}{logs}"
        );
    }
    assert!(
        hashes.values().any(|it| it.len() == count),
        "no tick in common"
    );
}

/// A report's tick.
pub fn tick(report: &Value) -> u64 {
    report["tick"].as_u64().expect("a report has a tick")
}

/// Whether the player called `name` is away in a report, if they are in it.
pub fn is_away(report: &Value, name: &str) -> Option<bool> {
    let mut players = report["players"].as_array()?.iter();
    players.find(|player| player["name"] == name)?["away"].as_bool()
}

fn collect(stream: impl Read + Send + 'static, output: &Arc<Mutex<Output>>) -> JoinHandle<()> {
    let output = Arc::clone(output);
    thread::spawn(move || {
        for line in BufReader::new(stream).lines().map_while(Result::ok) {
            let report = serde_json::from_str(&line).ok().filter(Value::is_object);
            let mut output = output.lock().unwrap();
            match report {
                Some(report) => output.reports.push((Instant::now(), report)),
                None => output.text.extend([&line, "\n"]),
            }
        }
    })
}
