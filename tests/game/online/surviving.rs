//! Matches that lose machines, links and their agreement.

use std::fs;

use ochre_lab::{Hall, assert_agreement, tick, wait_for};

use super::{assert_together, lab};

#[test]
fn the_match_outlives_its_host_who_rejoins_by_the_new_invite_into_its_old_slot() {
    let lab = lab(4);
    let mut machines = lab.restless_match(3, "hall.tmx");
    drop(machines.remove(0));
    assert_together(&machines, 2);
    assert_agreement(&machines, 0);
    let invite = wait_for("a new invite", || {
        let heir = machines.iter().find(|it| it.text().contains("Invite: "));
        heir.map(|heir| heir.invite())
    });

    // A stranger comes first, and is not given the slot that is being kept.
    machines.push(lab.join_at(4, &invite, ""));
    machines[0].players(3);
    machines.push(lab.join_at(1, &invite, ""));
    assert_together(&machines, 4);
    let players = &machines[0].players(4)["players"];
    assert_eq!([&players[0]["name"], &players[3]["name"]], ["P1", "P4"]);
}

#[test]
fn a_crashed_player_gets_their_score_back_and_a_namesake_does_not() {
    let lab = lab(3);
    let soldier = Hall::new(30).with("green_soldier", 44, None);
    lab.write(
        "deadly.tmx",
        soldier
            .with("blue_soldier", 200, Some(("facing", "left")))
            .tmx(),
    );
    let host = lab.host("deadly.tmx --players 0 --skill hard --wait-for 2");
    let guest = lab.join(2, "");
    host.report("a death", |it| {
        it["players"][0]["deaths"].as_u64() > Some(0)
    });
    drop(guest);
    host.players(0);
    let namesake = lab.run(
        3,
        "join 10.77.0.1:3536/test --name P2 --headless --json --every 1",
    );
    let first = &namesake.players(1)["players"][0];
    assert_eq!([&first["slot"], &first["deaths"]], [1, 0]);
    let _back = lab.join(2, "");
    let returned = &host.players(2)["players"][0];
    assert!(returned["slot"] == 0 && returned["deaths"].as_u64() > Some(0));
}

#[test]
fn each_side_of_a_partition_plays_on_and_the_smaller_rejoins_the_larger() {
    let lab = lab(3);
    let machines = lab.restless_match(3, "hall.tmx");
    lab.cut(&[1], &[2, 3]);
    assert_together(&machines[..1], 1);
    assert_together(&machines[1..], 2);
    machines[0].play(180);
    lab.heal();
    assert_together(&machines, 3);
    let ticks: Vec<_> = machines[1]
        .reports()
        .iter()
        .map(|(_, it)| tick(it))
        .collect();
    assert!(
        ticks.windows(2).all(|pair| pair[1] == pair[0] + 10),
        "the larger side was interrupted"
    );
}

#[test]
fn two_machines_that_cannot_reach_each_other_play_through_a_third() {
    let lab = lab(3);
    lab.cut(&[2], &[3]);
    let machines = lab.restless_match(3, "hall.tmx");
    machines[1].play(180);
    assert_together(&machines, 3);
    assert_agreement(&machines, 0);
}

#[test]
fn a_link_that_fails_in_play_is_routed_around() {
    let lab = lab(3);
    let machines = lab.restless_match(3, "hall.tmx");
    machines[0].play(120);
    lab.cut(&[1], &[3]);
    machines[0].play(240);
    assert_together(&machines, 3);
}

#[test]
fn a_desync_is_named_reported_and_repaired_from_the_majority() {
    let lab = lab(3);
    let machines = [
        lab.host("hall.tmx --wait-for 3 --desync-at 100"),
        lab.join(2, ""),
        lab.join(3, ""),
    ];
    for machine in &machines {
        assert!(
            machine
                .line("repaired a desync ")
                .starts_with("at tick 101 in: match")
        );
    }
    machines[0].play(30);
    assert_together(&machines, 3);
    assert_agreement(&machines[1..], 0);
    assert_eq!(machines[0].players(3)["players"][0]["deaths"], 0);
    assert_eq!(machines.each_ref().map(|it| it.figure("desyncs")), [1; 3]);

    let report = std::path::PathBuf::from(machines[0].line("both states are in "));
    let files = fs::read_dir(&report).unwrap().map(|it| it.unwrap().path());
    let states: Vec<_> = files
        .filter(|it| !it.ends_with("report.txt"))
        .map(|it| fs::read(it).unwrap())
        .collect();
    assert!(states.len() == 2 && states[0] != states[1]);
}

#[test]
fn a_desync_is_found_in_lockstep_too() {
    let lab = lab(2);
    let machines = [
        lab.host("hall.tmx --wait-for 2 --lockstep"),
        lab.join(2, "--lockstep --desync-at 40"),
    ];
    assert!(machines[1].line("repaired a desync ").contains("match"));
    machines[1].play(30);
    assert_together(&machines, 2);
    assert_eq!(machines[1].players(2)["players"][0]["deaths"], 0);
}

#[test]
fn the_bots_play_on_when_the_machine_that_ran_them_goes() {
    let lab = lab(2);
    let mut machines = vec![
        lab.host("arena_wreck --mode deathmatch --bots 4 --wait-for 2"),
        lab.join(2, ""),
    ];
    machines[1].players(6);
    drop(machines.remove(0));
    machines[0].report("the host to go", |it| it["net"]["peers"] == 0);
    let frags = |report: &serde_json::Value| {
        let players = report["players"].as_array().unwrap().iter();
        let bots = players.filter(|it| it["name"] != "P2");
        bots.map(|it| it["frags"].as_i64().unwrap()).max()
    };
    let before = frags(&machines[0].play(30));
    machines[0].report("a bot to score", |it| frags(it) > before);
}

#[test]
fn a_host_that_wakes_from_sleep_rejoins_the_guest_who_played_on() {
    let lab = lab(2);
    let machines = lab.restless_match(2, "hall.tmx");
    machines[0].signal("STOP");
    machines[1].players(1);
    machines[1].play(400);
    machines[0].signal("CONT");
    machines[1].players(2);
    machines[0].play(60);
    assert_together(&machines, 2);
    let ticks: Vec<_> = machines[1]
        .reports()
        .iter()
        .map(|(_, it)| tick(it))
        .collect();
    assert!(ticks.is_sorted(), "the guest was thrown back");
}

#[test]
fn machines_with_copies_of_one_data_folder_each_get_a_seat() {
    let lab = lab(3);
    let key = [&b"ochre key 1\n"[..], &[7; 32]].concat();
    (1..=3).for_each(|host| lab.write(&format!("home{host}/keys/0.key"), &key));
    (2..=3).for_each(|host| {
        lab.write(
            &format!("home{host}/keys/1.key"),
            [&key[..43], &[8]].concat(),
        )
    });
    let machines = lab.restless_match(3, "hall.tmx");
    machines[0].play(300);
    assert_together(&machines, 3);
}
