//! How the time and memory of the real program grow with ten times the enemies, or the area.

#[expect(dead_code, reason = "the tests use the rest of it")]
#[path = "../tests/game/program.rs"]
mod program;

use std::{process::Command, time::Instant};

use ochre_testkit::{Sketch, TestRng};
use serde_json::{Value, json};

use crate::program::{Program, Ran};

const RUNS: usize = 5;
const SIM: &str = "sim level.tmx --players 8 --script wander.txt --ticks 1200 --assets mod";
/// Enemies that do no harm, so that the players live and the numbers hold.
const HARMLESS: &str = r#""claw": (interval: 16, range: 16), "enemy_blaster": (interval: 14, range: 300, speed: 240) }"#;

fn main() {
    let figures = json!({
        "spread": growth("zombies, spread out", SIM, |times| field('z', 200 * times, 0)),
        "crowd": growth("zombies, in one crowd", SIM, |times| field('z', 200 * times, 38)),
        "sight": growth("soldiers", SIM, |times| field('b', 200 * times, 0)),
        "area": growth("loading a level", "sim level.tmx --ticks 1", |times| {
            scatter(200 * times, 1000, 'o', 2000 * times, 0).with('o', "coin")
        }),
    });
    println!("{figures}");
}

fn field(mark: char, count: i32, margin: i32) -> Sketch {
    scatter(140, 130, mark, count, margin).top_down()
}

/// Scattered walls and `count` of `mark`, that far from the edge, around a start.
fn scatter(width: i32, height: i32, mark: char, count: i32, margin: i32) -> Sketch {
    let mut dice = TestRng::new(count as u64);
    let mut rows = vec![vec!['.'; width as usize]; height as usize];
    for (mark, count, margin) in [
        ('P', 1, height / 2 - 2),
        ('#', width * height / 30, 0),
        (mark, count, margin),
    ] {
        for _ in 0..count {
            let place = || {
                [width, height].map(|side| {
                    dice.roll(margin.min(side / 2 - 2)..side - margin.min(side / 2 - 2)) as usize
                })
            };
            let [x, y] = std::iter::repeat_with(place)
                .find(|[x, y]| rows[*y][*x] == '.')
                .unwrap();
            rows[y][x] = mark;
        }
    }
    Sketch::new(&Vec::from_iter(rows.into_iter().map(String::from_iter)).join(" "))
}

fn growth(name: &str, line: &str, level: impl Fn(i32) -> Sketch) -> Value {
    let [small, large] = [1, 10].map(|times| measure(line, &level(times)));
    println!(
        "{name}: {:.0} ms and {:.1} MB, then {:.0} ms and {:.1} MB",
        small[0], small[1], large[0], large[1]
    );
    json!({ "time": large[0] / small[0], "memory": large[1] / small[1] })
}

/// The least milliseconds and peak megabytes of a few runs.
fn measure(line: &str, level: &Sketch) -> [f64; 2] {
    let program = Program::new();
    level.save(program.folder());
    let weapons = include_str!("../assets/tuning/weapons.ron")
        .trim_end()
        .trim_end_matches('}');
    let enemies =
        include_str!("../assets/tuning/enemies.ron").replace("touch_damage: 10", "touch_damage: 0");
    let ways = ["left", "up", "right", "down"];
    let wander = (0..160).map(|line| {
        format!(
            "{} {} {}\n",
            line / 8 * 60,
            line % 8,
            ways[(line + line / 8) % 4]
        )
    });
    program
        .write("mod/tuning/weapons.ron", format!("{weapons} {HARMLESS}"))
        .write("mod/tuning/enemies.ron", enemies)
        .write("wander.txt", String::from_iter(wander));
    let run = |_| {
        let mut timed = Command::new("time");
        timed
            .args(["--format=%M", env!("CARGO_BIN_EXE_ochre")])
            .args(line.split(' '));
        let began = Instant::now();
        let ran = Ran::of(timed.current_dir(program.folder()));
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        let kilobytes: f64 = ran.err.lines().last().unwrap().parse().unwrap();
        [began.elapsed().as_secs_f64() * 1e3, kilobytes / 1e3]
    };
    (0..RUNS)
        .map(run)
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])
        .unwrap()
}
