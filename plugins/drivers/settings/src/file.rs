//! Reads and writes `settings.toml`, which people may edit.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use toml::{Table, Value};

use super::Settings;

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 64 * 1024;

/// Why a file, or one value of it, was not used.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    /// The file cannot be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// No file of settings needs to be this long.
    #[error("it is larger than {MAX_BYTES} bytes")]
    TooLarge,
    /// The file is not TOML.
    #[error("line {line} is not TOML: {cause}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// In the parser's words.
        cause: String,
    },
    /// The file is of this other version.
    #[error("its version is {0}, and this game reads version {VERSION}")]
    Version(Value),
    /// One value is wrong or unknown. The rest of the file is used.
    #[error("`{name}` is ignored: {cause}")]
    Value {
        /// Such as `sound.master`.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
}

fn read(path: &Path) -> Result<Table, SettingsError> {
    let mut source = String::new();
    match fs::File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Table::new()),
        file => file?.take(MAX_BYTES + 1).read_to_string(&mut source)?,
    };
    if source.len() as u64 > MAX_BYTES {
        return Err(SettingsError::TooLarge);
    }
    let mut table: Table = source.parse().map_err(|error: toml::de::Error| {
        let before = source
            .bytes()
            .take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|byte| *byte == b'\n').count();
        SettingsError::Syntax {
            line,
            cause: error.message().into(),
        }
    })?;
    match table.remove("version") {
        None | Some(Value::Integer(VERSION)) => Ok(table),
        Some(other) => Err(SettingsError::Version(other)),
    }
}

fn to_table(settings: &Settings) -> Table {
    Table::try_from(settings).expect("settings are tables of plain values")
}

/// `settings` with one value of a section replaced, or why that cannot be.
fn with_value(
    settings: &Settings,
    section: &str,
    key: &str,
    value: Value,
) -> Result<Settings, String> {
    let mut table = to_table(settings);
    let unknown = || "there is no such setting".to_owned();
    let values = table
        .get_mut(section)
        .and_then(Value::as_table_mut)
        .ok_or_else(unknown)?;
    values.insert(key.into(), value);
    let changed = table
        .try_into()
        .map_err(|error| error.message().to_owned())?;
    to_table(&changed)[section].get(key).ok_or_else(unknown)?;
    Ok(changed)
}

/// Where settings are kept.
#[derive(bevy::prelude::Resource)]
pub struct SettingsFile(pub PathBuf);

impl SettingsFile {
    /// The defaults with every good value of the file, and what was wrong with the others.
    pub fn load(&self) -> (Settings, Vec<SettingsError>) {
        let (mut settings, mut errors) = (Settings::default(), Vec::new());
        let sections = read(&self.0)
            .map_err(|error| errors.push(error))
            .unwrap_or_default();
        let online = sections.get("online");
        let names_adaptive_delay = online.is_some_and(|it| it.get("adaptive_delay").is_some());
        for (section, values) in sections {
            let Value::Table(values) = values else {
                errors.push(SettingsError::Value {
                    name: section,
                    cause: "it is not in a section".into(),
                });
                continue;
            };
            for (key, value) in values {
                match with_value(&settings, &section, &key, value) {
                    Ok(changed) => settings = changed,
                    Err(cause) => errors.push(SettingsError::Value {
                        name: format!("{section}.{key}"),
                        cause,
                    }),
                }
            }
        }
        // A file that only sets a delay of its own means that delay.
        if !names_adaptive_delay {
            settings.online.adaptive_delay =
                settings.online.input_delay.get() == crate::DEFAULT_INPUT_DELAY;
        }
        (settings, errors)
    }

    /// Replaces the file in one step. A damaged or newer one is left as it is.
    pub fn save(&self, settings: &Settings) -> Result<(), SettingsError> {
        read(&self.0)?;
        let folder = self.0.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        write!(file, "version = {VERSION}\n\n{}", to_table(settings))?;
        file.as_file().sync_all()?;
        file.persist(&self.0).map_err(io::Error::from)?;
        Ok(())
    }
}
