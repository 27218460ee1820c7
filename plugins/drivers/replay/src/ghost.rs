//! Plays the best run of a level beside the present one, by the level's clock.

use std::sync::Arc;

use bevy::prelude::*;
use ochre_core::{LevelPhase, Ticks};
use ochre_files::GameAssets;
use ochre_level::Content;
use ochre_records::{BestRun, record_key};
use ochre_runner::DriveSystems;
use ochre_scene::{Ghost, Scene};
use ochre_sim::Timeline;

use crate::{Replay, ReplayFolder};

/// After joining a level late, the ghost catches up by this many ticks a frame.
const MAX_STEPS: usize = 120;

/// The player's setting.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct RaceGhost(pub bool);

struct Race {
    replay: Replay,
    best: BestRun,
    position: Ticks,
    scene: Arc<Scene>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<RaceGhost>()
        .init_resource::<Ghost>()
        .add_systems(PreUpdate, race.after(DriveSystems));
}

fn race(
    wanted: Res<RaceGhost>,
    replays: Option<Res<ReplayFolder>>,
    timeline: Res<Timeline>,
    (content, assets): (Option<Res<Content>>, Res<GameAssets>),
    mut ghost: ResMut<Ghost>,
    mut running: Local<Option<(u32, Option<Race>)>>,
) {
    let present = timeline.present().map(|record| &record.scene);
    let playing = present.filter(|scene| wanted.0 && scene.phase == LevelPhase::Playing);
    let (Some(live), Some(replays), Some(content)) = (playing, replays, content) else {
        (*running, ghost.0) = (None, None);
        return;
    };
    // A new match may begin on the same visit, and then its clock has gone back.
    running.take_if(|(visit, race)| {
        *visit != live.visit || race.as_ref().is_some_and(|race| race.is_far_ahead_of(live))
    });
    let (_, race) =
        running.get_or_insert_with(|| (live.visit, Race::begin(&replays, live, &content, &assets)));
    ghost.0 = race.as_mut().and_then(|race| {
        race.catch_up(live.status.clock)?;
        race.scene.thing(race.best.slot.into()).copied()
    });
}

impl Race {
    fn begin(
        replays: &ReplayFolder,
        live: &Scene,
        content: &Content,
        assets: &GameAssets,
    ) -> Option<Self> {
        let level = content.level(content.find(&live.map.path)?);
        let best = BestRun::of(
            replays.folder(),
            &record_key(level, assets, content.registry()),
        )?;
        let mut replay = Replay::open(&best.replay(replays.folder())).ok()?;
        let scene = replay
            .scene(best.run.start)
            .ok()
            .filter(|scene| scene.map.path == live.map.path)?;
        Some(Self {
            replay,
            position: best.run.start,
            best,
            scene,
        })
    }

    fn is_far_ahead_of(&self, live: &Scene) -> bool {
        self.position > self.best.run.start
            && (self.scene.status.clock.0).saturating_sub(live.status.clock.0) > 30
    }

    /// None while it is still on its way to `clock`, and once it has finished.
    fn catch_up(&mut self, clock: Ticks) -> Option<()> {
        for _ in 0..MAX_STEPS {
            if self.scene.status.clock >= clock {
                return Some(());
            }
            if self.position >= self.best.run.end {
                break;
            }
            self.position.count_up();
            self.scene = self.replay.scene(self.position).ok()?;
        }
        None
    }
}
