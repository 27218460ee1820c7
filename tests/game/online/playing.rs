//! Matches in which nothing goes wrong but the network.

use ochre_lab::{Hall, Process, assert_agreement, tick};
use serde_json::Value;

use super::{assert_together, lab, lab_with};

/// A script that holds `held` throughout, and also taps `tapped` on ticks in `taps`.
fn tapping(held: &str, tapped: &str, taps: std::ops::Range<u32>) -> String {
    let tap = |tick| format!("{tick} 0 {held} {tapped}\n{} 0 {held}\n", tick + 10);
    taps.step_by(20).map(tap).collect()
}

/// The values that `key` has had in a machine's reports, in order.
fn course(machine: &Process, key: &str) -> Vec<Value> {
    let mut values: Vec<_> = machine
        .reports()
        .iter()
        .map(|(_, it)| it[key].clone())
        .collect();
    values.dedup();
    values
}

#[test]
fn two_machines_finish_a_level_and_start_the_next_over_a_bad_link() {
    let lab = lab_with(2, 150, 5);
    lab.write(
        "first.tmx",
        Hall::new(20).with("exit", 200, None).next("hall").tmx(),
    );
    lab.write("script", tapping("right", "fire", 0..400));
    let options = "--script script --ticks 400 --every 1";
    let mut machines = [
        lab.host(&format!("first.tmx --wait-for 2 {options}")),
        lab.join(2, options),
    ];
    for machine in &mut machines {
        assert_eq!(machine.finish(), Some(0));
        assert_eq!(course(machine, "level"), ["first", "hall"]);
        assert_eq!(course(machine, "tick"), (0..=400).collect::<Vec<_>>());
        assert!(machine.figure("rollbacks") > 0);
    }
    assert_agreement(&machines, 0);
}

#[test]
fn two_machines_play_a_story_to_its_ending_and_both_keep_the_progress() {
    let lab = lab_with(2, 100, 0);
    let gates = Hall::new(12).with("gate", 40, Some(("level", "one")));
    let gates = gates.with("gate", 180, Some(("level", "two")));
    lab.write("story/levels/overworld.tmx", gates.tmx());
    lab.write(
        "story/levels/one.tmx",
        Hall::new(12).with("exit", 120, None).next("two").tmx(),
    );
    let last = Hall::new(20)
        .with("orb", 120, None)
        .with("rocket", 250, None);
    lab.write("story/levels/two.tmx", last.tmx());
    let script = [
        tapping("", "up", 0..40),
        tapping("right", "fire", 40..360),
        tapping("right", "up", 360..400),
        tapping("right", "fire", 400..3000),
    ];
    lab.write("script", script.concat());
    let story = "overworld --flow story --assets story";
    let machines = [
        lab.host(&format!("{story} --wait-for 2 --script script")),
        lab.join(2, "--script script"),
    ];
    for machine in &machines {
        machine.report("the way home", |it| {
            tick(it) > 600 && it["level"] == "overworld"
        });
        assert!(
            course(machine, "phase")
                .windows(3)
                .any(|it| it == ["boarding", "launch", "arrival"])
        );
        let levels = ["overworld", "one", "overworld", "two", "overworld"];
        assert_eq!(course(machine, "level"), levels);
    }
    assert_agreement(&machines, 0);
    drop(machines);

    // The second gate is open to both, and to nobody who has not played.
    lab.write(
        "script",
        format!("0 0 right\n{}", tapping("", "up", 100..120)),
    );
    let level_behind_it = |host| {
        let play = format!("play {story} --headless --json --script script --ticks 200");
        let report = lab.run(host, &play).report("its report", |_| true);
        report["level"].clone()
    };
    assert_eq!([1, 2].map(level_behind_it), ["two", "two"]);
    std::fs::remove_dir_all(lab.home(2)).unwrap();
    assert_eq!(level_behind_it(2), "overworld");
}

#[test]
fn machines_with_different_delays_and_one_in_lockstep_agree() {
    let lab = lab(3);
    let machines = [
        lab.host(&format!(
            "hall.tmx --wait-for 3 --input-delay 0 {}",
            lab.restless(1)
        )),
        lab.join(2, &format!("--input-delay 8 {}", lab.restless(2))),
        lab.join(
            3,
            &format!("--lockstep --input-delay 4 {}", lab.restless(3)),
        ),
    ];
    machines[0].play(120);
    assert_together(&machines, 3);
    assert_agreement(&machines, 0);
    assert_eq!(machines[2].figure("rollbacks"), 0);
}

#[test]
fn a_held_button_stays_held_while_others_join() {
    let lab = lab(2);
    lab.write("script", "0 0 jump");
    let host = lab.host("hall.tmx --script script --every 1");
    let landed = tick(&host.play(90));
    let guest = lab.join(2, "");
    assert_together([&host, &guest], 2);
    let reports = host.reports().into_iter().map(|(_, report)| report);
    let mut heights: Vec<_> = reports
        .filter(|it| tick(it) >= landed)
        .map(|it| it["players"][0]["y"].clone())
        .collect();
    heights.dedup();
    assert_eq!(heights.len(), 1, "it jumped again");
}

#[test]
fn a_spectator_joins_late_outlives_the_host_and_is_not_waited_for() {
    let lab = lab(3);
    let mut players = lab.restless_match(2, "hall.tmx");
    players[0].play(60);
    let spectator = lab.join(3, "--spectate");
    assert_together([&players[0], &players[1], &spectator], 2);
    drop(players.remove(0));
    assert_together([&players[0], &spectator], 1);
    lab.cut(&[3], &[2]);
    players[0].play(60);
    assert_eq!(players[0].figure("peers"), 0);
}
