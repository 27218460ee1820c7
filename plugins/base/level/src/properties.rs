//! Typed reading of custom properties, noting what is wrong or left over.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use ochre_core::{LevelId, TICKS_PER_SECOND, Ticks};
use ochre_files::suggestion;
use ochre_tiled::{RawProperties, parse_flag};

use crate::Severity;

/// The custom properties of an object or a map. Any that nothing asks for gets a warning.
pub struct Properties {
    unread: RawProperties,
    asked: Vec<&'static str>,
    complaints: Vec<(Severity, String)>,
}

impl Properties {
    /// `known` are names that something else has read already.
    pub(crate) fn new(unread: RawProperties, known: &[&'static str]) -> Self {
        Self {
            unread,
            asked: known.into(),
            complaints: Vec::new(),
        }
    }

    /// Notes a problem. The file and the object are added to `message`.
    pub fn complain(&mut self, severity: Severity, message: impl Into<String>) {
        self.complaints.push((severity, message.into()));
    }

    /// A property's text, unless it is missing or unset.
    pub fn text(&mut self, name: &'static str) -> Option<String> {
        self.asked.push(name);
        self.unread.remove(name).filter(|value| !value.is_empty())
    }

    /// A value that cannot be read is fatal, since any guess would change the level.
    pub fn read<T, E: Display>(
        &mut self,
        name: &'static str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Option<T> {
        let value = self.text(name)?;
        parse(&value.to_lowercase())
            .map_err(|cause| {
                self.complain(
                    Severity::Fatal,
                    format!("`{name}` cannot be `{value:.40}`: {cause}"),
                )
            })
            .ok()
    }

    /// A variant of an enum, by name. Any other word is fatal.
    pub fn word<T: FromStr + strum::VariantNames>(&mut self, name: &'static str) -> Option<T> {
        self.read(name, word)
    }

    /// `true`, `yes` or `1`, or their opposites. Anything else is fatal.
    pub fn flag(&mut self, name: &'static str) -> Option<bool> {
        self.read(name, |value| {
            parse_flag(value).ok_or("it must be true or false")
        })
    }

    /// A whole number, which Tiled may have saved as a float.
    pub fn count(&mut self, name: &'static str, range: RangeInclusive<u16>) -> Option<u16> {
        self.read(name, |value| {
            let whole = value
                .parse()
                .ok()
                .filter(|number: &f64| number.fract() == 0.0);
            whole
                .and_then(|number| u16::try_from(number as i64).ok())
                .filter(|number| range.contains(number))
                .ok_or(format!(
                    "it must be a whole number from {} to {}",
                    range.start(),
                    range.end()
                ))
        })
    }

    /// From 0 to 86,400 seconds, fractions allowed, to the nearest tick.
    pub fn seconds(&mut self, name: &'static str) -> Option<Ticks> {
        self.read(name, |value| {
            let seconds = value
                .parse()
                .ok()
                .filter(|seconds| (0.0..=86_400.0).contains(seconds));
            let ticks =
                |seconds: f64| Ticks((seconds * f64::from(TICKS_PER_SECOND)).round() as u32);
            seconds
                .map(ticks)
                .ok_or("it must be a number of seconds from 0 to 86400")
        })
    }

    /// Like [`seconds`](Self::seconds), where zero means none.
    pub fn period(&mut self, name: &'static str) -> Option<Ticks> {
        self.seconds(name).filter(|ticks| !ticks.is_zero())
    }

    pub(crate) fn level(
        &mut self,
        name: &'static str,
        find: &mut crate::class::FindLevel,
    ) -> Option<LevelId> {
        let level = find(&self.text(name)?);
        level
            .map_err(|cause| {
                self.complain(
                    Severity::Warning,
                    format!("`{name}` points nowhere: {cause}"),
                )
            })
            .ok()
    }

    /// All complaints, with a warning for each property that nothing asked for.
    pub(crate) fn finish(mut self) -> Vec<(Severity, String)> {
        for name in self.unread.keys() {
            let nearest = suggestion(name, self.asked.iter().copied());
            self.complaints.push((
                Severity::Warning,
                format!("the property `{name}` is unknown{nearest}"),
            ));
        }
        self.complaints
    }
}

pub(crate) fn word<T: FromStr + strum::VariantNames>(text: &str) -> Result<T, String> {
    text.parse()
        .map_err(|_| format!("it must be one of {}", T::VARIANTS.join(", ")))
}

/// The words of a list that is separated by spaces or commas.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| character.is_whitespace() || character == ',')
        .filter(|word| !word.is_empty())
}
