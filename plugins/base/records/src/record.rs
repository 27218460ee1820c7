//! The figures that are kept of a level.

use ochre_core::Ticks;
use serde::{Deserialize, Serialize};

/// The best that has been done on a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// None until it has been finished.
    pub time: Option<Ticks>,
    /// The most collected in one finished run.
    pub coins: u32,
    /// All coins and under par, in one run.
    pub perfect: bool,
    /// The furthest wave reached; zero in a mode without waves.
    pub wave: u16,
}

impl Record {
    /// The better of each figure.
    ///
    /// ```
    /// use ochre_core::Ticks;
    /// use ochre_records::Record;
    ///
    /// let fast = Record { time: Some(Ticks(600)), coins: 1, ..Record::default() };
    /// let rich = Record { time: Some(Ticks(900)), coins: 5, ..Record::default() };
    /// assert_eq!(fast.merged(rich), Record { coins: 5, ..fast });
    /// ```
    pub fn merged(self, other: Record) -> Record {
        Record {
            time: self.time.into_iter().chain(other.time).min(),
            coins: self.coins.max(other.coins),
            perfect: self.perfect || other.perfect,
            wave: self.wave.max(other.wave),
        }
    }
}
