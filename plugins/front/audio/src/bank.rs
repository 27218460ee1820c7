//! Finds sound files by name and decodes them.

use std::{
    collections::{BTreeSet, HashMap},
    io::Cursor,
};

use kira::sound::static_sound::StaticSoundData;
use ochre_files::{GameAssets, LoadError, suggestion};
use ochre_tiled::Map;

use crate::{balance::Balance, noise::NoiseKey};

/// An earlier one wins. The shipped files are Ogg, so a file of another kind replaces them.
const EXTENSIONS: [&str; 3] = ["wav", "mp3", "ogg"];
const MAX_BYTES: usize = 64 << 20;

/// Reads a WAV, Ogg Vorbis or MP3 file of the assets.
pub fn decode(assets: &GameAssets, path: &str) -> Result<StaticSoundData, LoadError> {
    let bytes = assets.read(path)?;
    let refuse = |cause: &str| Err(LoadError::new(path, cause));
    if bytes.len() > MAX_BYTES {
        return refuse(&format!("it is larger than {} MiB", MAX_BYTES >> 20));
    }
    let sound = match StaticSoundData::from_cursor(Cursor::new(bytes)) {
        Ok(sound) => sound,
        Err(cause) => return refuse(&format!("it is no WAV, Ogg Vorbis or MP3 sound ({cause})")),
    };
    if !(4000..=384_000).contains(&sound.sample_rate) {
        refuse("its sample rate is not between 4 and 384 kHz")
    } else if sound.frames.is_empty() {
        refuse("it is empty")
    } else if sound
        .frames
        .iter()
        .any(|frame| !(frame.left + frame.right).is_finite())
    {
        refuse("it has a sample that is not a number")
    } else {
        Ok(sound)
    }
}

/// The path of each sound in one of the assets' folders, by its name.
pub fn index(assets: &GameAssets, folder: &str) -> HashMap<String, String> {
    let files = assets.list(folder);
    let of_kind = |extension: &'static str| {
        files.iter().filter_map(move |file| {
            let (name, found) = file.rsplit_once('.')?;
            found
                .eq_ignore_ascii_case(extension)
                .then(|| (name.to_lowercase(), format!("{folder}/{file}")))
        })
    };
    EXTENSIONS.into_iter().rev().flat_map(of_kind).collect()
}

/// What would go wrong with the sound of a match on `map`.
pub fn check_sounds(map: &Map, assets: &GameAssets) -> Vec<LoadError> {
    let mut pieces = index(assets, "music");
    let music = pieces.remove(&map.music);
    let mut problems: Vec<_> = Balance::load(assets).err().into_iter().collect();
    // A map that names no music has its backdrop's, if there is any.
    if music.is_none() && map.music != map.backdrop {
        let nearest = suggestion(&map.music, pieces.keys().map(String::as_str));
        problems.push(LoadError::new(
            format!("music/{}", map.music),
            format!("no such music{nearest}"),
        ));
    }
    let files: BTreeSet<_> = index(assets, "sounds").into_values().chain(music).collect();
    let custom = files.iter().filter(|path| assets.custom(path).is_some());
    problems.extend(custom.filter_map(|path| decode(assets, path).err()));
    problems
}

/// The effects, each decoded when it is first played.
pub struct Bank {
    assets: GameAssets,
    paths: HashMap<String, String>,
    decoded: HashMap<String, Option<StaticSoundData>>,
}

impl Bank {
    pub fn new(assets: &GameAssets) -> Self {
        Self {
            assets: assets.clone(),
            paths: index(assets, "sounds"),
            decoded: HashMap::new(),
        }
    }

    /// The variant for its subject if there is one, and otherwise the sound of its kind.
    pub fn name(&self, identity: &NoiseKey) -> String {
        let variant = identity.variant();
        if self.paths.contains_key(&variant) {
            variant
        } else {
            identity.kind.into()
        }
    }

    pub fn has_tried(&self, name: &str) -> bool {
        self.decoded.contains_key(name)
    }

    pub fn get(&self, name: &str) -> Option<&StaticSoundData> {
        self.decoded.get(name)?.as_ref()
    }

    /// Reads a sound, perhaps again. If it is broken, the last good version stays.
    pub fn load(&mut self, name: &str) -> Result<(), LoadError> {
        self.paths = index(&self.assets, "sounds");
        let sound = self.decoded.entry(name.into()).or_default();
        *sound = self
            .paths
            .get(name)
            .map(|path| decode(&self.assets, path))
            .transpose()?;
        Ok(())
    }
}
