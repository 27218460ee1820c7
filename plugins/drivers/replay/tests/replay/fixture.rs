//! A committed replay of each format version, which every later game must show as it was played.
//!
//! Never record one again: a new format version gets a new file beside it.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use ochre_core::{Buttons, Name, Results, SimId, Ticks, stable_hash};
use ochre_files::GameAssets;
use ochre_modes::COOP;
use ochre_replay::{FORMAT_VERSION, Replay};
use ochre_scene::Scene;
use ochre_testkit::assets;

use super::{Holding, ReplayRig, YARD};

/// For each version: how many scenes its file has, and the hash of their outlines.
const FIXTURES: [(usize, u64); FORMAT_VERSION as usize] = [(451, 4802672555414152298)];

/// The parts of a scene that no later game may drop, in a form that does not depend on its types.
fn outline(scene: &Scene) -> String {
    let things = scene.things.iter().map(|it| {
        format!(
            "{} {} {} {}",
            it.id.0,
            it.look,
            it.at.x.to_bits(),
            it.at.y.to_bits()
        )
    });
    let players = scene
        .players
        .iter()
        .map(|it| format!("{} {}", it.name, it.health));
    let cues = scene.cues.iter().map(|it| it.subject.to_string());
    let parts: Vec<_> = things.chain(players).chain(cues).collect();
    format!(
        "{} {} {} {}",
        scene.tick.0,
        scene.map.title,
        scene.phase,
        parts.join(", ")
    )
}

fn outlines(studio: &mut ReplayRig, ticks: usize) -> Vec<String> {
    studio.run(ticks as u32 + 10);
    studio.seen().iter().map(|scene| outline(scene)).collect()
}

fn with_a_slower_run() -> GameAssets {
    let tuning = String::from_utf8(assets().read("tuning/movement.ron").unwrap().to_vec()).unwrap();
    let slower = tuning.replacen("run_speed: ", "run_speed: 50, // ", 1);
    let overlay = BTreeMap::from([("tuning/movement.ron".into(), slower.as_bytes().into())]);
    GameAssets {
        overlay: Arc::new(overlay),
        ..assets()
    }
}

#[test]
fn each_committed_replay_shows_the_same_scenes_under_changed_movement_rules() {
    let run_right = |assets| {
        let mut studio = ReplayRig::with(assets);
        studio.insert_resource(Holding(Buttons::RIGHT));
        studio.start(YARD, COOP, 1);
        outlines(&mut studio, 30)
    };
    assert_ne!(run_right(assets()), run_right(with_a_slower_run()));

    for (version, expected) in (1..).zip(FIXTURES) {
        let file = Path::new(YARD).with_file_name(format!("version-{version}.ochre"));
        for assets in [assets(), with_a_slower_run()] {
            let mut studio = ReplayRig::with(assets);
            ochre_replay::watch(studio.world_mut(), Replay::open(&file).unwrap());
            let shown = outlines(&mut studio, expected.0);
            assert_eq!(
                (shown.len(), stable_hash(&shown)),
                expected,
                "version {version}"
            );
        }
    }
}

/// Replays once named their mode, in place of results and teams.
#[test]
fn a_replay_that_names_its_mode_shows_that_modes_results_and_teams() {
    let frags = Results::Points(Name::known("frag"));
    for (name, results, are_rivals) in [
        ("version-1", Results::Level, false),
        ("version-1-deathmatch", frags, true),
        ("version-1-horde", Results::Waves, false),
    ] {
        let file = Path::new(YARD).with_file_name(format!("{name}.ochre"));
        let scene = Replay::open(&file).unwrap().scene(Ticks(5)).unwrap();
        assert_eq!(
            (scene.results, scene.are_rivals(SimId(0), SimId(1))),
            (results, are_rivals),
            "{name}"
        );
    }
}
