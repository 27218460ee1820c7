//! Finds sound files by name and decodes them.

use std::{
    collections::{BTreeSet, HashMap},
    io::Cursor,
};

use kira::sound::static_sound::StaticSoundData;
use ochre_files::{Bytes, GameAssets, LoadError, suggestion};
use ochre_hot_reload::{AssetFile, FileWatcher};
use ochre_tiled::Map;
use symphonia::core::{formats::probe::Hint, io::MediaSourceStream};

use crate::{
    mix_settings::{self, MixSettings},
    noise::NoiseKey,
};

/// An earlier one wins. The shipped files are Ogg, so a file of another kind replaces them.
const EXTENSIONS: [&str; 3] = ["wav", "mp3", "ogg"];
const MAX_BYTES: usize = 64 << 20;
/// Of a piece of music, and of all the effects together.
const MAX_FRAMES: usize = 20 * 60 * 48_000;

/// Reads a WAV, Ogg Vorbis or MP3 file of the assets.
pub fn decode(assets: &GameAssets, path: &str) -> Result<StaticSoundData, LoadError> {
    decode_file(&mut AssetFile::open(assets, path)?, 0)
}

/// Counted packet by packet, since a header may say anything.
fn is_longer_than(bytes: Bytes, limit: usize) -> bool {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let Ok(mut reader) = probe.probe(&Hint::new(), stream, Default::default(), Default::default())
    else {
        return false;
    };
    let mut frames = 0_u64;
    std::iter::from_fn(|| reader.next_packet().ok()?).any(|packet| {
        let parts = [packet.trim_start, packet.dur, packet.trim_end];
        frames = parts
            .iter()
            .fold(frames, |sum, part| sum.saturating_add(part.get()));
        frames > limit as u64
    })
}

/// `taken` is how many of the allowed frames other sounds hold.
fn decode_file(file: &mut AssetFile, taken: usize) -> Result<StaticSoundData, LoadError> {
    let (path, bytes) = (file.path, file.bytes.clone());
    let refuse = |cause: &str| Err(LoadError::new(path, cause));
    if bytes.len() > MAX_BYTES {
        return refuse(&format!("it is larger than {} MiB", MAX_BYTES >> 20));
    }
    if is_longer_than(bytes.clone(), MAX_FRAMES.saturating_sub(taken)) {
        return refuse(match taken {
            0 => "it is longer than 20 minutes at 48 kHz",
            _ => "it and the other effects are longer than 20 minutes at 48 kHz",
        });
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
    let mix =
        AssetFile::open(assets, mix_settings::FILE).and_then(|file| file.ron::<MixSettings>());
    let mut problems = Vec::from_iter(mix.err());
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
pub struct SoundBank {
    paths: HashMap<String, String>,
    decoded: HashMap<String, Option<StaticSoundData>>,
}

impl SoundBank {
    pub fn new(assets: &GameAssets, watcher: &mut FileWatcher) -> Self {
        let paths = index(assets, "sounds");
        // A sound that is saved broken is named at once, even if it has not played yet.
        for path in paths.values() {
            watcher.watch(path, assets.on_disk(path));
        }
        let decoded = HashMap::new();
        Self { paths, decoded }
    }

    /// The variant for its subject if there is one, and otherwise the sound of its kind.
    pub fn name(&self, identity: &NoiseKey) -> String {
        let variant = identity.variant();
        if self.paths.contains_key(&variant) {
            variant
        } else {
            identity.kind.to_string()
        }
    }

    pub fn get(
        &mut self,
        name: &str,
        assets: &GameAssets,
        watcher: &mut FileWatcher,
    ) -> Option<&StaticSoundData> {
        let path = self.paths.get(name)?;
        if !self.decoded.contains_key(name) {
            let sound = watcher.load(assets, path, |file| decode_file(file, self.frames()));
            self.decoded.insert(name.into(), sound);
        }
        self.decoded[name].as_ref()
    }

    fn frames(&self) -> usize {
        self.decoded
            .values()
            .flatten()
            .map(|sound| sound.frames.len())
            .sum()
    }

    /// Reads each sound whose file has changed, or is now another. If that is broken, the last good
    /// version stays.
    pub fn reload(&mut self, assets: &GameAssets, watcher: &mut FileWatcher) {
        for (name, path) in std::mem::replace(&mut self.paths, index(assets, "sounds")) {
            if self.paths.get(&name) != Some(&path) {
                watcher.forget(&path);
            }
        }
        for (name, path) in &self.paths {
            if !watcher.is_current(path) {
                let fresh = watcher.load(assets, path, |file| decode_file(file, self.frames()));
                let sound = self.decoded.entry(name.clone()).or_default();
                *sound = fresh.or(sound.take());
            }
        }
    }
}
