//! One load and eight hashes and saves, beside bevy_ggrs's stock snapshots and checksums.
//!
//! The worlds take turns frame by frame, so that a busy machine slows them all alike.

mod crowd;

use crowd::{Crowd, CrowdFrame, Snapshots, percentile};
use ochre_core::{MAX_PLAYERS, Ticks};
use serde_json::json;

const FRAMES: usize = 200;

fn crowd(snapshots: Snapshots, actors: usize) -> Crowd {
    Crowd::new(snapshots, actors - MAX_PLAYERS, 8, 150)
}

fn medians<const N: usize>(actors: usize, mut crowds: [(&str, Crowd); N]) -> [CrowdFrame; N] {
    let rounds: Vec<_> = (0..FRAMES)
        .map(|_| crowds.each_mut().map(|(_, crowd)| crowd.frame()))
        .collect();
    std::array::from_fn(|index| {
        let median = |part: fn(&CrowdFrame) -> f64| {
            percentile(rounds.iter().map(|round| part(&round[index])), 0.5)
        };
        let frame = CrowdFrame {
            snapshots: median(|frame| frame.snapshots),
            whole: median(|frame| frame.whole),
        };
        let (name, (_, shots)) = (crowds[index].0, crowds[index].1.census());
        println!(
            "{actors:>6} {shots:>5}  {name:<20} {:>9.3} {:>12.3}",
            frame.snapshots, frame.whole
        );
        frame
    })
}

fn main() {
    let minutes = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(60);
    eprintln!(
        "Playing {minutes} minutes of match time first; a number as an argument changes that."
    );
    let mut aged = crowd(Snapshots::Ours, 2000);
    aged.play(Ticks::seconds(60 * minutes).0);

    println!(
        "Median of {FRAMES} frames, in ms\nactors shots  {:<20} snapshots  whole frame",
        ""
    );
    let fresh = |actors| {
        [
            ("ours", crowd(Snapshots::Ours, actors)),
            ("stock", crowd(Snapshots::Stock, actors)),
        ]
    };
    let [ours_200, stock_200] = medians(200, fresh(200));
    let [ours, stock] = fresh(2000);
    let [ours, stock, aged] = medians(
        2000,
        [ours, stock, (&format!("ours after {minutes} min"), aged)],
    );
    let figures = json!({
        "ratio": stock.snapshots / ours.snapshots,
        "ratio_at_200": stock_200.snapshots / ours_200.snapshots,
        "whole_frame_ratio": stock.whole / ours.whole,
        "aged_over_fresh": aged.snapshots / ours.snapshots,
        "aged_minutes": minutes,
        "ours_ms": ours.snapshots,
        "stock_ms": stock.snapshots,
    });
    println!("{figures}");
}
