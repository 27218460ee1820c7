//! The files that a replay carries: its levels, tilesets and tuning, and any custom art and sound.
//!
//! They are names and bytes in turn, compressed together. The names are only ever keys in memory.

use std::{collections::BTreeMap, io::Read};

use ochre_files::{AssetPath, Bundle, Bytes};
use ochre_scene_codec::{parse_path, spell_path};

use crate::ReplayError;

/// Another way to spell the path of a file of the assets, which replays may use for pictures.
const ART: &str = "art:";
/// The levels that the match asked for, one to a line.
const LEVELS: &str = "levels";
/// A rough cost in memory of keeping one more name.
const ENTRY_COST: usize = 128;

#[derive(Clone, Default)]
pub struct Archive {
    pub bundle: Bundle,
}

/// The memory that one replay may still take. A small file must not unpack to a huge one.
pub struct Allowance(usize);

impl Default for Allowance {
    fn default() -> Self {
        Self(256 << 20)
    }
}

impl Allowance {
    pub fn spend(&mut self, bytes: usize) -> Result<(), ReplayError> {
        self.0 = self.0.checked_sub(bytes).ok_or(ReplayError::Bomb)?;
        Ok(())
    }

    pub fn unpack(&mut self, packed: &[u8]) -> Result<Vec<u8>, ReplayError> {
        let mut bytes = Vec::new();
        let decoder = zstd::Decoder::with_buffer(packed)?;
        decoder
            .take(self.0 as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(ReplayError::damaged)?;
        self.spend(bytes.len())?;
        Ok(bytes)
    }
}

pub fn pack(bytes: &[u8]) -> Result<Vec<u8>, ReplayError> {
    Ok(zstd::encode_all(bytes, 6)?)
}

impl Archive {
    fn entries(&self) -> BTreeMap<String, &Bytes> {
        let files = self.bundle.files.iter();
        files
            .map(|(path, bytes)| (spell_path(path), bytes))
            .collect()
    }

    /// What a reader that has `earlier` lacks.
    pub fn changes_from(&self, earlier: &Archive) -> Result<Vec<u8>, ReplayError> {
        let known = earlier.entries();
        let levels: Vec<_> = self.bundle.levels.iter().map(spell_path).collect();
        let mut bytes = Vec::new();
        let mut add = |name: &str, file: &[u8]| {
            for part in [name.as_bytes(), file] {
                bytes.extend((part.len() as u32).to_le_bytes());
                bytes.extend(part);
            }
        };
        add(LEVELS, levels.join("\n").as_bytes());
        for (name, file) in self.entries() {
            if known.get(&name) != Some(&file) {
                add(&name, file);
            }
        }
        pack(&bytes)
    }

    pub fn with_changes(
        &self,
        packed: &[u8],
        allowance: &mut Allowance,
    ) -> Result<Self, ReplayError> {
        let names = self
            .entries()
            .into_keys()
            .map(|name| name.len() + ENTRY_COST);
        allowance.spend(names.sum())?;
        let (mut archive, bytes) = (self.clone(), allowance.unpack(packed)?);
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            allowance.spend(ENTRY_COST)?;
            let (name, file) = (String::from_utf8_lossy(take(&mut rest)?), take(&mut rest)?);
            if name == LEVELS {
                let text = String::from_utf8_lossy(file);
                allowance.spend(text.lines().count() * ENTRY_COST)?;
                archive.bundle.levels = text.lines().filter_map(parse_path).collect();
            } else if let Some(path) = parse_path(&name) {
                archive.bundle.files.insert(path, file.into());
            } else if let Some(path) = name.strip_prefix(ART) {
                archive
                    .bundle
                    .files
                    .insert(AssetPath::Game(path.into()), file.into());
            }
        }
        Ok(archive)
    }
}

fn take<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], ReplayError> {
    let parts = bytes
        .split_first_chunk()
        .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
    let (part, rest) = parts.ok_or(ReplayError::damaged("a file in it is cut short"))?;
    *bytes = rest;
    Ok(part)
}
