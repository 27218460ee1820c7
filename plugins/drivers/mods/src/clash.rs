//! Where two mods disagree.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use ochre_core::{printable, stable_hash};
use ochre_files::{Mod, settings_in, text};

/// The folders whose files the game finds by name.
const FOLDERS: [&str; 10] = [
    "backdrops",
    "levels",
    "music",
    "sounds",
    "sprites",
    "templates",
    "text",
    "tilesets",
    "tuning",
    "ui",
];
const MAX_NAMED: usize = 3;

/// All that one mod overrides of another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The name of the mod that loses.
    pub earlier: String,
    /// The name of the mod that wins.
    pub later: String,
    /// Files, and values within the files that add. Never empty.
    pub subjects: Vec<String>,
}

impl Clash {
    /// Its first few subjects.
    pub fn summary(&self) -> String {
        let named = self.subjects[..self.subjects.len().min(MAX_NAMED)].join(", ");
        printable(if self.subjects.len() > MAX_NAMED {
            named + ", …"
        } else {
            named
        })
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [earlier, later] = [&self.earlier, &self.later].map(printable);
        write!(formatter, "{later} overrides {earlier}: {}", self.summary())
    }
}

/// The clashes among mods that are on in this order. Two that say the same do not clash.
pub fn clashes(mods: &[Mod]) -> Vec<Clash> {
    let paths_of = |it: &Mod| {
        let paths = it
            .files()
            .into_iter()
            .flatten()
            .map(|path| path.to_lowercase());
        BTreeSet::from_iter(
            paths.filter(|path| FOLDERS.contains(&path.split('/').next().unwrap_or_default())),
        )
    };
    if mods.len() < 2 {
        return Vec::new();
    }
    let paths = Vec::from_iter(mods.iter().map(paths_of));
    let mut copies = BTreeMap::<&String, usize>::new();
    for path in paths.iter().flatten() {
        *copies.entry(path).or_default() += 1;
    }
    // Messages clash by their ids, whatever files they are in.
    let may_clash = |path: &&String| copies[path] > 1 || path.ends_with(".ftl");
    let files = paths.iter().enumerate().flat_map(|(index, paths)| {
        paths
            .iter()
            .filter(may_clash)
            .map(move |path| (index, path))
    });
    let mut last = BTreeMap::<String, (usize, u64)>::new();
    let mut subjects = BTreeMap::<(usize, usize), Vec<String>>::new();
    for (index, path) in files {
        let Some(Ok(bytes)) = mods[index].read(path) else {
            continue;
        };
        let claims = match text(&bytes).ok().and_then(|text| settings_in(path, &text)) {
            Some(settings) => Vec::from_iter(settings.into_iter().map(|(name, value)| {
                let file = if path.ends_with(".ftl") { "text" } else { path };
                (format!("{name} in {file}"), stable_hash(&value))
            })),
            None => vec![(path.clone(), stable_hash(&bytes))],
        };
        for (subject, hash) in claims {
            if let Some((earlier, before)) = last.insert(subject.clone(), (index, hash))
                && before != hash
                && earlier != index
            {
                subjects.entry((earlier, index)).or_default().push(subject);
            }
        }
    }
    let name = |index: usize| mods[index].manifest.name.clone();
    let clash = |((earlier, later), subjects)| Clash {
        earlier: name(earlier),
        later: name(later),
        subjects,
    };
    subjects.into_iter().map(clash).collect()
}
