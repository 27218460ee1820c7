//! Recording, watching, verifying and keeping replays.

mod bad_files;
mod fixture;
mod keeping;
mod recording;
mod watching;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use ochre_bots::BotsPlugin;
use ochre_core::{Angle, Buttons, Command, Mode, Slot, stable_hash};
use ochre_files::GameAssets;
use ochre_modes::COOP;
use ochre_records::Records;
use ochre_replay::{Recorder, Replay, ReplayPlugin};
use ochre_rules::RulesPlugins;
use ochre_runner::{
    CollectCommands, CollectSet, LocalCommands, MatchPlan, RunnerPlugin, start_local,
};
use ochre_scene::{Confirmed, LabelKind, News, Scene};
use ochre_sim::end_match;
use ochre_testkit::{assets, registry};
use tempfile::TempDir;

/// A small level with one of most things, whose exit is reached by holding right.
const YARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replay/yard.tmx");

fn with_replays(assets: GameAssets) -> App {
    let plugins = (RulesPlugins, RunnerPlugin, ReplayPlugin, BotsPlugin);
    ochre_runner::headless(assets, |app| _ = app.add_plugins(plugins))
}

/// A game without a window, and all the scenes that its front has been given.
#[derive(Deref, DerefMut)]
struct ReplayRig {
    #[deref]
    app: App,
    folder: TempDir,
}

#[derive(Resource, Default)]
struct SeenTicks(Vec<Arc<Scene>>);

/// What every player holds. Without it they mash buttons.
#[derive(Resource)]
struct Holding(Buttons);

fn give_commands(mut local: ResMut<LocalCommands>, holding: Option<Res<Holding>>) {
    for slot in Slot::all() {
        let dice = stable_hash(&(local.tick.0 / 20, slot));
        let aim = Angle::from_steps((local.tick.0 * 9) as i32 + (dice >> 50) as i32);
        let mashed = Command::new(Buttons::from_bits_truncate(dice as u16), Some(aim));
        local.commands[slot] = holding.as_ref().map_or(mashed, |holding| holding.0.into());
    }
}

impl ReplayRig {
    fn new() -> Self {
        Self::with(assets())
    }

    fn with(assets: GameAssets) -> Self {
        let see = |mut confirmed: MessageReader<Confirmed>, mut seen: ResMut<SeenTicks>| {
            seen.0.extend(confirmed.read().map(|scene| scene.0.clone()));
        };
        let mut app = crate::with_replays(assets);
        app.init_resource::<SeenTicks>()
            .add_systems(CollectCommands, give_commands.in_set(CollectSet::Devices))
            .add_systems(Last, see)
            .update();
        Self {
            app,
            folder: tempfile::tempdir().unwrap(),
        }
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("match.ochre")
    }

    fn start(&mut self, level: &str, mode: Mode, players: usize) {
        let assets = self.world().resource::<GameAssets>();
        let mut plan = MatchPlan::solo(assets.find_level(level).unwrap());
        (plan.settings.mode, plan.players) = (mode, vec![None; players]);
        let prepared = plan
            .prepare(assets, registry(), &Records::default())
            .unwrap();
        start_local(self.world_mut(), prepared);
    }

    fn record(&mut self, level: &str, mode: Mode, players: usize) {
        let file = self.file();
        self.world_mut()
            .resource_mut::<Recorder>()
            .name(&file)
            .unwrap();
        self.start(level, mode, players);
    }

    /// Two players in the yard for this long.
    fn recorded(ticks: u32) -> Self {
        let mut studio = Self::new();
        studio.record(YARD, COOP, 2);
        studio.run(ticks);
        studio.finish();
        studio
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.update());
    }

    fn finish(&mut self) -> Replay {
        end_match(self.world_mut());
        self.replay()
    }

    fn replay(&self) -> Replay {
        Replay::open(&self.file()).unwrap()
    }

    /// The scenes since the last call.
    fn seen(&mut self) -> Vec<Arc<Scene>> {
        std::mem::take(&mut self.world_mut().resource_mut::<SeenTicks>().0)
    }
}

/// All of a scene that a replay keeps.
fn picture(scene: &Scene) -> String {
    let Scene {
        tick,
        map,
        visit,
        results,
        phase,
        phase_age,
        things,
        players,
        labels,
        status,
        cues,
        news,
        sight: _,
    } = scene;
    let labels = labels.iter().map(|label| match &label.kind {
        LabelKind::Gate {
            map,
            status,
            record,
            par,
            coins,
        } => format!(
            "{:?}",
            (
                label.source,
                label.at,
                &map.path,
                status,
                record,
                par,
                coins
            )
        ),
        _ => format!("{label:?}"),
    });
    let news = news
        .iter()
        .filter(|news| !matches!(news, News::Achieved(_)));
    let when = (tick, &map.path, visit, results, phase, phase_age);
    format!(
        "{:?}",
        (
            when,
            things,
            players,
            Vec::from_iter(labels),
            status,
            cues,
            Vec::from_iter(news)
        )
    )
}

fn copy_yard(folder: &Path) -> PathBuf {
    for file in ["yard.tmx", "wall.png"] {
        std::fs::copy(Path::new(YARD).with_file_name(file), folder.join(file)).unwrap();
    }
    folder.join("yard.tmx")
}
