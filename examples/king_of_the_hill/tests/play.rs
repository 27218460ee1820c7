//! The mode by its rules, and through the program.

use std::{path::Path, process::Command};

use king_of_the_hill::{HILL, plugin};
use ochre::prelude::*;
use ochre_testkit::Sketch;
use serde_json::Value;

const GAME: &str = env!("CARGO_BIN_EXE_king_of_the_hill");

fn run(folder: &Path, line: &str) -> Vec<Value> {
    let mut command = Command::new(GAME);
    command
        .args(line.split(' '))
        .current_dir(folder)
        .env("OCHRE_HOME", folder);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn only_a_player_who_is_alone_on_the_hill_scores() {
    let level = Sketch::new("....... ....... ...s... ...h... #######")
        .with('s', "spawn")
        .with('h', "hill")
        .mode(HILL);
    let mut game = level.start_with(plugin);
    assert_eq!(game.run(190).hud(0).score.points, 3);
    game.seat(&[0, 1]).run(200);
    assert_eq!([0, 1].map(|player| game.hud(player).score.points), [3, 0]);
    assert_eq!(game.when(CueKind::named("captured")).len(), 1);
}

#[test]
fn a_ram_charges_and_rests_by_turns() {
    let level = Sketch::new("............ P..........r ############").with('r', "ram");
    let mut game = level.start_with(plugin);
    let speeds = game.watch(150, |game| game.the('r').velocity.x);
    assert_eq!([speeds[95], speeds[125]], [Fx::ZERO, -Speed::from(150).0]);
}

#[test]
fn bots_play_it_to_a_win_under_the_sync_test_and_the_replay_verifies() {
    let home = tempfile::tempdir().unwrap();
    let run = |line| run(home.path(), line);
    assert_eq!(run("check summit --solve --json")[0]["solved"], true);
    let live = run(
        "sim --mode hill --players 0 --bots 3 --points 5 --ticks 3600 --every 30 --synctest 4 --json --record a.ochre",
    );
    let won = live
        .iter()
        .find(|report| report["phase"] == "stats")
        .unwrap();
    assert_eq!(
        won["players"][won["winner"].as_u64().unwrap() as usize]["frags"],
        5
    );
    let verified = run("replay verify a.ochre --json");
    assert!(
        verified[0]["tick"].as_u64() >= won["tick"].as_u64(),
        "{verified:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn two_machines_and_a_latecomer_agree_on_a_match_of_it() {
    use ochre_lab::{Conditions, Lab, assert_agreement};

    let lab = Lab::new(
        GAME,
        3,
        Conditions {
            ping: 60,
            jitter: 5,
            loss: 2,
        },
    );
    let host = lab.host("--mode hill --autopilot --wait-for 2");
    let guest = lab.join(2, "--autopilot");
    let has_points = |player: &Value| player["frags"].as_i64() > Some(0);
    guest.report("a point", |it| {
        it["players"].as_array().unwrap().iter().any(has_points)
    });
    let latecomer = lab.join(3, "--autopilot");
    let joined = ochre_lab::tick(&latecomer.players(3));
    latecomer.play(120);
    assert_agreement([&host, &guest, &latecomer], joined);
}
