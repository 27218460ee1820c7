//! One test for each rule of the game, by what a player would see.

mod campaign;
mod coop;
mod deathmatch;
mod doors;
mod enemies;
mod ground;
mod horde;
mod lander;
mod level_done;
mod logic;
mod moving;
mod pickups;
mod props;
mod shapes;
mod shooting;
mod sight;
mod soldiers;
mod top_down;
mod weapons;

/// The ticks from each moment to the next.
fn gaps(ticks: &[u32]) -> Vec<u32> {
    ticks.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn least(values: Vec<f64>) -> f64 {
    values.into_iter().fold(f64::INFINITY, f64::min)
}
