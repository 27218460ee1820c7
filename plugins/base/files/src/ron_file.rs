//! Reads RON files, and says what is wrong with one in its author's terms.

use ron::{Error, error::SpannedError, extensions::Extensions};
use serde::de::DeserializeOwned;

use crate::text;

/// How much of a line an error quotes, in characters.
const MAX_QUOTE: usize = 60;

/// Reads a RON file, in which `Some` may be left out. The error gives the line and the cause.
///
/// ```
/// use ochre_files::parse_ron;
///
/// #[derive(Debug, serde::Deserialize)]
/// struct Gun {
///     reserve: Option<u16>,
/// }
///
/// let gun: Gun = parse_ron(b"(reserve: 40)").unwrap();
/// assert_eq!(gun.reserve, Some(40));
/// let error = parse_ron::<Gun>(b"(reserve: lots)").unwrap_err();
/// assert!(error.starts_with("line 1"));
/// ```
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

        Error::IntegerOutOfBounds => "it is out of range".into(),
        other => other.to_string(),
    };
    match quote {
        "" => format!("line {}: {cause}", span.end.line),
        _ => format!("line {}, at `{quote:.MAX_QUOTE$}`: {cause}", span.end.line),
    }
}
