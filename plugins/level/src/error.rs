//! What can be wrong with content.

use std::fmt;

use ochre_core::{V2, printable};

/// A file that cannot be used, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", printable(.file), printable(.cause))]
pub struct LoadError {
    pub file: String,
    pub cause: String,
}

impl LoadError {
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            cause: cause.to_string(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The level still plays.
    Warning,
    Fatal,
}

/// Something that a level's author would want to fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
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

/// Offers the known word that is nearest to a misspelt one, as the end of a sentence.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(64).collect();
    let distances = known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&word, name), name));
    distances.min().map_or_else(String::new, |(_, name)| {
        format!("; the nearest is `{name}`")
    })
}
