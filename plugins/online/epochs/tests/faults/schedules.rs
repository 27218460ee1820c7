//! Seeded schedules of faults. `OCHRE_SCHEDULES` sets how many run, and `OCHRE_SEED` the first.

use std::collections::BTreeMap;

use ochre_epochs::MachineId;
use rand::RngExt;

use crate::network::{Network, id};

/// One schedule in this many is of a match large enough for hubs.
const LARGE: u64 = 10;

#[test]
fn confirmed_ticks_stand_and_survivors_resume() {
    let number =
        |name, default| std::env::var(name).map_or(default, |it| it.parse().expect("a number"));
    let (first, count) = (number("OCHRE_SEED", 0), number("OCHRE_SCHEDULES", 100));
    let mut lost_hubs = 0;
    for seed in first..first + count {
        let size = if seed % LARGE == 0 {
            10
        } else {
            2 + (seed % 4) as u8
        };
        let mut network = Network::playing(seed, size);
        network.loss = network.rng.random_range(0.0..0.25);
        network.delay = network.rng.random_range(1..=9);
        for _ in 0..10 {
            lost_hubs += u32::from(inflict_a_fault(&mut network, size.max(5) + 2));
            // Short gaps put the next fault in the middle of the change that this one causes.
            let longest = [3, 20, 60][network.rng.random_range(0..3)];
            let tenths = network.rng.random_range(0..longest);
            network.run(tenths);
        }
        mend(&mut network);
        network.loss = network.loss.min(0.05);
        let resumed = (0..30).any(|_| is_one_running_match(&mut network));
        assert!(
            resumed,
            "seed {seed}: the survivors did not resume{}",
            network.describe()
        );
        assert_eq!(network.rewrites, 0, "seed {seed}: a tick was taken back");
        assert_eq!(
            network.desyncs, 0,
            "seed {seed}: one run confirmed two different ticks"
        );
    }
    assert!(
        u64::from(lost_hubs) >= count / LARGE / 2,
        "only {lost_hubs} hubs were lost"
    );
}

fn mend(network: &mut Network) {
    network.cuts.clear();
    network.asleep.clear();
    network.far.clear();
    network
        .machines
        .values_mut()
        .for_each(|it| it.stalled = false);
}

fn survivors(network: &Network) -> Vec<MachineId> {
    let machines = network.machines.values();
    machines
        .filter(|it| !it.met.is_empty())
        .map(|it| it.id)
        .collect()
}

/// Does something to one or two of the first `machines`, and tells whether that killed a hub.
fn inflict_a_fault(network: &mut Network, machines: u8) -> bool {
    let [a, b] = [(); 2].map(|()| id(network.rng.random_range(0..machines)));
    let spare = survivors(network).iter().any(|&other| other != a);
    let others: Vec<_> = network.machines.keys().copied().collect();
    match network.rng.random_range(0..18) {
        // Also a restart, when `a` is running.
        0..=2 if spare && a != b && network.roster(b).is_some() => network.join(a, b),
        3 | 4 if spare => drop(network.machines.remove(&a)),
        5 if spare && network.machines.contains_key(&a) => {
            network.machines.entry(a).and_modify(|it| it.node.leave());
            network.run(3);
            network.machines.remove(&a);
        }
        6 => network.partition(&[a, b]),
        7 => drop(network.cuts.insert((a, b))),
        8 => network.cuts.extend(others.iter().map(|&to| (a, to))),
        9 => network.cuts.extend(others.iter().map(|&from| (from, a))),
        10 => drop(network.asleep.insert(a)),
        11 => drop(network.machines.entry(a).and_modify(|it| it.stalled = true)),
        12 => drop(network.far.insert(a, 12)),
        13..=15 if let Some(hub) = a_hub(network, b) => {
            return network.machines.remove(&hub).is_some();
        }
        _ => mend(network),
    }
    false
}

/// Another hub of the match that `machine` is in, if that has leaves.
fn a_hub(network: &mut Network, machine: MachineId) -> Option<MachineId> {
    network.roster(machine)?;
    let epoch = network.machines[&machine].node.epoch()?;
    let hub = epoch
        .member_at(epoch.hubs[network.rng.random_range(0..epoch.hubs.len())])?
        .id;
    (epoch.hubs.len() < epoch.members.len() && hub != machine).then_some(hub)
}

/// Runs for two seconds, and tells whether all survivors spent them confirming the same ticks.
/// Survivors that have never met may each keep a match of their own.
pub fn is_one_running_match(network: &mut Network) -> bool {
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
