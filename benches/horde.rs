//! A whole rollback frame with 32 players, 2,000 zombies and 1,000 shots, beside the same frame
//! with bevy_ggrs's stock snapshots.

mod crowd;

use crowd::{Crowd, DEPTH, Snapshots, percentile};
use serde_json::json;

const FRAMES: usize = 600;

fn main() {
    let kinds = [
        ("ours", Snapshots::Ours),
        ("ours, with scenes", Snapshots::OursWithScenes),
        ("stock", Snapshots::Stock),
    ];
    let mut crowds = kinds.map(|(_, snapshots)| Crowd::new(snapshots, 2000, 3, 375));
    let mut fewest = (usize::MAX, usize::MAX);
    let rounds: Vec<_> = (0..FRAMES)
        .map(|_| {
            let (zombies, shots) = crowds[0].census();
            fewest = (fewest.0.min(zombies), fewest.1.min(shots));
            crowds.each_mut().map(Crowd::frame)
        })
        .collect();
    assert!(
        fewest.0 >= 2000 && fewest.1 >= 1000,
        "only {fewest:?} zombies and shots"
    );

    println!(
        "{FRAMES} frames that go back {DEPTH} ticks, with at least {} zombies and {} shots, in ms",
        fewest.0, fewest.1
    );
    println!("{:<18} median     99%  of which snapshots", "");
    let [ours, with_scenes, stock] = [0, 1, 2].map(|index| {
        let frames = || rounds.iter().map(|round| round[index]);
        let [median, worst] =
            [0.5, 0.99].map(|share| percentile(frames().map(|frame| frame.whole), share));
        let snapshots = percentile(frames().map(|frame| frame.snapshots), 0.5);
        println!(
            "{:<18} {median:>6.2} {worst:>7.2} {snapshots:>19.2}",
            kinds[index].0
        );
        (median, worst)
    });
    println!(
        "{}",
        json!({ "ratio": stock.0 / ours.0, "p99_ms": ours.1, "p99_with_scenes_ms": with_scenes.1, "stock_p99_ms": stock.1 })
    );
}
