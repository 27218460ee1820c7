//! The stages of a level, from play to the next one.

use bevy_state::state::States;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr};

use crate::Ticks;

/// A Bevy state that is rolled back with the rest of the simulation.
///
/// An exit leads through `SeekExit`, `EnterExit`, `Stats` and `Leaving`. The orb leads through
/// `Boarding`, `Launch`, `Arrival`, `Stats`, `Credits` and `Leaving`.
#[derive(
    States,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LevelPhase {
    /// The only phase in which the world runs.
    #[default]
    Playing,
    /// The players glide to the exit.
    SeekExit,
    /// They go in.
    EnterExit,
    /// The results show until everyone is ready, or the time is up.
    Stats,
    /// The last ticks before the next level replaces this one.
    Leaving,
    /// The players glide to their seats in the rocket.
    Boarding,
    /// The rocket rumbles, lifts and speeds up.
    Launch,
    /// The rocket slows to a stop.
    Arrival,
    /// The credits show until everyone is ready, or the time is up.
    Credits,
}

impl LevelPhase {
    /// The longest that the phase lasts. `Leaving` outlasts the wait for any input that still
    /// counts, unless links are very poor, so a misprediction does not show another level.
    pub fn length(self) -> Option<Ticks> {
        match self {
            LevelPhase::Playing => None,
            LevelPhase::SeekExit => Some(Ticks(90)),
            LevelPhase::EnterExit => Some(Ticks(30)),
            LevelPhase::Stats | LevelPhase::Credits => Some(Ticks(900)),
            LevelPhase::Leaving => Some(Ticks(20)),
            LevelPhase::Boarding | LevelPhase::Arrival => Some(Ticks(150)),
            LevelPhase::Launch => Some(Ticks(360)),
        }
    }

    /// Whether a tick at this age is the phase's last.
    pub fn is_over_after(self, age: Ticks) -> bool {
        self.length().is_some_and(|length| age.0 >= length.0 - 1)
    }
}
