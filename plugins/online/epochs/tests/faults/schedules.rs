//! Seeded schedules of faults. `OCHRE_SCHEDULES` sets how many run.

use std::collections::BTreeMap;

use ochre_epochs::MachineId;
use rand::RngExt;

use crate::network::{Network, id};

/// How many different machines a schedule draws from.
const MACHINES: u8 = 7;

#[test]
fn confirmed_ticks_stand_and_survivors_resume() {
    let count = std::env::var("OCHRE_SCHEDULES").map_or(200, |it| it.parse().expect("a number"));
    for seed in 0..count {
        let mut network = Network::playing(seed, 2 + (seed % 4) as u8);
        network.loss = network.rng.random_range(0.0..0.25);
        network.delay = network.rng.random_range(1..=5);
        for _ in 0..10 {
            inflict_a_fault(&mut network);
            // Short gaps put the next fault in the middle of the change that this one causes.
            let longest = [3, 20, 40][network.rng.random_range(0..3)];
            let steps = network.rng.random_range(0..longest);
            network.run(steps);
        }
        network.cuts.clear();
        network.loss = network.loss.min(0.05);
        let resumed = (0..30).any(|_| is_one_running_match(&mut network));
        assert!(resumed, "seed {seed}: the survivors did not resume");
        assert_eq!(network.rewrites, 0, "seed {seed}: a tick was taken back");
    }
}

fn survivors(network: &Network) -> Vec<MachineId> {
    let machines = network.machines.values();
    machines
        .filter(|it| !it.met.is_empty())
        .map(|it| it.id)
        .collect()
}

fn inflict_a_fault(network: &mut Network) {
    let [a, b] = [(); 2].map(|()| id(network.rng.random_range(0..MACHINES)));
    let spare = survivors(network).iter().any(|&other| other != a);
    match network.rng.random_range(0..9) {
        // Also a restart, when `a` is running.
        0..=2 if spare && a != b && network.roster(b).is_some() => network.join(a, b),
        3 | 4 if spare => drop(network.machines.remove(&a)),
        5 if spare && network.machines.contains_key(&a) => {
            network.machines.entry(a).and_modify(|it| it.node.leave());
            network.run(2);
            network.machines.remove(&a);
        }
        6 => network.partition(&[a, b]),
        7 => drop(network.cuts.insert((a, b))),
        _ => network.cuts.clear(),
    }
}

/// Runs for two seconds, and tells whether all survivors spent them confirming the same ticks.
/// Survivors that have never met may each keep a match of their own.
fn is_one_running_match(network: &mut Network) -> bool {
    let view = |network: &Network| -> BTreeMap<_, _> {
        let state = |it| (network.roster(it), network.machines[&it].game.log.clone());
        let survivors = survivors(network).into_iter();
        survivors.map(|it| (it, state(it))).collect()
    };
    let before = view(network);
    network.run(20);
    let after = view(network);
    after.iter().all(|(machine, (roster, log))| {
        let (Some(roster), Some((_, old_log))) = (roster, before.get(machine)) else {
            return false;
        };
        let agrees = |other| {
            after.get(other).is_some_and(|(their_roster, theirs)| {
                their_roster.as_ref() == Some(roster) && theirs.starts_with(old_log)
            })
        };
        let met = |a: &MachineId, b| network.machines[a].met.contains(b);
        let mut acquainted = after
            .keys()
            .filter(|it| met(it, machine) && met(machine, it));
        log.len() > old_log.len()
            && roster.iter().all(agrees)
            && acquainted.all(|it| roster.contains(it))
    })
}
