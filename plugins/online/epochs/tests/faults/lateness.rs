//! Whoever is late pays, and nobody else.

use ochre_epochs::{Absence, MachineId};

use crate::network::{Network, id};

/// The ticks that GGRS predicts.
const WINDOW: u32 = 64;

/// A match of `count`, with its counts at zero.
fn settled(count: u8) -> Network {
    let mut network = Network::playing(0, count);
    network.run(20);
    for machine in network.machines.values_mut() {
        (machine.ticks_away, machine.longest_prediction) = (0, 0);
    }
    network
}

fn run_of(network: &mut Network, index: u8) -> Option<ochre_epochs::EpochId> {
    network.machine(index).node.epoch().map(|epoch| epoch.run)
}

/// Asserts that all but `late` were never away or short of a prediction, and that all agree.
fn assert_unfelt(network: &Network, late: MachineId) {
    let longest = network
        .machines
        .values()
        .map(|it| &it.game.log)
        .max_by_key(|it| it.len());
    for machine in network.machines.values() {
        assert!(longest.unwrap().starts_with(&machine.game.log));
        if machine.id != late {
            assert_eq!(machine.ticks_away, 0, "{} was away for {late}", machine.id);
            assert!(
                machine.longest_prediction < WINDOW,
                "{} ticks for {late}",
                machine.longest_prediction
            );
        }
    }
    assert_eq!(network.rewrites, 0);
}

fn absence(network: &Network, of: u8, seen_by: u8) -> Option<Absence> {
    let log = network.machines[&id(seen_by)].inputs.as_ref().unwrap();
    log.absence(log.epoch().member(id(of)).unwrap().place)
}

#[test]
fn a_machine_that_loses_its_link_is_away_alone_and_back_within_a_second() {
    for (count, late, outage) in [
        (4, 0, 10),
        (4, 0, 20),
        (4, 3, 20),
        (3, 0, 30),
        (2, 1, 30),
        (12, 11, 20),
    ] {
        let mut network = settled(count);
        let (witness, run) = ((late + 1) % count, run_of(&mut network, 0));
        for _ in 0..3 {
            network.partition(&[id(late)]);
            network.run(outage);
            assert_eq!(absence(&network, late, witness), Some(Absence::Silent));
            network.cuts.clear();
            network.run(10);
            assert_eq!(
                absence(&network, late, witness),
                None,
                "{count} {late} {outage}"
            );
            network.run(20);
        }
        assert_unfelt(&network, id(late));
        assert_eq!(run_of(&mut network, late), run, "play stopped");
    }
}

#[test]
fn a_machine_whose_game_stalls_keeps_its_seat_however_long() {
    for (count, late, seconds) in [(4, 0, 10), (4, 2, 60), (2, 0, 60), (2, 1, 10)] {
        let mut network = settled(count);
        let witness = (late + 1) % count;
        network.machine(late).stalled = true;
        network.run(10 * seconds);
        assert_eq!(absence(&network, late, witness), Some(Absence::Busy));
        network.machine(late).stalled = false;
        network.run(15);
        assert_eq!(
            absence(&network, late, witness),
            None,
            "{count} {late} {seconds}"
        );
        assert_unfelt(&network, id(late));
    }
}

#[test]
fn a_far_machine_plays_but_does_not_lead() {
    for late in [0, 3] {
        let mut network = settled(4);
        network.far.insert(id(late), 11);
        network.run(100);
        network.machine(late).ticks_away = 0;
        network.run(100);
        assert_eq!(network.machine(late).ticks_away, 0);
        let log = network.machine(1).inputs.as_ref().unwrap();
        assert_ne!(log.epoch().member_at(log.leader()).unwrap().id, id(late));
        assert_unfelt(&network, id(late));
    }
}

#[test]
fn joins_leaves_and_crashes_do_not_stop_play() {
    for leaver in 0..4 {
        let mut network = settled(4);
        let witness = (leaver + 1) % 4;
        let run = run_of(&mut network, witness);
        network.machine(leaver).node.leave();
        network.run(3);
        network.machines.remove(&id(leaver));
        network.run(20);
        network.join(id(9), id(witness));
        network.run(30);
        network.machines.remove(&id((leaver + 2) % 4));
        network.run(140);
        assert_eq!(network.roster(id(9)).map(|it| it.len()), Some(3));
        assert_eq!(run_of(&mut network, 9), run);
        assert_unfelt(&network, id(9));
    }
}

#[test]
fn a_large_match_has_a_few_near_hubs_and_replaces_each_that_it_loses() {
    let mut network = settled(32);
    network.sent.clear();
    network.run(10);
    let mut sent: Vec<_> = network.sent.values().copied().collect();
    sent.sort_unstable();
    assert!(
        sent[16] <= 60 && sent[31] <= 600,
        "packets in 30 steps: {sent:?}"
    );
    let hubs = |network: &Network| -> Vec<_> {
        let epoch = network.machines[&id(31)].node.epoch().unwrap();
        epoch
            .hubs
            .iter()
            .map(|&it| epoch.member_at(it).unwrap().id)
            .collect()
    };
    for victim in [0, 3] {
        let lost = hubs(&network)[victim];
        network.machines.remove(&lost);
        network.run(30);
        assert!(hubs(&network).len() == 5 && !hubs(&network).contains(&lost));
        assert_unfelt(&network, lost);
    }
    let far = hubs(&network)[2];
    network.far.insert(far, 3);
    network.run(30);
    assert!(!hubs(&network).contains(&far));
}

#[test]
fn a_crowd_on_a_network_that_is_briefly_awful_stays_one_match() {
    let mut network = settled(20);
    let run = run_of(&mut network, 19);
    // So many are late that nearly every entry differs from the one before.
    (network.loss, network.delay) = (0.3, 16);
    network.run(100);
    (network.loss, network.delay) = (0.0, 1);
    network.run(40);
    assert!(
        (0..20)
            .all(|index| run_of(&mut network, index) == run
                && absence(&network, index, 19).is_none())
    );
}
