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
    #[default]
    Playing,
    SeekExit,
    EnterExit,
    Stats,
    Leaving,
    Boarding,
    Launch,
    Arrival,
    Credits,
}

impl LevelPhase {
    /// The longest that the phase lasts. `Leaving` outlasts the prediction window, so a level is
    /// only ever left for a reason that every peer has confirmed.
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
