//! Reads RON files, and says what is wrong with one in its author's terms.

use std::{fmt, marker::PhantomData};

use ron::{Error, error::SpannedError, extensions::Extensions};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, MapAccess, Visitor},
};

use crate::text;

/// How much of a line an error quotes, in characters.
const MAX_QUOTE: usize = 60;
const MAX_ENTRIES: usize = 4096;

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
    parse_text(&text(bytes)?)
}

pub(crate) fn parse_text<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options
        .from_str(text)
        .map_err(|error| explain(&error, text))
}

/// The entries of a map or the fields of a struct, in the order written. Of two with one name, the
/// later stands.
pub struct Entries<T>(pub Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("names with their values")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Entries(Vec::new()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(name) = map.next_key()? {
            let ron::Value::String(name) = name else {
                return Err(de::Error::custom("a name must be in quotes"));
            };
            entries.retain(|(known, _)| *known != name);
            if entries.len() == MAX_ENTRIES {
                return Err(de::Error::custom(format!(
                    "it has over {MAX_ENTRIES} entries"
                )));
            }
            entries.push((name, map.next_value()?));
        }
        Ok(Entries(entries))
    }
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
