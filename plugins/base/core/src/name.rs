//! Short texts that are stored inline, so that copying state never allocates.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;
use derive_more::{Deref, Display};
use serde::{Deserialize, Serialize};

/// The stable name of a look, a weapon, an enemy kind or a key's colour, in lower case.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Name {
    /// Padded with zeros. Unlike an `ArrayString`, this can be a constant.
    bytes: [u8; Name::MAX_BYTES],
    length: u8,
}

impl Name {
    /// The longest that one can be.
    pub const MAX_BYTES: usize = 24;

    /// A name written in the code. Text from outside is parsed instead.
    #[inline]
    pub const fn known(name: &'static str) -> Self {
        Self::new(name).expect("names in the code are short")
    }

    #[inline]
    const fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; Self::MAX_BYTES];
        let Some((start, _)) = bytes.split_at_mut_checked(text.len()) else {
            return None;
        };
        start.copy_from_slice(text.as_bytes());
        Some(Self {
            bytes,
            length: text.len() as u8,
        })
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).expect("it was made from text")
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(&text.trim().to_lowercase())
            .ok_or_else(|| format!("a name has at most {} bytes", Self::MAX_BYTES))
    }
}

impl Serialize for Name {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self)
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&**self, formatter)
    }
}

/// What a player is called: at most 16 characters, none of them a control character.
#[derive(
    Clone, Copy, Debug, Default, Deref, Display, PartialEq, Eq, Hash, Serialize, Deserialize,
)]
#[deref(forward)]
#[serde(from = "String")]
pub struct PlayerName(ArrayString<{ 4 * PlayerName::MAX_CHARACTERS }>);

impl PlayerName {
    /// Counted in `char`s, not bytes.
    pub const MAX_CHARACTERS: usize = 16;

    /// Keeps as much of `text` as a name can hold.
    pub fn new(text: &str) -> Self {
        let mut name = ArrayString::new();
        let printable = text
            .trim()
            .chars()
            .filter(|character| !character.is_control());
        printable
            .take(Self::MAX_CHARACTERS)
            .for_each(|character| name.push(character));
        Self(name)
    }

    /// The name of a person who has chosen none, and joins those who are called `others`.
    pub fn numbered(others: impl Iterator<Item = PlayerName> + Clone) -> Self {
        let mut names =
            (others.clone().count() + 1..).map(|number| Self::new(&format!("Player {number}")));
        names
            .find(|name| others.clone().all(|other| other != *name))
            .unwrap_or_default()
    }
}

impl From<String> for PlayerName {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}
