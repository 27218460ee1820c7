//! How a plugin adds a mode, a class of object, a gait, cues and assets.

use std::hash::Hash;

use bevy_app::App;
use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use include_dir::Dir;
use ochre_core::{CueKind, Mode};
use ochre_files::GameAssets;
use ochre_level::{Class, Content, ModeRules, Registry};
use ochre_tuning::Gait;
use serde::de::DeserializeOwned;

use crate::{MatchSettings, tick::add_ordered_schedule};

/// A mode's own rules. It runs on each tick of that mode, once the tick's deaths are known.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModeTick(pub Mode);

/// For a mode's systems in any other schedule.
pub fn in_mode(mode: Mode) -> impl Fn(Res<MatchSettings>) -> bool + Clone {
    move |settings| settings.mode == mode
}

/// Runs the [`ModeTick`] of the mode being played.
pub fn run_mode(world: &mut World) {
    let mode = world.resource::<MatchSettings>().mode;
    world.run_schedule(ModeTick(
        world.resource::<Content>().registry().mode(mode).mode,
    ));
}

/// Adds to the [`Registry`]. The shipped plugins use nothing else, and `docs/extending.md` walks
/// through it.
pub trait RegisterApp {
    /// Adds a mode to the menus, the lobby and `--mode`, with an empty [`ModeTick`].
    fn add_mode(&mut self, rules: ModeRules) -> &mut Self;

    /// Lets levels hold objects of a class.
    fn add_class<C: Class>(&mut self) -> &mut Self;

    /// Lets an enemy's tuning say `gait: Name(field: value)`.
    fn add_gait<G: Gait + Hash + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self;

    /// Adds the kinds of enemy in a file of the assets, which is like `tuning/enemies.ron`.
    fn add_enemies(&mut self, path: &'static str) -> &mut Self;

    /// Declares the kinds of cue that a plugin gives. The sync test fails on any other.
    fn add_cues(&mut self, kinds: &[CueKind]) -> &mut Self;

    /// Adds a folder that is laid out like the game's `assets/`.
    fn add_assets(&mut self, folder: &'static Dir<'static>) -> &mut Self;
}

impl RegisterApp for App {
    fn add_mode(&mut self, rules: ModeRules) -> &mut Self {
        add_ordered_schedule(self, ModeTick(rules.mode));
        register(self, |registry| registry.add_mode(rules))
    }

    fn add_class<C: Class>(&mut self) -> &mut Self {
        register(self, Registry::add_class::<C>)
    }

    fn add_gait<G: Gait + Hash + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        register(self, |registry| registry.add_gait::<G>(name))
    }

    fn add_enemies(&mut self, path: &'static str) -> &mut Self {
        register(self, |registry| registry.add_enemies(path))
    }

    fn add_cues(&mut self, kinds: &[CueKind]) -> &mut Self {
        register(self, |registry| {
            kinds.iter().for_each(|kind| registry.add_cue(*kind))
        })
    }

    fn add_assets(&mut self, folder: &'static Dir<'static>) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<GameAssets>()
            .add_plugin_folder(folder);
        self
    }
}

fn register(app: &mut App, add: impl FnOnce(&mut Registry)) -> &mut App {
    add(&mut app.world_mut().get_resource_or_init());
    app
}
