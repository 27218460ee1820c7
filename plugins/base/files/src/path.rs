//! Names of content files that mean the same on every machine.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A key for a file, with `/` between its parts. A peer's paths are only ever looked up in its
/// [`Bundle`](crate::Bundle), never on a disk.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum AssetPath {
    /// Relative to the game's assets.
    Game(String),
    /// Relative to the folder of a level that was given by its path.
    Custom(String),
}

impl AssetPath {
    /// `levels/NAME.tmx` among the game's assets, in lower case.
    pub fn shipped_level(name: &str) -> Self {
        Self::Game(format!("levels/{}.tmx", name.to_lowercase()))
    }

    /// The path alone, without what it is relative to.
    pub fn as_str(&self) -> &str {
        let (Self::Game(path) | Self::Custom(path)) = self;
        path
    }

    /// The file's name without its folder.
    pub fn file_name(&self) -> &str {
        self.as_str().rsplit('/').next().unwrap_or_default()
    }

    /// The file's name without its folder or extension.
    pub fn stem(&self) -> &str {
        let name = self.file_name();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// The file that this one means by `reference`, written with either kind of slash.
    ///
    /// ```
    /// use ochre_files::AssetPath;
    ///
    /// let level = AssetPath::shipped_level("dunes");
    /// let tileset = level.sibling(r"..\tiles\rock.tsx");
    /// assert_eq!(tileset, AssetPath::Game("tiles/rock.tsx".into()));
    /// ```
    pub fn sibling(&self, reference: &str) -> Self {
        let reference = reference.replace('\\', "/");
        if is_absolute(&reference) {
            return Self::Custom(reference);
        }
        let mut parts: Vec<_> = self.as_str().split('/').collect();
        parts.pop();
        for part in reference.split('/') {
            match part {
                "" | "." => {}
                ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        match self {
            Self::Game(_) => Self::Game(parts.join("/")),
            Self::Custom(_) => Self::Custom(parts.join("/")),
        }
    }
}

/// Whether it is absolute on any system.
pub(crate) fn is_absolute(reference: &str) -> bool {
    matches!(
        reference.as_bytes(),
        [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]
    )
}

impl fmt::Display for AssetPath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
