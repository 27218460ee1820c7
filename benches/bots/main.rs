//! What bots cost and what steering gains; with `levels [FIRST_SEED [COUNT]]`, how many generated
//! levels they finish; with `duels [FIRST_SEED [COUNT]]`, how the skills compare.

#[path = "../../plugins/drivers/bots/tests/bots/app.rs"]
mod app;
#[path = "../../plugins/drivers/bots/tests/bots/arena.rs"]
mod arena;
#[path = "../../plugins/drivers/bots/tests/bots/generated/mod.rs"]
mod generated;

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use ochre_bots::Technique;
use ochre_core::{Skill, Ticks};
use ochre_level::inspect;
use ochre_runner::{CollectCommands, CollectSet};
use ochre_testkit::{assets, registry};
use serde_json::{Value, json};

use arena::{Bout, arenas, duel};
use generated::{FAMILIES, Family, attempt, generate};

/// The bots were tuned on seeds below this.
const FRESH_SEEDS: u64 = 3_000_000;
const TICKS: usize = 3600;
/// A match is the same each time, so the least of a tick's times is the one least disturbed.
const REPEATS: usize = 3;

#[derive(Resource)]
struct Stopwatch(Instant, Vec<Duration>);

fn main() {
    let args: Vec<_> = std::env::args()
        .skip(1)
        .filter(|arg| arg != "--bench")
        .collect();
    let number = |index: usize, default| {
        args.get(index)
            .map_or(default, |arg| arg.parse().expect("a number"))
    };
    let figures = match args.first().map(String::as_str) {
        Some("levels") => levels(number(1, FRESH_SEEDS), number(2, 500)),
        Some("duels") => duels(number(1, FRESH_SEEDS), number(2, 100)),
        Some("cost") => cost(),
        Some("steering") => steering(),
        _ => json!({"cost": cost(), "steering": steering()}),
    };
    println!("{figures}");
}

/// The bots' time on each tick of a minute's deathmatch, in milliseconds, from the least up.
fn time_bots(arena: &str, bots: usize) -> Vec<f64> {
    let mut least = vec![Duration::MAX; TICKS];
    for _ in 0..REPEATS {
        let mut bout = Bout::new(&assets(), arena, 1, &vec![Skill::Normal; bots], None);
        let start = |mut watch: ResMut<Stopwatch>| watch.0 = Instant::now();
        let stop = |mut watch: ResMut<Stopwatch>| {
            let lap = watch.0.elapsed();
            watch.1.push(lap);
        };
        let timers = (start.before(CollectSet::Bots), stop.after(CollectSet::Bots));
        bout.app
            .insert_resource(Stopwatch(Instant::now(), Vec::new()))
            .add_systems(CollectCommands, timers);
        while bout.app.world().resource::<Stopwatch>().1.len() < TICKS && bout.tick() {}
        for (least, lap) in least
            .iter_mut()
            .zip(&bout.app.world().resource::<Stopwatch>().1)
        {
            *least = (*least).min(*lap);
        }
    }
    least.sort();
    least.iter().map(|lap| lap.as_secs_f64() * 1000.0).collect()
}

fn cost() -> Value {
    let assets = assets();
    let area = |name: &String| {
        let counts = inspect(&assets, registry(), &assets.find_level(name).unwrap())
            .unwrap()
            .level
            .map
            .counts;
        counts.width * counts.height
    };
    let arena = arenas(&assets).into_iter().max_by_key(area).unwrap();
    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    let (few, many) = (time_bots(&arena, 3), time_bots(&arena, 31));
    json!({
        "arena": arena,
        "mean_ms_3": mean(&few),
        "mean_ms_31": mean(&many),
        "p99_ms_31": many[TICKS * 99 / 100],
        "ratio": mean(&many) / mean(&few),
    })
}

/// The ticks to the exit with each technique, over the levels that all of them finish.
fn steering() -> Value {
    const LEVELS: u64 = 8;
    let techniques = [(false, false), (true, false), (false, true), (true, true)];
    let techniques = techniques.map(|(smoothing, lookahead)| Technique {
        smoothing,
        lookahead,
    });
    let compare = |family: Family| {
        let attempts = |seed| {
            techniques.map(|technique| attempt(&generate(family, seed), &assets(), technique))
        };
        let attempts: Vec<_> = (FRESH_SEEDS..FRESH_SEEDS + LEVELS).map(attempts).collect();
        let shared: Vec<_> = attempts
            .iter()
            .filter(|level| level.iter().all(|attempt| attempt.solved))
            .collect();
        let ticks = |index: usize| {
            shared
                .iter()
                .map(|level| f64::from(level[index].ticks.0))
                .sum::<f64>()
        };
        let saved = |index| (100.0 * (1.0 - ticks(index) / ticks(0))).round();
        let figures = json!({"levels": shared.len(), "percent_saved": {"smoothing": saved(1), "lookahead": saved(2), "both": saved(3)}});
        (format!("{family:?}"), figures)
    };
    Value::Object(
        [
            Family::TopDownMaze,
            Family::JetpackCave,
            Family::LanderCave,
            Family::Tower,
        ]
        .into_iter()
        .map(compare)
        .collect(),
    )
}

fn levels(first_seed: u64, count: u64) -> Value {
    let solves = |seed: &u64| {
        let family = FAMILIES[*seed as usize % FAMILIES.len()];
        let sketch = generate(family, *seed);
        let failure = attempt(&sketch, &assets(), Technique::default()).failure(default());
        let keep = |failure: &String| {
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{family:?}-{seed}"));
            fs::create_dir_all(&folder).unwrap();
            println!("{}: {failure}", sketch.save(&folder).display());
        };
        failure.inspect(keep).is_none()
    };
    json!({"first_seed": first_seed, "levels": count, "solved": (first_seed..first_seed + count).filter(solves).count()})
}

fn duels(first_seed: u64, count: u64) -> Value {
    let mut longest_stay = Ticks::ZERO;
    let [hard, normal] =
        [(Skill::Hard, Skill::Normal), (Skill::Normal, Skill::Easy)].map(|(better, worse)| {
            let results = (first_seed..first_seed + count).map(|seed| {
                let (won, stay) = duel(&assets(), better, worse, seed);
                if stay > Ticks::seconds(4) {
                    println!(
                        "{better} and {worse}, seed {seed}: a bot stayed put for {} ticks",
                        stay.0
                    );
                }
                (won, stay)
            });
            results
                .inspect(|(_, stay)| longest_stay = longest_stay.max(*stay))
                .filter(|(won, _)| *won)
                .count()
        });
    json!({"duels_each": count, "hard_beats_normal": hard, "normal_beats_easy": normal, "longest_stay_ticks": longest_stay.0})
}
