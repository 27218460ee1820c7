//! The epoch protocol under faults, in memory.

mod lateness;
mod machine;
mod network;
mod schedules;

use network::{Network, id};

fn ids<const N: usize>(indices: [u8; N]) -> Option<Vec<ochre_epochs::MachineId>> {
    Some(indices.map(id).to_vec())
}

#[test]
fn the_next_most_senior_member_takes_over_from_a_dead_host() {
    let mut network = Network::playing(0, 4);
    network.machines.remove(&id(0));
    network.run(135);
    assert_eq!(network.roster(id(3)), ids([1, 2, 3]));
    assert_eq!(network.machine(3).node.coordinator(), Some(id(1)));
}

#[test]
fn a_goodbye_is_acted_on_before_silence_would_be() {
    let mut network = Network::playing(0, 3);
    network.machine(1).node.leave();
    network.run(8);
    assert_eq!(network.roster(id(2)), ids([0, 2]));
}

/// Cuts `side` off for a minute, and returns the machines whose ticks from then are kept.
fn kept_after_partition(count: u8, side: &[u8]) -> Vec<u8> {
    let mut network = Network::playing(0, count);
    network.partition(&side.iter().copied().map(id).collect::<Vec<_>>());
    network.run(600);
    let logs: Vec<_> = (0..count)
        .map(|it| network.machine(it).game.log.clone())
        .collect();
    assert!(
        logs.iter().all(|log| log.len() > 3000),
        "both sides play on"
    );
    network.cuts.clear();
    network.run(60);
    assert_eq!(network.roster(id(0)).map(|it| it.len()), Some(count.into()));
    let kept = network.machine(0).game.log.clone();
    (0..count)
        .filter(|&it| kept.starts_with(&logs[usize::from(it)]))
        .collect()
}

#[test]
fn the_smaller_side_of_a_partition_rejoins_the_larger() {
    assert_eq!(kept_after_partition(5, &[0, 3]), [1, 2, 4]);
}

#[test]
fn of_equal_sides_the_one_without_the_old_coordinator_rejoins() {
    assert_eq!(kept_after_partition(4, &[0, 3]), [0, 3]);
}

#[test]
fn a_side_that_played_on_beats_one_that_slept_however_long_and_however_large() {
    for (count, sleepers, seconds) in [(2, 1, 5), (2, 1, 30), (2, 1, 110), (3, 2, 30), (2, 1, 900)]
    {
        let mut network = Network::playing(0, count);
        network.asleep = (0..sleepers).map(id).collect();
        network.run(10 * seconds);
        let played = network.machine(count - 1).game.log.clone();
        network.asleep.clear();
        network.run(80);
        assert_eq!(
            network.roster(id(0)).map(|it| it.len()),
            Some(count.into()),
            "{seconds} s"
        );
        assert!(
            network
                .machines
                .values()
                .all(|it| it.game.log.starts_with(&played)),
            "{seconds} s"
        );
    }
}

/// Corrupts one machine's state, and returns who was outvoted.
fn outvoted(count: u8, corrupt: u8) -> Option<Vec<ochre_epochs::MachineId>> {
    let mut network = Network::playing(0, count);
    network.machine(corrupt).corrupt = true;
    network.run(20);
    let log = network.machine(0).game.log.clone();
    network.run(5);
    assert!(
        network
            .machines
            .values()
            .all(|it| it.game.log.starts_with(&log))
    );
    let desyncs = &network.machine(0).node.epoch()?.desyncs;
    Some(desyncs.iter().map(|it| it.machine).collect())
}

#[test]
fn a_desync_is_repaired_from_the_majority_even_against_the_coordinator() {
    assert_eq!(outvoted(3, 0), ids([0]));
    assert_eq!(outvoted(3, 2), ids([2]));
}

#[test]
fn a_tied_desync_is_repaired_from_the_coordinator() {
    assert_eq!(outvoted(2, 0), ids([1]));
}

#[test]
fn a_spectator_follows_without_an_epoch_change_and_outlives_the_host() {
    let mut network = Network::playing(0, 2);
    let before = network.machine(1).node.activity();
    network.join(id(9), id(0));
    network.machine(9).spectator = true;
    network.run(20);
    assert_eq!(network.machine(1).node.activity(), before);
    network.machines.remove(&id(0));
    network.run(80);
    let played = network.machine(1).game.log.len();
    assert!(network.machine(9).game.log.len() + 30 > played);
}

#[test]
fn the_match_outlives_a_member_whose_datagrams_are_nonsense() {
    for seed in 0..40 {
        let mut network = Network::playing(seed, 3);
        let liar = id(seed as u8 % 3);
        network.liar = Some(liar);
        network.join(id(5), id(1));
        network.run(100);
        network.machines.remove(&liar);
        let resumed = (0..30).any(|_| schedules::is_one_running_match(&mut network));
        assert!(resumed, "seed {seed}{}", network.describe());
    }
}
