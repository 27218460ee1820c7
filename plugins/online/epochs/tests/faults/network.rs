//! Machines on a network that delays, reorders, repeats, loses and cuts, all from one seed.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use ochre_epochs::{Activity, MachineId};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::machine::{ModelMachine, ModelPacket};

const STEP: Duration = Duration::from_millis(100);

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
    /// The longest delay, in steps.
    pub delay: u32,
    /// Committed ticks taken back on any machine so far.
    pub rewrites: u32,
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
            delay: 1,
            rewrites: 0,
            step: 0,
            flying: BTreeMap::new(),
        };
        for index in 1..count {
            network.join(id(index), id(0));
            network.run(20);
        }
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

    pub fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.advance());
    }

    fn advance(&mut self) {
        self.step += 1;
        let now = STEP * self.step;
        let ids: Vec<_> = self.machines.keys().copied().collect();
        let mut sent = Vec::new();
        for machine in self.machines.values_mut() {
            machine.node.set_time(now);
        }
        for (from, to, packet) in self.flying.remove(&self.step).unwrap_or_default() {
            if self.asleep.contains(&to) {
                continue;
            }
            let answer = self.machines.get_mut(&to);
            let answer = answer.and_then(|machine| machine.receive(from, packet));
            sent.extend(answer.map(|answer| (to, from, answer)));
        }
        for (&from, machine) in self
            .machines
            .iter_mut()
            .filter(|(id, _)| !self.asleep.contains(id))
        {
            sent.extend(
                machine
                    .step(&ids)
                    .into_iter()
                    .map(|(to, it)| (from, to, it)),
            );
            self.rewrites += std::mem::take(&mut machine.rewrites);
        }
        for (from, to, packet) in sent {
            if self.cuts.contains(&(from, to)) || self.rng.random_bool(self.loss) {
                continue;
            }
            let copy = self
                .rng
                .random_bool(self.loss / 4.0)
                .then(|| packet.clone());
            for packet in copy.into_iter().chain([packet]) {
                let due = self.step + self.rng.random_range(1..=self.delay);
                self.flying.entry(due).or_default().push((from, to, packet));
            }
        }
    }
}
