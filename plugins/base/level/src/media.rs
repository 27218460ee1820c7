//! The art, sound and names that go with a match to its guests and into its replay.

use std::collections::{BTreeMap, BTreeSet};

use ochre_files::{AssetPath, Bytes, FileReader, FileSource, GameAssets};

use crate::{Level, art_files};

/// The most that goes along. Pictures come first, then sounds, then music.
pub const MAX_MEDIA_BYTES: usize = 48 << 20;
const FOLDERS: [&str; 6] = [
    "sprites/",
    "backdrops/",
    "ui/icons/",
    "ui/portraits/",
    "sounds/",
    "music/",
];
/// Holds what enemies, weapons, keys and areas are called.
const NAMES: &str = "text/en/~match.ftl";
const NAME_PREFIXES: [&str; 3] = ["cause-", "colour-", "area-"];

/// Files of the assets, by their paths.
pub type Media = BTreeMap<String, Bytes>;

/// Those of a bundle's files that may be laid over this machine's assets. A host or a replay may
/// change how a match looks and sounds, and nothing of the menus.
pub fn media_in<'a>(files: impl IntoIterator<Item = (&'a AssetPath, &'a Bytes)>) -> Media {
    let admit = |(path, bytes): (&AssetPath, &Bytes)| match path {
        AssetPath::Game(path) if path == NAMES => Some((path.clone(), names(bytes))),
        AssetPath::Game(path) if is_media(path) => Some((path.clone(), bytes.clone())),
        _ => None,
    };
    files.into_iter().filter_map(admit).collect()
}

fn is_media(path: &str) -> bool {
    FOLDERS.iter().any(|folder| path.starts_with(folder))
        && !path.to_lowercase().starts_with("sounds/menu_")
}

/// The lines of a Fluent file that only give something its name.
fn names(bytes: &[u8]) -> Bytes {
    let text = String::from_utf8_lossy(bytes);
    let is_name = |line: &&str| {
        NAME_PREFIXES.iter().any(|prefix| line.starts_with(prefix))
            && !line.contains('{')
            && line.len() < 200
    };
    let lines = text.lines().filter(is_name).take(10_000);
    String::from_iter(lines.flat_map(|line| [line, "\n"]))
        .into_bytes()
        .into()
}

/// Adds a match's media to the files that were read, and gives the paths that there was no room for.
pub(crate) fn gather(files: &mut FileReader, levels: &[Level]) -> Vec<String> {
    let (mut room, mut left_out) = (MAX_MEDIA_BYTES, Vec::new());
    let media = match files.source() {
        FileSource::Bundle(bundle) => media_in(&bundle.files),
        FileSource::Machine { assets, .. } if assets.is_customised() => {
            let (mut media, mut text) = (Media::new(), Vec::new());
            for path in paths(levels, assets) {
                let on_disk = assets.on_disk(&path).into_iter();
                files.tried.extend(on_disk.filter(|file| file.exists()));
                match assets.custom(&path) {
                    None => {}
                    Some(bytes) if path.ends_with(".ftl") => text.extend_from_slice(&names(&bytes)),
                    Some(bytes) if bytes.len() > room => left_out.push(path),
                    Some(bytes) => {
                        room -= bytes.len();
                        media.insert(path, bytes);
                    }
                }
            }
            media.extend((!text.is_empty()).then(|| (NAMES.into(), names(&text))));
            media
        }
        FileSource::Machine { .. } => Media::new(),
    };
    for (path, bytes) in media {
        files.read.entry(AssetPath::Game(path)).or_insert(bytes);
    }
    left_out
}

fn paths(levels: &[Level], assets: &GameAssets) -> Vec<String> {
    let looks: BTreeSet<&str> = (levels.iter().flat_map(|level| &level.looks))
        .map(|look| &*look.name)
        .collect();
    let listed = |folder: &str, is_used: &dyn Fn(&str, &str) -> bool| {
        let mut names = assets.list(folder);
        names.retain(|name| {
            name.to_lowercase()
                .rsplit_once('.')
                .is_some_and(|(stem, end)| is_used(stem, end))
        });
        Vec::from_iter(names.iter().map(|name| format!("{folder}/{name}")))
    };
    let is_sound = |end: &str| ["wav", "mp3", "ogg"].contains(&end);
    let shipped = assets.shipped().list("sounds");
    // The sound `kind-subject` is heard only where there is such a subject.
    let is_heard = |stem: &str| {
        let is_shipped = shipped.contains(&format!("{stem}.ogg"));
        is_shipped
            || stem
                .split_once('-')
                .is_none_or(|(_, subject)| looks.contains(subject))
    };
    let mut paths = Vec::from_iter(art_files(levels, assets));
    paths.extend(listed("sounds", &|stem, end| {
        is_sound(end) && is_heard(stem) || (stem, end) == ("mix", "ron")
    }));
    paths.extend(listed("music", &|stem, end| {
        is_sound(end) && levels.iter().any(|level| level.map.music == stem)
    }));
    paths.retain(|path| is_media(path));
    paths.extend(listed("text/en", &|_, end| end == "ftl"));
    paths
}
