//! Bots, judged by what they get done.

mod app;
mod arena;
mod contraptions;
mod fighting;
mod finishing;
mod generated;
mod partners;
mod tuning;

use ochre_runner::Pilot;
use ochre_testkit::{Game, Sketch, assets};

/// Starts a sketch, under rollback, with bots in the given slots.
fn with_pilots(sketch: Sketch, pilots: &[Pilot]) -> Game {
    let mut prepared = sketch.players(pilots.len()).prepare();
    prepared
        .seats
        .0
        .iter_mut()
        .zip(pilots)
        .for_each(|((_, seat), pilot)| *seat = *pilot);
    let seats = prepared
        .seats
        .0
        .iter()
        .map(|(slot, pilot)| (*slot, ochre_sim::Seat::new(*slot, *pilot == Pilot::Bot)));
    prepared.roster = seats.collect();
    Game::in_app(app::with_bots(assets()), prepared, 2)
}
