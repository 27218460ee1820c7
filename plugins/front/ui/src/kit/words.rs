//! The interface's text, from the Fluent files of `assets/text/en/`.

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use ochre_core::{TICKS_PER_SECOND, Ticks};
use ochre_files::{GameAssets, LoadError};
use ochre_hot_reload::{Faults, Watch};

const FILES: [&str; 5] = ["game", "menus", "online", "replays", "settings"];

#[derive(Resource)]
pub struct Words {
    bundle: FluentBundle<FluentResource>,
    watch: Watch,
}

impl FromWorld for Words {
    fn from_world(world: &mut World) -> Self {
        let mut bundle = FluentBundle::new_concurrent("en".parse().into_iter().collect());
        bundle.set_use_isolating(false);
        let (mut words, assets) = (
            Self {
                bundle,
                watch: default(),
            },
            world.resource::<GameAssets>().clone(),
        );
        // The built-in text stands in for whatever a folder's files lack.
        words.read(
            &GameAssets {
                built_in: assets.built_in,
                ..default()
            },
            &mut default(),
        );
        words.read(&assets, &mut world.resource_mut());
        words
    }
}

fn parse(assets: &GameAssets, path: &str) -> Result<FluentResource, LoadError> {
    let bytes = assets.read(path)?;
    let source = ochre_files::text(&bytes)
        .map_err(|cause| LoadError::new(path, cause))?
        .into_owned();
    FluentResource::try_new(source).map_err(|(messages, faults)| {
        let before = messages.source().bytes().take(faults[0].pos.start);
        let line = 1 + before.filter(|byte| *byte == b'\n').count();
        LoadError::new(path, format!("line {line}: {}", faults[0]))
    })
}

pub(super) fn reload(
    assets: Res<GameAssets>,
    mut words: ResMut<Words>,
    mut faults: ResMut<Faults>,
) {
    if words.watch.has_changed() {
        words.read(&assets, &mut faults);
    }
}

impl Words {
    /// A broken file leaves its messages as they were.
    fn read(&mut self, assets: &GameAssets, faults: &mut Faults) {
        self.watch = default();
        for path in FILES.map(|file| format!("text/en/{file}.ftl")) {
            assets
                .on_disk(&path)
                .into_iter()
                .for_each(|file| self.watch.add(file));
            if let Some(messages) = faults.report(&path, parse(assets, &path)) {
                self.bundle.add_resource_overriding(messages);
            }
        }
    }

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
