//! An export at 640 × 360, against drawing its frames alone and encoding them alone.

use std::{
    fs,
    path::Path,
    process::Command,
    sync::atomic::AtomicBool,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use bevy::prelude::*;
use ochre_files::GameAssets;
use ochre_movie::{Destination, Encoder, Export, MovieRenderer, MovieSettings};
use ochre_replay::Replay;
use serde_json::json;

const SECONDS: u32 = 30;

/// This process's resident memory in MB, where the system tells.
fn memory() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 = status
        .split("VmRSS:")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kilobytes / 1e3)
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("match.ochre");
    let script = folder.path().join("script");
    let second = |at: u32| {
        format!(
            "{} 0 right fire jump\n{} 0 right fire\n",
            60 * at,
            60 * at + 40
        )
    };
    fs::write(&script, (0..SECONDS).map(second).collect::<String>())?;
    let recorded = Command::new(env!("CARGO_BIN_EXE_ochre"))
        .args("play mesa --headless --ticks".split(' '))
        .arg((60 * SECONDS).to_string())
        .args(["--record".as_ref(), file.as_os_str()])
        .args(["--script".as_ref(), script.as_os_str()])
        .env("OCHRE_HOME", folder.path())
        .output()?;
    ensure!(
        recorded.status.success(),
        "{}",
        String::from_utf8_lossy(&recorded.stderr)
    );
    let assets = GameAssets {
        folder: Some(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")),
        ..default()
    };
    let settings = MovieSettings {
        size: UVec2::new(640, 360),
        ..default()
    };
    let destination = Destination {
        path: folder.path().join("movie.mp4"),
        replace: true,
    };

    let started = Instant::now();
    let mut export = Export::start(
        Replay::open(&file)?,
        assets.clone(),
        settings,
        destination.clone(),
        ochre::overlay,
    )?;
    // The most memory in use during each quarter of the frames.
    let mut quarters = [None; 4];
    while export.outcome().transpose()?.is_none() {
        let progress = export.progress();
        if let Some(most) = quarters.get_mut((progress.done * 4 / progress.frames.max(1)) as usize)
        {
            *most = memory().map(|now| now.max(most.unwrap_or(0.0)));
        }
        thread::sleep(Duration::from_millis(20));
    }
    let exporting = started.elapsed().as_secs_f64();

    let renderer = || MovieRenderer::new(Replay::open(&file)?, &assets, settings, ochre::overlay);
    let started = Instant::now();
    renderer()?.try_for_each(|frame| frame.map(drop))?;
    let drawing = started.elapsed().as_secs_f64();

    let frames: Vec<_> = renderer()?.collect::<Result<_, _>>()?;
    let started = Instant::now();
    let mut encoder = Encoder::new(destination, &settings)?;
    frames.iter().try_for_each(|frame| encoder.write(frame))?;
    encoder.finish(&AtomicBool::new(false))?;
    let encoding = started.elapsed().as_secs_f64();

    println!(
        "{SECONDS} s of movie: drawing alone {drawing:.1} s, encoding alone {encoding:.1} s, export {exporting:.1} s"
    );
    let (ratio, speed) = (
        exporting / (drawing + encoding),
        f64::from(SECONDS) / exporting,
    );
    println!(
        "{}",
        json!({ "ratio": ratio, "times_real_time": speed, "memory_mb_by_quarter": quarters })
    );
    Ok(())
}
