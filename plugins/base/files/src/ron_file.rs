//! Reads RON files, and says what is wrong with one in its author's terms.

use ron::{Error, error::SpannedError, extensions::Extensions};
use serde::de::DeserializeOwned;

use crate::text;

/// How much of a line an error quotes, in characters.
const MAX_QUOTE: usize = 60;

/// Reads a RON file, in which `Some` may be left out. The error gives the line and the cause.
pub fn parse_ron<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let text = text(bytes)?;
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options
        .from_str(&text)
        .map_err(|error| explain(&error, &text))
}

fn explain(SpannedError { code, span }: &SpannedError, text: &str) -> String {
    let line = text.lines().nth(span.end.line - 1).unwrap_or_default();
    let column = line
        .char_indices()
        .nth(span.end.col - 1)
        .map_or(line.len(), |(byte, _)| byte);
    let ends_value = |character| ",(){}[]".contains(character);
    let start = line[..column].rfind(ends_value).map_or(0, |byte| byte + 1);
    let end = line[column..]
        .find(ends_value)
        .map_or(line.len(), |byte| column + byte);
    let quote = line[start..end].trim();

    let has_fraction =
        line[column..].starts_with('.') && line[..column].ends_with(char::is_numeric);
    let cause = match code {
        _ if has_fraction => "it must be a whole number".into(),
        Error::InvalidValueForType { expected, .. } if let Some(most) = largest(expected) => {
            format!("it must be a whole number from 0 to {most}")
        }
        Error::IntegerOutOfBounds => "it is out of range".into(),
        other => other.to_string(),
    };
    match quote {
        "" => format!("line {}: {cause}", span.end.line),
        _ => format!("line {}, at `{quote:.MAX_QUOTE$}`: {cause}", span.end.line),
    }
}

/// The largest value of the type that ron calls, for instance, "an 8-bit unsigned integer".
fn largest(kind: &str) -> Option<u64> {
    let (_, bits) = kind
        .strip_suffix("-bit unsigned integer")?
        .split_once(' ')?;
    u64::MAX.checked_shr(64_u32.checked_sub(bits.parse().ok()?)?)
}
