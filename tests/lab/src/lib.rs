//! Runs real copies of the game on test hosts that can reach nothing but each other.
//!
//! Each host is a network namespace whose only interface is a TUN device. `socat` makes that, and a
//! switch in this process takes its packets, and delays, loses, cuts and counts them. That needs
//! Linux, but no root. Everything here panics on failure, as befits a test.

#![cfg(target_os = "linux")]

mod fixtures;
mod packet;
mod process;
mod router;
mod switch;
mod upnp;

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

pub use fixtures::{Hall, restless};
pub use process::{Process, assert_agreement, is_away, tick};
pub use router::{Mapping, Router};
use rustix::process::{Pid, PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open};
pub use switch::Conditions;
use switch::NetworkSwitch;
use tempfile::TempDir;

/// Hosts 1 to N: on one network at 10.77.0.1 to 10.77.0.N, or in homes of their own.
pub struct Lab {
    game: PathBuf,
    folder: TempDir,
    hosts: Vec<Child>,
    /// What stands in for the routers' UPnP servers.
    helpers: Vec<Child>,
    switch: NetworkSwitch,
}

impl Lab {
    /// Builds `count` hosts for the executable `game`.
    pub fn new(game: impl Into<PathBuf>, count: u8, conditions: Conditions) -> Self {
        Self::build(
            game.into(),
            [10, 77, 0],
            &vec![Router::Open; count.into()],
            conditions,
        )
    }

    /// Builds a host for each of `routers`. Host N is seen at 198.51.100.N, and behind a router it
    /// is at 192.168.N.2.
    pub fn internet(game: impl Into<PathBuf>, routers: &[Router], conditions: Conditions) -> Self {
        Self::build(game.into(), [198, 51, 100], routers, conditions)
    }

    fn build(game: PathBuf, network: [u8; 3], routers: &[Router], conditions: Conditions) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let switch = NetworkSwitch::start(network, routers, conditions);
        let mut lab = Self {
            game,
            hosts: Vec::new(),
            helpers: Vec::new(),
            folder,
            switch,
        };
        let [a, b, c] = network;
        for (host, router) in (1..).zip(routers) {
            let (address, gateway) = match router {
                Router::Open => (format!("{a}.{b}.{c}.{host}"), None),
                _ => (
                    format!("192.168.{host}.2"),
                    Some(format!("192.168.{host}.1")),
                ),
            };
            let holder = start_host(&lab.switch, host, &address);
            lab.hosts.push(holder);
            if let Some(gateway) = gateway {
                let route = || {
                    lab.command(host, "ip")
                        .args(["route", "add", "default", "via", &gateway])
                        .output()
                        .ok()
                };
                wait_for("a route", || route().filter(|it| it.status.success()));
            }
        }
        lab
    }

    /// Has a host's router forward a TCP and UDP port, as its owner would by hand.
    pub fn forward(&self, host: u8, port: u16) {
        self.switch.with_router(host, |router| router.forward(port));
    }

    /// Has a host's router open ports when it is asked in this way, for `seconds` at a time.
    pub fn allow_mapping(&mut self, host: u8, mapping: Mapping, seconds: u32) {
        self.switch
            .with_router(host, |router| router.allow(mapping, seconds));
        if mapping == Mapping::Upnp {
            let holder = start_host(
                &self.switch,
                upnp::helper_of(host),
                &format!("192.168.{host}.1"),
            );
            let bridge = upnp::serve(self.folder(), host, self.switch.clone(), enter(&holder));
            self.helpers.extend([bridge, holder]);
        }
    }

    /// Puts a host's router behind another, so that its outside address is a private one.
    pub fn hide_behind_carrier(&self, host: u8) {
        self.switch
            .with_router(host, |router| router.outside = [100, 64, 0, host].into());
    }

    /// How many ports of either protocol a host's router has open, and how often it has been asked.
    pub fn mappings(&self, host: u8) -> (usize, u32) {
        self.switch
            .with_router(host, |router| (router.open_ports(), router.requests))
    }

    /// A folder that lasts as long as the lab.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The `OCHRE_HOME` of a host.
    pub fn home(&self, host: u8) -> PathBuf {
        self.folder().join(format!("home{host}"))
    }

    /// A command that runs `program` on `host`, in the lab's folder.
    pub fn command(&self, host: u8, program: impl AsRef<OsStr>) -> Command {
        let mut command = enter(&self.hosts[usize::from(host) - 1]);
        command.arg(program);
        command.env("OCHRE_HOME", self.home(host));
        command.current_dir(self.folder());
        command
    }

    /// Starts the game on `host`, with the arguments in `line`.
    pub fn run(&self, host: u8, line: &str) -> Process {
        Process::start(self.command(host, &self.game).args(line.split_whitespace()))
    }

    /// Starts it without a window. Unless `line` says otherwise, it reports every tenth tick.
    pub fn run_reporting(&self, host: u8, line: &str) -> Process {
        let every = if line.contains("--every") {
            ""
        } else {
            "--every 10"
        };
        self.run(host, &format!("{line} --headless --json {every}"))
    }

    /// Hosts a match on host 1.
    pub fn host(&self, options: &str) -> Process {
        let host = self.run_reporting(1, &format!("host --listen {LISTEN} --room test {options}"));
        host.invite();
        host
    }

    /// Joins that match from `host`, under the name `P<host>`.
    pub fn join(&self, host: u8, options: &str) -> Process {
        self.join_at(host, &format!("{LISTEN}/test"), options)
    }

    /// Joins any match from `host`.
    pub fn join_at(&self, host: u8, invite: &str, options: &str) -> Process {
        self.run_reporting(host, &format!("join {invite} --name P{host} {options}"))
    }

    /// Hosts and joins a match of `count` restless machines, and waits until all play.
    pub fn restless_match(&self, count: u8, options: &str) -> Vec<Process> {
        self.restless_match_with(count, options, |_| "")
    }

    /// The same, with more options for each host's machine.
    pub fn restless_match_with(
        &self,
        count: u8,
        options: &str,
        more: impl Fn(u8) -> &'static str,
    ) -> Vec<Process> {
        let own = |host| format!("{} {}", self.restless(host), more(host));
        let host = self.host(&format!("{options} --wait-for {count} {}", own(1)));
        let guests = (2..=count).map(|host| self.join(host, &own(host)));
        let machines: Vec<_> = [host].into_iter().chain(guests).collect();
        for machine in &machines {
            machine.report("everyone to play", |it| {
                it["players"]
                    .as_array()
                    .is_some_and(|players| players.len() >= count.into())
            });
        }
        machines
    }

    /// Drops all packets between each of `these` hosts and each of `those`.
    pub fn cut(&self, these: &[u8], those: &[u8]) {
        self.switch.cut(these, those);
    }

    /// Drops all packets from and to `host`.
    pub fn unplug(&self, host: u8) {
        self.cut(&[host], &Vec::from_iter(1..=self.hosts.len() as u8));
    }

    /// Adds `ping` milliseconds to each round trip between `host` and any other.
    pub fn move_away(&self, host: u8, ping: u64) {
        self.switch.move_away(host, ping);
    }

    /// Undoes every cut.
    pub fn heal(&self) {
        self.switch.heal();
    }

    /// The bytes that `host` has sent, at the IP layer.
    pub fn sent(&self, host: u8) -> u64 {
        self.switch.sent(host)
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        self.hosts.iter_mut().chain(&mut self.helpers).for_each(end);
    }
}

