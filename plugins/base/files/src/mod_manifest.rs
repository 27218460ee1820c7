//! A mod's `mod.toml`.

use serde::Deserialize;

use crate::text;

const MAX_BYTES: usize = 64 << 10;
const MAX_NAME: usize = 48;

/// What a mod says of itself. Only the name is required.
#[derive(Clone, Debug, Deserialize)]
pub struct ModManifest {
    /// What players see it called.
    pub name: String,
    /// One line about it.
    #[serde(default)]
    pub description: String,
    /// Who made it.
    #[serde(default)]
    pub author: String,
    /// The name of the level that its campaign begins on.
    pub campaign: Option<String>,
    version: Option<toml::Value>,
}

impl ModManifest {
    /// The file's name, at the top of the mod.
    pub const FILE: &str = "mod.toml";
    /// The latest `format` that this game reads. A file without one has the first.
    pub const FORMAT: i64 = 1;

    /// Reads the file. The error says what is wrong with it.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_BYTES {
            return Err(format!("it is larger than {} KiB", MAX_BYTES >> 10));
        }
        let text = text(bytes)?;
        let explain = |error: toml::de::Error| {
            let before = text.bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|byte| *byte == b'\n').count();
            format!("line {line}: {}", error.message())
        };
        let table: toml::Table = text.parse().map_err(explain)?;
        if let Some(format) = table.get("format").and_then(toml::Value::as_integer)
            && format > Self::FORMAT
        {
            return Err(format!("it is for a newer Ochre (format {format})"));
        }
        let manifest: Self = toml::from_str(&text).map_err(explain)?;
        if manifest.id().is_empty() || manifest.name.chars().count() > MAX_NAME {
            return Err(format!(
                "its `name` must have a letter or a digit, and at most {MAX_NAME} characters"
            ));
        }
        Ok(manifest)
    }

    /// The name in lower case, with a hyphen between its words. It tells one mod from another, and
    /// is safe as the name of a file.
    pub fn id(&self) -> String {
        let name = self.name.to_lowercase();
        let words = name.split(|letter: char| !letter.is_alphanumeric());
        Vec::from_iter(words.filter(|word| !word.is_empty())).join("-")
    }

    /// The mod's own version, which may have been written as a number.
    pub fn version(&self) -> Option<String> {
        let version = self.version.as_ref()?;
        Some(
            version
                .as_str()
                .map_or_else(|| version.to_string(), Into::into),
        )
    }
}
