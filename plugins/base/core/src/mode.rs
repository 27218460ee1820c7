//! How a mode is named and shown. Its rules are registered by the plugin that owns it.

use derive_more::{Deref, Display};
use serde::{Deserialize, Serialize};

use crate::Name;

/// The name of a way to play, as `--mode` takes it.
#[derive(
    Clone, Copy, Debug, Deref, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[deref(forward)]
pub struct Mode(pub Name);

impl Mode {
    /// The mode of a match that names none: the campaign, alone or together.
    pub const DEFAULT: Mode = Mode::named("coop");

    /// A mode's name, in lower case.
    pub const fn named(name: &'static str) -> Self {
        Self(Name::known(name))
    }
}

impl Default for Mode {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What a level is played for, and so what the HUD and the results screen show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Results {
    /// The time, coins and secrets of a finished level.
    #[default]
    Level,
    /// Who has the most points, within the match's limits. For points that are called `frag`, the
    /// screens use the messages `stat-points` and `frag-limit`.
    Points(Name),
    /// The wave that was reached.
    Waves,
}

impl Results {
    /// What a point is called, if the players compete for any.
    pub fn unit(self) -> Option<Name> {
        match self {
            Results::Points(unit) => Some(unit),
            Results::Level | Results::Waves => None,
        }
    }

    /// Whether a level is a round, which ends in mid-fight and can be played again.
    pub fn is_round(self) -> bool {
        self != Results::Level
    }
}

/// Players of one team hurt each other only with friendly fire.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    Display,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub struct Team(pub u8);
