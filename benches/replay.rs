//! What a replay costs to seek in, to record and to keep.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre::Ochre;
use ochre_core::{Angle, Buttons, Command, LevelPhase, Mode, Slot, Ticks, stable_hash};
use ochre_files::GameAssets;
use ochre_modes::{COOP, DEATHMATCH, HORDE};
use ochre_records::Records;
use ochre_replay::{Recorder, Replay};
use ochre_runner::{CollectCommands, CollectSet, LocalCommands, MatchPlan, start_local};
use ochre_scene::{Attention, Scene};
use ochre_sim::{Timeline, end_match};
use ochre_testkit::registry;
use serde_json::json;

const MINUTE: u32 = 60 * 60;
const SEEKS: u32 = 1000;
/// The first level of each area, and the last of all.
const CAMPAIGN: [&str; 5] = ["dock", "shaft", "coldstore", "perimeter", "warden"];

/// Busy people with mice: each changes buttons three times a second, fires half of the time, and
/// moves their aim on every tick. They drift to the right.
fn fidget(mut local: ResMut<LocalCommands>) {
    let tick = local.tick.0;
    for slot in Slot::all().take(8) {
        let dice = |period: u32, sides: u64| {
            stable_hash(&((tick + 7 * slot.index() as u32) / period, slot, period)) % sides
        };
        let walk = [
            Buttons::RIGHT,
            Buttons::RIGHT,
            Buttons::RIGHT | Buttons::JUMP,
            Buttons::LEFT,
            Buttons::USE,
        ][dice(20, 5) as usize];
        let fire = [Buttons::FIRE, Buttons::empty()][dice(60, 2) as usize];
        let sweep = (f64::from(tick) / 40.0 + slot.index() as f64).sin() * 500.0;
        local.commands[slot] = Command::new(
            walk | fire,
            Some(Angle::from_steps(sweep as i32 + dice(1, 5) as i32)),
        );
    }
}

fn start(level: &str, mode: Mode, players: usize, autopilot: bool, record: Option<&Path>) -> App {
    let folder = Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"));
    let assets = GameAssets {
        folder,
        ..default()
    };
    let mut plan = MatchPlan::solo(assets.find_level(level).unwrap());
    (plan.settings.mode, plan.players, plan.autopilot) = (mode, vec![None; players], autopilot);
    let prepared = plan
        .prepare(&assets, registry(), &Records::default())
        .unwrap();
    let mut app = Ochre::new(assets).headless();
    app.add_systems(CollectCommands, fidget.in_set(CollectSet::Devices));
    // A headless peer builds the scenes' things only for the recorder, so they count as its cost.
    app.world_mut().resource_mut::<Attention>().things = record.is_some();
    if let Some(file) = record {
        app.world_mut()
            .resource_mut::<Recorder>()
            .name(file)
            .unwrap();
    }
    start_local(app.world_mut(), prepared);
    app
}

fn scene(app: &App) -> &Scene {
    &app.world()
        .resource::<Timeline>()
        .confirmed()
        .unwrap()
        .scene
}

/// Plays for `ticks`, or until the level is done.
fn record(mut app: App, ticks: u32, file: &Path) -> Replay {
    while scene(&app).tick.0 < ticks && scene(&app).phase == LevelPhase::Playing {
        app.update();
    }
    end_match(app.world_mut());
    Replay::open(file).unwrap()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The mean and the worst of seeks to random ticks. Each counts as its best of three passes, so
/// that the worst is the file's doing and not another process's.
fn seek(minutes: u32, file: &Path) -> [f64; 2] {
    let app = start("arena_wreck", DEATHMATCH, 8, false, Some(file));
    let mut replay = record(app, minutes * MINUTE, file);
    assert_eq!(replay.length().0, minutes * MINUTE);
    let mut times = vec![f64::MAX; SEEKS as usize];
    for index in (0..SEEKS).cycle().take(3 * SEEKS as usize) {
        let position = Ticks((stable_hash(&index) % u64::from(minutes * MINUTE)) as u32);
        let began = Instant::now();
        assert_eq!(replay.scene(position).unwrap().tick.0, position.0);
        times[index as usize] = times[index as usize].min(milliseconds(began.elapsed()));
    }
    let [mean, worst] = [
        times.iter().sum::<f64>() / f64::from(SEEKS),
        times.into_iter().fold(0.0, f64::max),
    ];
    println!(
        "seek in {minutes} min of 8-player deathmatch ({} kB): mean {mean:.2} ms, worst {worst:.2} ms",
        replay.summary().bytes / 1000
    );
    [mean, worst]
}

/// The mean that recording adds to a tick on which nearly all of a wave is alive.
fn recording_cost(folder: &Path) -> f64 {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let map = fs::read_to_string(assets.join("levels/horde_outpost.tmx")).unwrap();
    let map = map
        .replace("\"zombie 20;", "\"zombie 230;")
        .replace("source=\"../", &format!("source=\"{}/", assets.display()));
    let (level, file) = (folder.join("horde.tmx"), folder.join("horde.ochre"));
    fs::write(&level, map).unwrap();
    let run = |record| {
        let mut app = start(level.to_str().unwrap(), HORDE, 4, false, record);
        let mut times = Vec::new();
        while scene(&app).phase == LevelPhase::Playing && scene(&app).tick.0 < MINUTE {
            let began = Instant::now();
            app.update();
            times
                .extend((scene(&app).status.enemies >= 200).then(|| milliseconds(began.elapsed())));
        }
        times
    };
    // Every run is the same match, so each tick can count as its best of five.
    let [without, with] = [None, Some(file.as_path())].map(|record| {
        let best = (0..5)
            .map(|_| run(record))
            .reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect())
            .unwrap();
        assert!(
            best.len() >= 120,
            "only {} ticks had 200 zombies",
            best.len()
        );
        best.iter().sum::<f64>() / best.len() as f64
    });
    println!("a tick with 200 or more zombies: {without:.3} ms, and {with:.3} ms recorded");
    with - without
}

/// The most kilobytes a minute that four players take on a campaign level, beyond embedded files.
fn size(autopilot: bool, file: &Path) -> f64 {
    let rates = CAMPAIGN.map(|level| {
        let replay = record(
            start(level, COOP, 4, autopilot, Some(file)),
            3 * MINUTE,
            file,
        );
        let summary = replay.summary();
        let rate =
            (summary.bytes - summary.embedded_bytes) as f64 / 1000.0 / f64::from(summary.length.0)
                * f64::from(MINUTE);
        let who = if autopilot { "bots" } else { "busy people" };
        println!(
            "4 {who} on {level} for {}: {rate:.0} kB a minute, and {} kB embedded",
            summary.length.as_clock(),
            summary.embedded_bytes / 1000
        );
        rate
    });
    rates.into_iter().fold(0.0, f64::max)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bench.ochre");
    let kb_per_minute = size(false, &file).max(size(true, &file));
    let record_ms = recording_cost(folder.path());
    let ([short, _], [long, worst_seek_ms]) = (seek(1, &file), seek(60, &file));
    let figures = json!({ "worst_seek_ms": worst_seek_ms, "ratio": long / short, "record_ms": record_ms, "kb_per_minute": kb_per_minute });
    println!("{figures}");
}
