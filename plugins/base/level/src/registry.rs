//! What the plugins have added to the game.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::Hash,
    sync::Arc,
};

use bevy_ecs::prelude::*;
use ochre_core::{CueKind, Mode, Name};
use ochre_files::{FileReader, FileSource, GameAssets, LoadError};
use ochre_tiled::Map;
use ochre_tuning::{Gait, Gaits, Tuning};
use serde::de::DeserializeOwned;

use crate::{Class, ModeRules, Object, ObjectReader};

pub(crate) type ReadObject = fn(&mut ObjectReader, &Map) -> Object;

/// Every mode, class of object, gait and cue. Plugins fill it through `ochre_sim::RegisterApp`, and
/// it is cheap to clone.
///
/// Adding a mode, a class or a gait under a name that is taken panics.
#[derive(Resource, Clone, Debug, Default)]
pub struct Registry(Arc<Registered>);

#[derive(Clone, Debug, Default)]
struct Registered {
    modes: Vec<ModeRules>,
    classes: BTreeMap<Name, ReadObject>,
    tuned_classes: Vec<(fn(&Tuning) -> Vec<Name>, ReadObject)>,
    yielding: BTreeSet<Name>,
    gaits: Gaits,
    enemy_files: Vec<&'static str>,
    cues: BTreeSet<CueKind>,
    plugins: BTreeSet<String>,
}

impl Registry {
    /// Adds a mode.
    pub fn add_mode(&mut self, rules: ModeRules) {
        assert!(
            self.find_mode(rules.mode).is_none(),
            "two modes are called {}",
            rules.mode
        );
        Arc::make_mut(&mut self.0).modes.push(rules);
    }

    /// Adds a class of object.
    pub fn add_class<C: Class>(&mut self) {
        let all = Arc::make_mut(&mut self.0);
        for name in C::NAMES {
            let earlier = all.classes.insert(Name::known(name), Object::read::<C>);
            assert!(earlier.is_none(), "two classes are called {name}");
            all.yielding.extend(C::YIELDS.then_some(Name::known(name)));
        }
        all.tuned_classes.push((C::tuned_names, Object::read::<C>));
    }

    /// Adds a gait.
    pub fn add_gait<G: Gait + Hash + DeserializeOwned>(&mut self, name: &'static str) {
        assert!(
            Arc::make_mut(&mut self.0).gaits.add::<G>(name),
            "two gaits are called {name}"
        );
    }

    /// Adds a file of the assets that is like `tuning/enemies.ron`.
    pub fn add_enemies(&mut self, path: &'static str) {
        Arc::make_mut(&mut self.0).enemy_files.push(path);
    }

    /// Adds a kind of cue. Several plugins may give the same.
    pub fn add_cue(&mut self, kind: CueKind) {
        Arc::make_mut(&mut self.0).cues.insert(kind);
    }

    /// Notes a plugin from outside, which may change the rules without registering anything.
    pub fn add_plugin(&mut self, name: &str) {
        Arc::make_mut(&mut self.0).plugins.insert(name.into());
    }

    /// Whether any plugin from outside has been added.
    pub fn has_plugins(&self) -> bool {
        !self.0.plugins.is_empty()
    }

    /// In the order that they were added, which is that of the menus.
    pub fn modes(&self) -> &[ModeRules] {
        &self.0.modes
    }

    /// The rules of a mode, if this game has it.
    #[inline]
    pub fn find_mode(&self, mode: Mode) -> Option<&ModeRules> {
        self.0.modes.iter().find(|rules| rules.mode == mode)
    }

    /// A peer's settings may name a mode that is not here. It then means the first, everywhere.
    #[inline]
    pub fn mode(&self, mode: Mode) -> &ModeRules {
        self.find_mode(mode).unwrap_or_else(|| &self.0.modes[0])
    }

    /// Every kind of cue.
    pub fn cues(&self) -> &BTreeSet<CueKind> {
        &self.0.cues
    }

    /// A line for each entry, such as `mode horde`.
    pub fn entries(&self) -> impl Iterator<Item = String> {
        let Registered {
            modes,
            classes,
            tuned_classes: _,
            yielding: _,
            gaits,
            enemy_files,
            cues,
            plugins,
        } = &*self.0;
        (plugins.iter().map(|name| format!("plugin {name}")))
            .chain(modes.iter().map(|rules| format!("mode {}", rules.mode)))
            .chain(classes.keys().map(|name| format!("class {name}")))
            .chain(gaits.names().map(|name| format!("gait {name}")))
            .chain(enemy_files.iter().map(|path| format!("enemies {path}")))
            .chain(cues.iter().map(|kind| format!("cue {kind}")))
    }

    /// Whether the tuning of these assets can be read.
    pub fn check_tuning(&self, assets: &GameAssets) -> Result<(), LoadError> {
        let source = FileSource::Machine {
            assets,
            folder: None,
        };
        self.tuning(&mut FileReader::new(source)).map(drop)
    }

    pub(crate) fn tuning(&self, files: &mut FileReader) -> Result<Tuning, LoadError> {
        Tuning::load(files, &self.0.gaits, &self.0.enemy_files)
    }

    /// Every class that a level may hold under this tuning.
    pub(crate) fn classes(&self, tuning: &Tuning) -> BTreeMap<Name, ReadObject> {
        let tuned = self.0.tuned_classes.iter();
        let tuned =
            tuned.flat_map(|(names, read)| names(tuning).into_iter().map(|name| (name, *read)));
        let mut classes: BTreeMap<_, _> = tuned.collect();
        for (name, read) in &self.0.classes {
            if !(self.0.yielding.contains(name) && classes.contains_key(name)) {
                classes.insert(*name, *read);
            }
        }
        classes
    }
}
