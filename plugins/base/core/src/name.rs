//! Short texts that are stored inline, so that copying state never allocates.

use std::{fmt, str::FromStr};

use arrayvec::ArrayString;
use derive_more::{Deref, Display};
use serde::{Deserialize, Serialize};

/// The stable name of a look, a weapon, an enemy kind or a key's colour, in lower case.
#[derive(
    Clone,
    Copy,
    Default,
    Deref,
    Display,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[deref(forward)]
#[serde(try_from = "String")]
pub struct Name(ArrayString<{ Name::MAX_BYTES }>);

impl Name {
    pub const MAX_BYTES: usize = 24;

    /// A name written in the code. Text from outside is parsed instead.
    #[inline]
    pub fn known(name: &'static str) -> Self {
        Self(ArrayString::from(name).expect("names in the code are short"))
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        ArrayString::from(&text.trim().to_lowercase())
            .map(Self)
            .map_err(|_| format!("a name has at most {} bytes", Self::MAX_BYTES))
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
        fmt::Debug::fmt(&self.0, formatter)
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
