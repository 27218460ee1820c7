//! Health, armour, damage and death, for players, enemies and props alike.
//!
//! Any rule may add a [`Hit`] to [`Hits`] before `TickSet::Hurt`. Those that tell become
//! [`Wounds`], which later sets of the same tick react to.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod components;
pub mod cue;
mod hit;
mod hurt;

use bevy_app::prelude::*;
use ochre_sim::RegisterApp;

pub use components::{Guard, Health, Wards};
pub use hit::{Cause, Hit, HitKind, Hits, Wound, Wounds};

/// Turns each tick's [`Hits`] into [`Wounds`], and scores kills and deaths.
#[derive(Default)]
pub struct HealthPlugin;

impl Plugin for HealthPlugin {
    fn build(&self, app: &mut App) {
        app.add_cues(cue::ALL)
            .add_plugins((components::plugin, hurt::plugin));
    }
}
