//! What a crash leaves behind.

use std::{env, fs, process::Command};

use bevy::prelude::*;
use ochre::Ochre;
use ochre_records::Records;
use ochre_replay::{Recorder, ReplayFolder};
use ochre_runner::{MatchPlan, start_local};
use ochre_testkit::{assets, registry};

use crate::program::{Program, Ran};

/// The game has no way to crash on request, so this test runs itself again as one that does.
#[test]
fn a_crash_leaves_a_log_and_the_replay_and_says_where() {
    if let Some(replays) = env::var_os("CRASH_WITH_REPLAYS") {
        ochre::log_crashes();
        let mut app = Ochre::new(assets()).headless();
        app.insert_resource(ReplayFolder::new(replays.into()))
            .world_mut()
            .resource_mut::<Recorder>()
            .automatic = true;
        let plan = MatchPlan::solo(assets().find_level("dock").unwrap());
        start_local(
            app.world_mut(),
            plan.prepare(&assets(), registry(), &Records::default())
                .unwrap(),
        );
        (0..200).for_each(|_| app.update());
        app.add_systems(Update, || -> () { panic!("the reactor leaks") })
            .update();
    }

    let program = Program::new();
    let ran = Ran::of(
        Command::new(env::current_exe().unwrap())
            .args(["--no-capture", "a_crash_leaves_a_log_and_the_replay"])
            .env("OCHRE_HOME", program.home())
            .env("CRASH_WITH_REPLAYS", program.home().join("replays")),
    );
    let said = |before: &str| {
        ran.err
            .split_once(before)
            .unwrap()
            .1
            .split([',', '\n'])
            .next()
            .unwrap()
    };
    assert!(
        fs::read_to_string(said("The log is "))
            .unwrap()
            .contains("the reactor leaks")
    );
    let replay = fs::read_dir(said("the newest in "))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let verified = Ran::of(program.command("replay verify --json").arg(replay));
    assert!(verified.reports()[0]["tick"].as_u64() >= Some(180));
}
