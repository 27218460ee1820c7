//! The time of a whole frame at 1280 × 720: one tick, the HUD, and all the drawing.
//!
//! Each level is also played ten times as wide, with all its scenery and objects repeated. The two
//! take their frames in turn, so that whatever else the machine does falls on both alike.

use std::{fs, iter, path::Path, sync::Arc, time::Instant};

use anyhow::Result;
use bevy::prelude::*;
use ochre_files::GameAssets;
use ochre_records::Records;
use ochre_runner::{MatchPlan, Script, TICK, start_local};
use ochre_scene::Marks;
use ochre_sprites::{Offscreen, Stage, Views, point};
use ochre_testkit::registry;
use serde_json::json;

const COLUMNS: usize = 80;
const ROWS: usize = 24;
const PLAYERS: usize = 4;
const WARM_UP: usize = 60;
const FRAMES: usize = 180;

#[derive(Clone, Copy, PartialEq)]
enum Fight {
    /// From the side, with soldiers, gunships, barrels, coins and lights.
    Busy,
    /// From above, with 200 zombies around the players.
    Wave,
}

fn level(fight: Fight, copies: usize) -> String {
    let layer = |name: &str, has_tile: &dyn Fn(usize, usize) -> bool| {
        let width = COLUMNS * copies;
        let tile = |at: usize| {
            if has_tile(at % width % COLUMNS, at / width) {
                1 + at % 16
            } else {
                0
            }
        };
        let cells: Vec<_> = (0..width * ROWS).map(|at| tile(at).to_string()).collect();
        format!(
            r#"<layer name="{name}" width="{width}" height="{ROWS}"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    };
    let mut objects = vec![("start", 320, 320)];
    for left in (0..copies).map(|copy| copy * COLUMNS * 16) {
        let row = |class, count: usize, y| {
            (0..count).map(move |index| (class, left + 40 + index * 1200 / count, y))
        };
        objects.extend(
            row("coin", 30, 200)
                .chain(row("light", 8, 160))
                .chain(row("barrel", 10, 320)),
        );
        if fight == Fight::Busy {
            objects.extend(
                row("blue_soldier", 16, 320)
                    .chain(row("green_soldier", 12, 240))
                    .chain(row("gunship", 6, 100)),
            );
        }
    }
    if fight == Fight::Wave {
        let horde = (0..200).map(|index| ("zombie", 40 + index % 40 * 14, 40 + index / 40 * 14));
        objects.extend(horde);
    }
    let objects: String = (1..)
        .zip(objects)
        .map(|(id, (class, x, y))| format!(r#"<object id="{id}" type="{class}" x="{x}" y="{y}"/>"#))
        .collect();
    format!(
        r#"<map orientation="orthogonal" width="{}" height="{ROWS}" tilewidth="16" tileheight="16">
        <properties><property name="gravity" value="{}"/></properties>
        <tileset firstgid="1" source="../tilesets/dunes.tsx"/>{}{}<objectgroup>{objects}</objectgroup></map>"#,
        COLUMNS * copies,
        fight == Fight::Busy,
        layer("back", &|_, y| y > 8 || fight == Fight::Wave),
        layer("solid", &|x, y| y >= 20
            || (fight == Fight::Busy && y == 15 && x % 8 < 6)),
    )
}

/// Nobody dies, so that the fight is as thick on the last frame as on the first.
fn start(fight: Fight, copies: usize) -> Result<Offscreen> {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let hardy = |file: &'static str| -> Result<_> {
        let tuning = fs::read_to_string(assets.join(file))?;
        let mut parts = tuning.split(" health: ");
        let first = parts.next().unwrap_or_default();
        let rest = parts.map(|part| part.trim_start_matches(char::is_numeric));
        Ok((
            file,
            iter::once(first)
                .chain(rest)
                .collect::<Vec<_>>()
                .join(" health: 60000"),
        ))
    };
    let files = [
        ("levels/bench.tmx", level(fight, copies)),
        hardy("tuning/world.ron")?,
        hardy("tuning/enemies.ron")?,
    ];
    let overlay = Arc::new(
        files
            .map(|(path, text)| (path.into(), text.as_bytes().into()))
            .into(),
    );
    let assets = GameAssets {
        folder: Some(assets),
        overlay,
        ..default()
    };
    let plan = MatchPlan {
        players: vec![None; PLAYERS],
        ..MatchPlan::solo(assets.find_level("bench")?)
    };
    let prepared = plan.prepare(&assets, registry(), &Records::default())?;
    let script: String = (0..PLAYERS)
        .map(|slot| format!("0 {slot} fire aim={}\n", slot * 60))
        .collect();
    let script: Script = script.parse()?;
    let mut screen = Offscreen::new(UVec2::new(1280, 720), |app| {
        ochre::Ochre::new(assets).add_simulation(app);
        ochre::overlay(app.insert_resource(script));
    })?;
    start_local(screen.app.world_mut(), prepared);
    Ok(screen)
}

fn enemies_in_view(world: &World) -> usize {
    let things = world
        .resource::<Stage>()
        .scene()
        .into_iter()
        .flat_map(|scene| &scene.things);
    let is_seen = |at| {
        world
            .resource::<Views>()
            .iter()
            .any(|view| view.area().contains(point(at)))
    };
    things
        .filter(|thing| thing.marks.contains(Marks::ENEMY) && is_seen(thing.at))
        .count()
}

/// The milliseconds that this process has spent on a core, on Linux. The threads of Mesa's software
/// rasteriser are left out, as they stand in for a GPU.
fn cpu_time() -> Option<f64> {
    let nanoseconds = |thread: fs::DirEntry| {
        let read = |file| fs::read_to_string(thread.path().join(file)).ok();
        read("comm").filter(|name| !name.starts_with("llvmpipe"))?;
        read("schedstat")?.split(' ').next()?.parse::<f64>().ok()
    };
    let threads = fs::read_dir("/proc/self/task").ok()?.flatten();
    Some(threads.filter_map(nanoseconds).sum::<f64>() / 1e6)
}

/// The milliseconds of CPU time in one frame, and those until its picture is finished.
fn time_frame(screen: &mut Offscreen) -> Result<Vec2> {
    let (before, started) = (cpu_time(), Instant::now());
    let elapsed = || started.elapsed().as_secs_f64() * 1e3;
    screen.draw(TICK);
    let cpu = before
        .zip(cpu_time())
        .map_or(elapsed(), |(before, after)| after - before);
    screen.picture()?;
    Ok(Vec2::new(cpu as f32, elapsed() as f32))
}

fn main() -> Result<()> {
    let mut figures = Vec::new();
    for (name, fight) in [("busy level", Fight::Busy), ("zombie wave", Fight::Wave)] {
        let mut runs = [
            (1, start(fight, 1)?, Vec2::ZERO),
            (10, start(fight, 10)?, Vec2::ZERO),
        ];
        for frame in 0..WARM_UP + FRAMES {
            for (_, screen, mean) in &mut runs {
                *mean += time_frame(screen)? / FRAMES as f32 * f32::from(frame >= WARM_UP);
            }
        }
        for (copies, screen, Vec2 { x: cpu, y: whole }) in runs {
            let enemies = enemies_in_view(screen.app.world());
            println!(
                "{name:11} × {copies:<2}  {enemies:3} enemies in view  CPU {cpu:5.2} ms  finished after {whole:5.1} ms"
            );
            figures.push(cpu);
        }
    }
    let ratio = (figures[1] / figures[0]).max(figures[3] / figures[2]);
    println!(
        "{}",
        json!({ "busy_ms": figures[0], "wave_ms": figures[2], "ratio": ratio })
    );
    Ok(())
}
