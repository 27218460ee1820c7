//! Matches in which one machine is late. The benchmark measures how little the others feel it.

use ochre_lab::{Process, assert_agreement, tick};

use super::{assert_together, lab, lab_with};

fn only(special: u8, options: &'static str) -> impl Fn(u8) -> &'static str {
    move |host| if host == special { options } else { "" }
}

/// Asserts that no machine has taken back a tick, and that all agree on every one.
fn assert_unbroken(machines: &[Process]) {
    assert_together(machines, machines.len());
    assert_agreement(machines, 0);
    for machine in machines {
        assert!(machine.reports().is_sorted_by_key(|(_, it)| tick(it)));
    }
}

#[test]
fn a_host_that_loses_its_link_is_away_and_then_plays_on_and_its_replay_shows_that() {
    let lab = lab(3);
    let mut machines =
        lab.restless_match_with(3, "hall.tmx --bots 0", only(1, "--record host.ochre"));
    machines[1].sees("Player 1", false);
    lab.unplug(1);
    let place = |report: serde_json::Value| report["players"][0]["x"].clone();
    machines[1].sees("Player 1", true);
    assert_eq!(place(machines[1].play(30)), place(machines[1].play(20)));
    lab.heal();
    machines[1].sees("Player 1", false);
    assert_unbroken(&machines);
    machines[0].signal("INT");
    machines[0].finish();
    assert_eq!(lab.run(1, "replay verify host.ochre").finish(), Some(0));
}

#[test]
fn of_two_machines_neither_takes_a_tick_back_after_a_short_outage() {
    let lab = lab(2);
    let machines = lab.restless_match(2, "hall.tmx");
    machines[1].play(60);
    lab.unplug(2);
    machines[0].sees("P2", true);
    machines[0].play(80);
    lab.heal();
    machines[0].sees("P2", false);
    assert_unbroken(&machines);
}

#[test]
fn a_host_that_runs_one_frame_a_second_keeps_its_seat_and_hands_over_the_bots() {
    let lab = lab(2);
    let arena = "arena_wreck --mode deathmatch --bots 2";
    let machines = lab.restless_match_with(2, arena, only(1, "--crawl-at 60"));
    machines[1].sees("Player 1", true);
    machines[1].play(14 * 60);
    machines[1].sees("Bot 2", false);
    assert_eq!(machines[1].figure("peers"), 1);
    assert_agreement(&machines, 0);
}

#[test]
fn a_far_machine_takes_the_delay_on_itself_unless_its_own_is_set() {
    let lab = lab(5);
    let machines = lab.restless_match_with(5, "hall.tmx", only(5, "--input-delay 1"));
    [4, 5].into_iter().for_each(|host| lab.move_away(host, 400));
    machines[3].report("more delay", |it| {
        it["net"]["input_delay"].as_u64() >= Some(7)
    });
    machines[0].play(120);
    for name in ["P4", "P5"] {
        machines[0].sees(name, false);
    }
    assert!(machines[1].figure("input_delay") < 7 && machines[4].figure("input_delay") == 1);
    assert_unbroken(&machines);
}

#[test]
fn ten_machines_play_through_five_hubs_and_replace_one_that_dies() {
    let lab = lab(10);
    let mut machines = lab.restless_match(10, "hall.tmx");
    let is_hub = |it: &Process| it.play(10)["net"]["hub"] == true;
    drop(machines.remove(machines.iter().rposition(is_hub).unwrap()));
    assert_together(&machines, 9);
    assert_agreement(&machines, 0);
    assert_eq!(machines.iter().filter(|it| is_hub(it)).count(), 5);
}

#[test]
fn the_traffic_that_a_machine_shows_is_what_it_puts_on_the_wire() {
    let lab = lab_with(2, 40, 0);
    let machines = lab.restless_match(2, "hall.tmx");
    machines[1].play(120);
    let (before, start) = (lab.sent(2), std::time::Instant::now());
    let shown: u64 = (0..5)
        .map(|_| {
            machines[1].play(60)["net"]["sent_per_second"]
                .as_u64()
                .unwrap()
        })
        .sum();
    let ratio =
        shown as f64 / 5.0 / ((lab.sent(2) - before) as f64 / start.elapsed().as_secs_f64());
    assert!((0.85..1.15).contains(&ratio), "{ratio}");
}
