//! Machines on a network that delays, reorders, repeats, loses and cuts, all from one seed.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    time::Duration,
};

use ochre_epochs::{Activity, MachineId};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::machine::{ModelMachine, ModelPacket};

const STEP: Duration = Duration::from_millis(33);

pub fn id(index: u8) -> MachineId {
    // Scrambled, so that seniority does not follow the order of identities.
    MachineId([index.wrapping_mul(167); 8])
}

pub struct Network {
    pub rng: ChaCha8Rng,
    pub machines: BTreeMap<MachineId, ModelMachine>,
    /// Pairs of sender and receiver between which nothing passes.
    pub cuts: BTreeSet<(MachineId, MachineId)>,
    /// Machines that are suspended: they neither run nor receive.
    pub asleep: BTreeSet<MachineId>,
    pub loss: f64,
    /// A machine whose datagrams arrive with a few bytes changed.
    pub liar: Option<MachineId>,
    /// The longest delay, in steps.
    pub delay: u32,
    /// The steps that are added to every packet from or to a machine.
    pub far: BTreeMap<MachineId, u32>,
    /// How many packets each machine has sent.
    pub sent: BTreeMap<MachineId, u32>,
    /// Committed ticks taken back on any machine so far.
    pub rewrites: u32,
    /// How often a machine confirmed a tick that another of the same run had confirmed otherwise.
    pub desyncs: u32,
    /// By run and tick.
    hashes: HashMap<(u32, MachineId, usize), u64>,
    step: u32,
    flying: BTreeMap<u32, Vec<(MachineId, MachineId, ModelPacket)>>,
}

impl Network {
    /// A running match of machines `0..count`, in that order of seniority.
    pub fn playing(seed: u64, count: u8) -> Self {
        let mut network = Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            machines: BTreeMap::from([(id(0), ModelMachine::new(id(0), None, Duration::ZERO))]),
            cuts: BTreeSet::new(),
            asleep: BTreeSet::new(),
            loss: 0.0,
            liar: None,
            delay: 1,
            far: BTreeMap::new(),
            sent: BTreeMap::new(),
            rewrites: 0,
            desyncs: 0,
            hashes: HashMap::new(),
            step: 0,
            flying: BTreeMap::new(),
        };
        for index in 1..count {
            network.join(id(index), id(0));
            network.run(10);
        }
        network.run(10);
        network
    }

    pub fn machine(&mut self, index: u8) -> &mut ModelMachine {
        self.machines.get_mut(&id(index)).expect("it is running")
    }

    pub fn join(&mut self, machine: MachineId, upstream: MachineId) {
        let joiner = ModelMachine::new(machine, Some(upstream), STEP * self.step);
        self.machines.insert(machine, joiner);
    }

    /// Cuts `side` off from every other machine.
    pub fn partition(&mut self, side: &[MachineId]) {
        for &a in side {
            for &b in self.machines.keys().filter(|b| !side.contains(b)) {
                self.cuts.extend([(a, b), (b, a)]);
            }
        }
    }

    /// The members of the epoch that `machine` is playing.
    pub fn roster(&self, machine: MachineId) -> Option<Vec<MachineId>> {
        let node = &self.machines.get(&machine)?.node;
        matches!(node.activity(), Activity::Play(_)).then_some(node.epoch()?.machines().collect())
    }

    /// A line on each machine, for a test that fails.
    pub fn describe(&self) -> String {
        let line = |it: &ModelMachine| {
            let epoch = it.node.epoch().map(|it| {
                (
                    it.run.number,
                    it.id.number,
                    Vec::from_iter(it.machines().map(|id| id.0[0])),
                )
            });
            let log = it
                .inputs
                .as_ref()
                .map(|log| (log.committed(), log.clock() as u32, log.leader()));
            format!(
                "\n{}: {:?} in {epoch:?} at {}, log {log:?}",
                it.id.0[0],
                it.node.activity(),
                it.game.log.len()
            )
        };
        self.machines.values().map(line).collect()
    }

    /// Runs for so many tenths of a second.
    pub fn run(&mut self, tenths: u32) {
        (0..3 * tenths).for_each(|_| self.advance());
    }

    fn extra_delay(&self, ends: [MachineId; 2]) -> u32 {
        ends.iter().filter_map(|it| self.far.get(it)).sum()
    }

    fn advance(&mut self) {
        self.step += 1;
        let now = STEP * self.step;
        let awake = self.machines.keys().filter(|id| !self.asleep.contains(id));
        let awake: Vec<_> = awake.copied().collect();
        for id in &awake {
            let ping = STEP * (1 + self.delay + 2 * self.far.get(id).unwrap_or(&0));
            let machine = self.machines.get_mut(id).expect("it is running");
            machine.set_time(now);
            machine.node.set_ping(Some(ping));
        }
        for (from, to, packet) in self.flying.remove(&self.step).unwrap_or_default() {
            let round_trip = STEP * (1 + self.delay + 2 * self.extra_delay([from, to]));
            if let (true, Some(machine)) = (awake.contains(&to), self.machines.get_mut(&to)) {
                machine.receive(from, packet, round_trip);
            }
        }
        let mut sent = Vec::new();
        for &from in &awake {
            let unlinked = self.machines[&from].node.unlinked_members();
            let peers = self.machines.keys().copied();
            let peers: Vec<_> = peers
                .filter(|to| *to != from && !unlinked.contains(to))
                .collect();
            let machine = self.machines.get_mut(&from).expect("it is running");
            let packets = machine.step(&peers, now);
            if let (Activity::Play(_), Some(epoch), Some(&hash)) = (
                machine.node.activity(),
                machine.node.epoch(),
                machine.game.log.last(),
            ) {
                let key = (epoch.run.number, epoch.run.by, machine.game.log.len());
                self.desyncs += u32::from(*self.hashes.entry(key).or_insert(hash) != hash);
            }
            *self.sent.entry(from).or_default() += packets.len() as u32;
            sent.extend(packets.into_iter().map(|(to, it)| (from, to, it)));
            self.rewrites += std::mem::take(&mut machine.rewrites);
        }
        for (from, to, mut packet) in sent {
            if let (true, ModelPacket::Datagram(_, datagram)) =
                (self.liar == Some(from), &mut packet)
            {
                let mut bytes = postcard::to_vec(datagram).expect("it is plain data");
                let at = self.rng.random_range(0..bytes.len());
                let huge = [0xff, 0xff, 0xff, 0xff, 0x0f];
                match self.rng.random_range(0..3) {
                    0 => bytes[at] = self.rng.random(),
                    1 => bytes[at] ^= 1 << self.rng.random_range(0..3),
                    _ => drop(
                        bytes.splice(at..=at, huge[self.rng.random_range(0..5)..].iter().copied()),
                    ),
                }
                *datagram = postcard::from_bytes(&bytes).unwrap_or_default();
            }
            if self.cuts.contains(&(from, to)) || self.rng.random_bool(self.loss) {
                continue;
            }
            let copy = self
                .rng
                .random_bool(self.loss / 4.0)
                .then(|| packet.clone());
            for packet in copy.into_iter().chain([packet]) {
                let due = self.step
                    + self.extra_delay([from, to])
                    + self.rng.random_range(1..=self.delay);
                self.flying.entry(due).or_default().push((from, to, packet));
            }
        }
    }
}
