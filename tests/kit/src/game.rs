//! A running match. It is always under the sync test, so every rule that a test touches is also
//! shown to survive rollback.

use std::sync::Arc;

use bevy::prelude::*;
use ochre_core::{Command, CueKind, LevelPhase, MAX_PLAYERS, Slot, Tick};
use ochre_files::GameAssets;
use ochre_level::Registry;
use ochre_records::Records;
use ochre_runner::{
    CollectCommands, CollectSet, LocalCommands, MatchPlan, Prepared, ScheduledChanges, Script,
    SyncFailure, start_sync_test,
};
use ochre_scene::{Attention, Cue, Marks, PlayerView, Scene, Thing};
use ochre_sim::{Control, Seat, Timeline};

use crate::{Sketch, assets, registry, rules_app, slot};

const ROLLBACK_DEPTH: u32 = 2;

#[derive(Resource, Default)]
struct Held([Command; MAX_PLAYERS]);

/// A match that a test steps tick by tick, under the sync test.
pub struct Game {
    /// For what a scene does not show.
    pub app: App,
    sketch: Option<Sketch>,
    /// Every cue so far, with its tick.
    cues: Vec<(u32, Cue)>,
}

impl Sketch {
    /// Loads it under the shipped rules. It must have no warnings.
    pub fn prepare(&self) -> Prepared {
        self.prepare_for(&assets(), registry())
    }

    fn prepare_for(&self, assets: &GameAssets, registry: &Registry) -> Prepared {
        let folder = tempfile::tempdir().unwrap();
        let level = assets
            .find_level(self.save(folder.path()).to_str().unwrap())
            .unwrap();
        let plan = MatchPlan {
            settings: self.settings.clone(),
            players: vec![None; self.players],
            ..MatchPlan::solo(level)
        };
        let prepared = plan.prepare(assets, registry, &Records::default()).unwrap();
        let warnings: Vec<_> = prepared
            .content
            .warnings()
            .map(ToString::to_string)
            .collect();
        assert!(warnings.is_empty(), "{warnings:#?}");
        prepared
    }

    /// Begins a match on it.
    pub fn start(self) -> Game {
        self.start_with(|_: &mut App| {})
    }

    /// Begins a match under the shipped rules and those of `plugin`.
    pub fn start_with(self, plugin: impl Plugin) -> Game {
        let mut app = rules_app();
        let world = app.add_plugins(plugin).world_mut();
        // Sight lines between a crowd of players and a horde would only slow a test down.
        world.resource_mut::<Attention>().sight = self.players <= 4;
        let prepared = self.prepare_for(world.resource(), world.resource());
        let game = Game::in_app(app, prepared, ROLLBACK_DEPTH);
        Game {
            sketch: Some(self),
            ..game
        }
    }
}

impl Game {
    /// Starts a match that rolls back `depth` ticks on every tick.
    pub fn new(prepared: Prepared, depth: u32) -> Self {
        Self::in_app(rules_app(), prepared, depth)
    }

    /// Like [`Game::new`], in an app that has more than the rules.
    pub fn in_app(mut app: App, prepared: Prepared, depth: u32) -> Self {
        let hold = |held: Res<Held>, mut local: ResMut<LocalCommands>| local.commands = held.0;
        app.init_resource::<Held>()
            .add_systems(CollectCommands, hold.in_set(CollectSet::Devices));
        start_sync_test(app.world_mut(), prepared, depth);
        Self {
            app,
            sketch: None,
            cues: Vec::new(),
        }
    }

    /// Holds what a line of a script would, such as `"right jump aim=45"`, until told otherwise.
    pub fn hold(&mut self, player: usize, held: &str) -> &mut Self {
        let script: Script = format!("0 0 {held}").parse().unwrap();
        self.command(slot(player), script.command(Slot::FIRST, Tick(0)))
    }

    /// Gives this command on every tick, until told otherwise.
    pub fn command(&mut self, slot: Slot, command: Command) -> &mut Self {
        self.app.world_mut().resource_mut::<Held>().0[slot] = command;
        self
    }

    /// Holds for one tick, then lets go for one.
    pub fn tap(&mut self, player: usize, held: &str) -> &mut Self {
        self.hold(player, held).run(1).hold(player, "").run(1)
    }

    /// The host asks for this on the next tick.
    pub fn control(&mut self, control: Control) -> &mut Self {
        self.app.world_mut().resource_mut::<LocalCommands>().control = Some(control);
        self
    }

    /// From the next tick, just these slots play.
    pub fn seat(&mut self, players: &[usize]) -> &mut Self {
        let roster = players
            .iter()
            .map(|player| (slot(*player), Seat::new(slot(*player), false)))
            .collect();
        let now = self.scene().tick;
        self.app
            .world_mut()
            .resource_mut::<ScheduledChanges>()
            .0
            .entry(now)
            .or_default()
            .roster = Some(roster);
        self
    }

