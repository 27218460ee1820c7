//! The interface's text, from every Fluent file in `text/en/` of the assets.

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use ochre_core::{TICKS_PER_SECOND, Ticks};
use ochre_files::{GameAssets, LoadError};
use ochre_hot_reload::{AssetFile, FileWatcher};

const FOLDER: &str = "text/en";

#[derive(Resource)]
pub struct Words {
    bundle: FluentBundle<FluentResource>,
}

impl Default for Words {
    fn default() -> Self {
        let mut bundle = FluentBundle::new_concurrent("en".parse().into_iter().collect());
        bundle.set_use_isolating(false);
        Self { bundle }
    }
}

fn text_files(assets: &GameAssets) -> Vec<String> {
    let names = assets.list(FOLDER).into_iter();
    names
        .filter(|name| name.ends_with(".ftl"))
        .map(|name| format!("{FOLDER}/{name}"))
        .collect()
}

fn parse(file: &mut AssetFile) -> Result<FluentResource, LoadError> {
    let source = ochre_files::text(&file.bytes)
        .map_err(|cause| file.error(cause))?
        .into_owned();
    FluentResource::try_new(source).map_err(|(messages, errors)| {
        let before = messages.source().bytes().take(errors[0].pos.start);
        let line = 1 + before.filter(|byte| *byte == b'\n').count();
        file.error(format!("line {line}: {}", errors[0]))
    })
}

/// The text of the game and its plugins stands in for whatever a folder's files lack. All else is
/// forgotten, so that a mod's text goes with the mod.
pub(super) fn read_built_in(assets: Res<GameAssets>, mut words: ResMut<Words>) {
    *words = Words::default();
    let built_in = GameAssets {
        folder: None,
        ..assets.shipped()
    };
    for path in text_files(&built_in) {
        let parsed = AssetFile::open(&built_in, &path).and_then(|mut file| parse(&mut file));
        if let Ok(messages) = parsed {
            words.bundle.add_resource_overriding(messages);
        }
    }
}

/// Reads all the files if any is new or changed, so that of two messages with one id the same one
/// always wins. A broken file leaves its messages as they were.
pub(super) fn reload(
    assets: Res<GameAssets>,
    mut words: ResMut<Words>,
    mut watcher: ResMut<FileWatcher>,
) {
    let paths = text_files(&assets);
    if paths.iter().all(|path| watcher.is_current(path)) {
        return;
    }
    for path in paths {
        if let Some(messages) = watcher.load(&assets, &path, parse) {
            words.bundle.add_resource_overriding(messages);
        }
    }
}

impl Words {
    /// The message, if there is one.
    pub fn find(&self, id: &str, args: Option<&FluentArgs>) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        Some(
            self.bundle
                .format_pattern(pattern, args, &mut Vec::new())
                .into(),
        )
    }

    /// A message. One that is missing shows as its id in brackets.
    pub fn get(&self, id: &str) -> String {
        self.with(id, [])
    }

    pub fn with<const N: usize>(&self, id: &str, args: [(&str, FluentValue); N]) -> String {
        let found = self.find(id, Some(&FluentArgs::from_iter(args)));
        found.unwrap_or_else(|| format!("[[{id}]]"))
    }

    /// A message with one value, which it calls `$it`.
    pub fn about<'a>(&self, id: &'a str, it: impl Into<FluentValue<'a>>) -> String {
        self.with(id, [("it", it.into())])
    }

    /// What to call something that content may add to, such as a weapon.
    pub fn name(&self, kind: &str, name: impl ToString) -> String {
        let name = name.to_string();
        let known = self.find(&format!("{kind}-{name}"), None);
        known.unwrap_or_else(|| name.replace('_', " "))
    }
}

/// Whole seconds, rounded up as a countdown is.
pub fn seconds(time: Ticks) -> u32 {
    time.0.div_ceil(TICKS_PER_SECOND)
}

/// Minutes, seconds and hundredths.
pub fn stopwatch(time: Ticks) -> String {
    let hundredths = time.0 % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    format!("{}.{hundredths:02}", time.as_clock())
}
