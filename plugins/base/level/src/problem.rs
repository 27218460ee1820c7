//! What can be wrong with a level that could be read.

use std::fmt;

use ochre_core::V2;
use ochre_files::LoadError;

/// Whether a problem stops a level from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The level still plays.
    Warning,
    /// No match can include the level.
    Fatal,
}

/// Something that a level's author would want to fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Whether the level still plays.
    pub severity: Severity,
    /// Names the file and, if it has one, the object and its position.
    pub error: LoadError,
    /// Where it is, from the map's top left corner.
    pub at: Option<V2>,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.error.fmt(formatter)
    }
}
