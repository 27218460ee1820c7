//! What can be wrong with content.

use std::fmt;

use ochre_core::printable;

/// A file that cannot be used, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", printable(.file), printable(.cause))]
pub struct LoadError {
    /// The file as its author knows it, or whatever else was asked for.
    pub file: String,
    /// What is wrong, as a clause that follows the file's name.
    pub cause: String,
}

impl LoadError {
    /// An error that shows as `file: cause`.
    pub fn new(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_string(),
            cause: cause.to_string(),
        }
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
