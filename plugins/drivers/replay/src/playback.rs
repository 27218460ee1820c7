//! Shows a replay to the front, as if its scenes came from a match.

use std::sync::Arc;

use bevy::prelude::*;
use ochre_core::{TICKS_PER_SECOND, Ticks};
use ochre_files::GameAssets;
use ochre_runner::DriveSystems;
use ochre_scene::{Confirmed, MatchEnded, Overstep, Scene, Simulated};
use ochre_sim::end_match;

use crate::{Replay, ReplayError};

/// Present while a replay is being watched.
#[derive(Resource)]
pub struct Playback {
    /// Stops the clock. Seeking still works.
    pub paused: bool,
    /// 1 is as it was played, and less than 0 is backwards.
    pub speed: f32,
    pub(crate) replay: Replay,
    /// The position, with the part of a tick that has passed since.
    clock: f64,
    shown: Option<Ticks>,
    /// The way from the scene shown to the position was skipped, not played.
    jumped: bool,
    error: Option<ReplayError>,
}

impl Playback {
    /// The speeds that a viewer is offered, slowest first.
    pub const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];

    /// The one being watched.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The whole ticks since the replay's start.
    pub fn position(&self) -> Ticks {
        Ticks(self.clock as u32)
    }

    /// Why the position cannot be shown.
    pub fn error(&self) -> Option<&ReplayError> {
        self.error.as_ref()
    }

    /// Plays on, or from the other end if there is no more in this direction.
    pub fn resume(&mut self) {
        let [start, end] = [Ticks::ZERO, self.replay.length()];
        let (first, last) = if self.speed < 0.0 {
            (end, start)
        } else {
            (start, end)
        };
        if self.position() == last {
            self.seek(first);
        }
        self.paused = false;
    }

    /// Jumps there, or to the end if that is sooner. What lies between is not played.
    pub fn seek(&mut self, position: Ticks) {
        self.clock = position.min(self.replay.length()).0.into();
        self.jumped = true;
    }

    /// Pauses, and moves by whole ticks. One step forward is heard.
    pub fn step(&mut self, ticks: i32) {
        self.seek(Ticks(self.position().0.saturating_add_signed(ticks)));
        (self.paused, self.jumped) = (true, ticks != 1);
    }

    fn run_clock(&mut self, seconds: f64) {
        let end = f64::from(self.replay.length().0);
        let clock = self.clock + seconds * f64::from(self.speed) * f64::from(TICKS_PER_SECOND);
        self.clock = clock.clamp(0.0, end);
        self.paused = self.clock != clock;
    }

    /// The scenes that lead from the one shown to the position.
    fn catch_up(&mut self) -> Result<Vec<Arc<Scene>>, ReplayError> {
        let (position, jumped) = (self.position(), std::mem::take(&mut self.jumped));
        match self.shown.replace(position) {
            None if !jumped => Ok(vec![self.replay.scene(position)?]),
            Some(shown) if shown == position => Ok(Vec::new()),
            Some(shown) if shown < position && !jumped => (shown.0 + 1..=position.0)
                .map(|next| self.replay.scene(Ticks(next)))
                .collect(),
            // Nothing happens on the way to a tick that is jumped to, or reached backwards.
            _ => {
                let scene = Arc::unwrap_or_clone(self.replay.scene(position)?);
                Ok(vec![Arc::new(Scene {
                    cues: Vec::new(),
                    news: Vec::new(),
                    ..scene
                })])
            }
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        show.run_if(resource_exists::<Playback>)
            .in_set(DriveSystems),
    );
}

/// Ends any match or playback, and plays `replay` from its start.
pub fn watch(world: &mut World, replay: Replay) {
    end_match(world);
    stop_watching(world);
    let assets = replay.assets(world.resource());
    if !assets.overlay.is_empty() {
        world.insert_resource(assets);
    }
    world.insert_resource(Playback {
        paused: false,
        speed: 1.0,
        replay,
        clock: 0.0,
        shown: None,
        jumped: false,
        error: None,
    });
}

/// Ends the [`Playback`], if there is one, and drops the replay's custom art.
pub fn stop_watching(world: &mut World) {
    if world.remove_resource::<Playback>().is_some() {
        if !world.resource::<GameAssets>().overlay.is_empty() {
            world.resource_mut::<GameAssets>().overlay = default();
        }
        world.write_message(MatchEnded);
    }
}

fn show(
    mut playback: ResMut<Playback>,
    time: Res<Time>,
    mut overstep: ResMut<Overstep>,
    mut simulated: MessageWriter<Simulated>,
    mut confirmed: MessageWriter<Confirmed>,
) {
    if !playback.paused && playback.shown.is_some() {
        playback.run_clock(time.delta_secs_f64());
    }
    let flowing = !playback.paused && playback.speed > 0.0;
    overstep.0 = if flowing {
        playback.clock.fract() as f32
    } else {
        1.0
    };
    match playback.catch_up() {
        Ok(scenes) => {
            for scene in scenes {
                playback.error = None;
                simulated.write(Simulated(scene.clone()));
                confirmed.write(Confirmed(scene));
            }
        }
        Err(error) => (playback.paused, playback.error) = (true, Some(error)),
    }
}