    /// Runs one tick, and fails if the sync test does.
    pub fn try_tick(&mut self) -> Result<(), SyncFailure> {
        let before = self.tick();
        while self.tick() == before {
            self.app.update();
            if let Some(failure) = self.app.world().get_resource::<SyncFailure>() {
                return Err(failure.clone());
            }
        }
        let scene = self.scene();
        self.cues
            .extend(scene.cues.iter().map(|cue| (scene.tick.0, *cue)));
        Ok(())
    }

    /// Runs that many ticks, and panics if the sync test fails.
    pub fn run(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.try_tick().unwrap());
        self
    }

    /// Returns how many ticks it took, which may be at most `limit`.
    #[track_caller]
    pub fn until(&mut self, limit: u32, mut done: impl FnMut(&Game) -> bool) -> u32 {
        let took = (1..=limit).find(|_| done(self.run(1)));
        took.unwrap_or_else(|| {
            panic!(
                "still not so after {limit} ticks; player 0 is {:?}",
                self.scene().thing(Slot::FIRST.into())
            )
        })
    }

    /// Like [`Game::until`], until the level is in `phase`.
    #[track_caller]
    pub fn until_phase(&mut self, limit: u32, phase: LevelPhase) -> u32 {
        self.until(limit, |game| game.scene().phase == phase)
    }

    /// A value on each of the next `ticks` ticks.
    pub fn watch<T>(&mut self, ticks: u32, mut value: impl FnMut(&Game) -> T) -> Vec<T> {
        (0..ticks).map(|_| value(self.run(1))).collect()
    }

    /// What the latest tick shows.
    pub fn scene(&self) -> Arc<Scene> {
        self.app
            .world()
            .resource::<Timeline>()
            .present()
            .unwrap()
            .scene
            .clone()
    }

    /// The number of the latest tick.
    pub fn tick(&self) -> u32 {
        self.scene().tick.0
    }

    /// A player's body. It panics if the scene has none.
    pub fn player(&self, player: usize) -> Thing {
        *self.scene().thing(slot(player).into()).unwrap()
    }

    /// What a player's HUD shows.
    pub fn hud(&self, player: usize) -> PlayerView {
        self.scene().player(slot(player)).unwrap().clone()
    }

    /// Of a player's middle, in pixels.
    pub fn x(&self, player: usize) -> f64 {
        self.player(player).at.x.to_num()
    }

    /// Of a player's feet, in pixels downwards.
    pub fn y(&self, player: usize) -> f64 {
        self.player(player).at.y.to_num()
    }

    /// A player's health, as their HUD shows it.
    pub fn health(&self, player: usize) -> u16 {
        self.hud(player).health
    }

    /// What is left of the objects that were drawn as `mark`.
    pub fn all(&self, mark: char) -> Vec<Thing> {
        let ids = self.sketch.as_ref().unwrap().ids(mark);
        ids.into_iter()
            .filter_map(|id| self.scene().thing(id).copied())
            .collect()
    }

    /// The first of [`Game::all`], which must be there.
    #[track_caller]
    pub fn the(&self, mark: char) -> Thing {
        self.all(mark)[0]
    }

    /// The things that have all of `marks`.
    pub fn marked(&self, marks: Marks) -> Vec<Thing> {
        self.scene()
            .things
            .iter()
            .filter(|thing| thing.marks.contains(marks))
            .copied()
            .collect()
    }

    /// Whether the enemy drawn as `enemy` has a line of sight to a player.
    pub fn sees(&self, enemy: char, player: usize) -> bool {
        self.scene()
            .sight
            .iter()
            .any(|sight| sight.enemy == self.the(enemy).id && sight.sees.contains(slot(player)))
    }

    /// Every cue so far, with its tick.
    pub fn cues(&self) -> impl Iterator<Item = &(u32, Cue)> {
        self.cues.iter()
    }

    /// The ticks on which there was such a cue.
    pub fn when(&self, kind: CueKind) -> Vec<u32> {
        self.cues()
            .filter(|(_, cue)| cue.kind == kind)
            .map(|(tick, _)| *tick)
            .collect()
    }

    /// The ticks on which the object drawn as `mark` made such a cue.
    pub fn when_it(&self, mark: char, kind: CueKind) -> Vec<u32> {
        let ids = self.sketch.as_ref().unwrap().ids(mark);
        self.cues()
            .filter(|(_, cue)| cue.kind == kind && ids.contains(&cue.source))
            .map(|(tick, _)| *tick)
            .collect()
    }
}
