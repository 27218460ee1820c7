//! Where two mods disagree.

use std::{collections::BTreeMap, fmt};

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
    let mut owners = BTreeMap::<String, Vec<usize>>::new();
    for (index, it) in mods.iter().enumerate().filter(|_| mods.len() > 1) {
        let is_found_by_name =
            |path: &String| FOLDERS.contains(&path.split('/').next().unwrap_or_default());
        let paths = it.files().into_iter().flatten();
        for path in paths
            .map(|path| path.to_lowercase())
            .filter(is_found_by_name)
        {
            // Messages clash by their ids, whatever files they are in.
            let is_text = path.ends_with(".ftl");
            owners
                .entry(path)
                .or_default()
                .extend(std::iter::repeat_n(index, 1 + usize::from(is_text)));
        }
    }
    let mut last = BTreeMap::<String, (usize, u64)>::new();
    let mut subjects = BTreeMap::<(usize, usize), Vec<String>>::new();
    let mut files: Vec<_> = (owners.iter().filter(|(_, owners)| owners.len() > 1))
        .flat_map(|(path, owners)| owners.iter().map(move |owner| (*owner, path)))
        .collect();
    files.sort();
    files.dedup();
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