const LISTEN: &str = "10.77.0.1:3536";

/// Leaves nothing running even if the test is killed.
const DIE_WITH_PARENT: [&str; 3] = ["setpriv", "--pdeathsig", "KILL"];

/// Waits until `look` finds something. The deadline is generous, for the sake of busy machines.
pub fn wait_for<T>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    try_wait_for(look).unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

fn try_wait_for<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        let found = look();
        if found.is_some() || Instant::now() > deadline {
            return found;
        }
        thread::sleep(Duration::from_millis(20));
    }
}

/// A command whose arguments run in the network of `holder`.
fn enter(holder: &Child) -> Command {
    let mut command = Command::new("nsenter");
    command.args([
        "--user",
        "--net",
        "--preserve-credentials",
        "--target",
        &holder.id().to_string(),
    ]);
    command.args(DIE_WITH_PARENT);
    command
}

/// Starts a process that holds a network open, with that network's device as its standard input.
fn start_host(switch: &NetworkSwitch, host: u8, address: &str) -> Child {
    let holder = Command::new("unshare")
        .args(["--map-root-user", "--net"])
        .args(DIE_WITH_PARENT)
        .args([
            "sh",
            "-c",
            r#"ip link set lo up && exec socat "$0" "EXEC:sleep infinity,nofork""#,
        ])
        .arg(format!("TUN:{address}/24,iff-up,iff-no-pi"))
        .stdin(Stdio::null())
        .spawn()
        .expect("util-linux is installed");
    let name = || std::fs::read_to_string(format!("/proc/{}/comm", holder.id())).ok();
    let failure = "a test host: it takes socat, unshare, user namespaces and /dev/net/tun";
    wait_for(failure, || name().filter(|name| name == "sleep\n"));
    let process = pidfd_open(Pid::from_child(&holder), PidfdFlags::empty());
    let device = process.and_then(|it| pidfd_getfd(it, 0, PidfdGetfdFlags::empty()));
    switch.plug_in(
        host,
        device.expect("a process may look into its child").into(),
    );
    holder
}

fn end(child: &mut Child) {
    let _ = child.kill();
    let _ = child.wait();
}
