//! Plays a replay on a fixed clock, and gives its frames with their sound.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use image::RgbaImage;
use ochre_audio::{Listeners, OfflineMixer};
use ochre_core::{TICKS_PER_SECOND, Ticks};
use ochre_files::GameAssets;
use ochre_replay::Replay;
use ochre_scene::{Confirmed, Overstep, Scene, Simulated};
use ochre_sprites::{CameraTarget, Offscreen};

use crate::{MovieError, MovieSettings};

/// Played unseen before the first frame, so that the camera and the smoke are where they were.
const RUN_UP: u32 = TICKS_PER_SECOND;

/// One picture of a movie, and the sound that goes with it.
pub struct Frame {
    /// At the movie's size.
    pub picture: RgbaImage,
    /// Left and right in turn, for exactly as long as the picture shows.
    pub samples: Vec<f32>,
}

/// Draws and mixes a replay, as an iterator over its [`Frame`]s.
pub struct MovieRenderer {
    replay: Replay,
    screen: Offscreen,
    mixer: OfflineMixer,
    settings: MovieSettings,
    frames: u32,
    drawn: u32,
    /// The first places in the replay that have not been shown, and not been heard.
    unseen: u32,
    unheard: u32,
    /// Mixed, but belonging to later frames.
    samples: Vec<f32>,
}

impl MovieRenderer {
    /// `overlay` adds what is drawn over the world, such as the HUD.
    pub fn new(
        replay: Replay,
        assets: &GameAssets,
        settings: MovieSettings,
        overlay: fn(&mut App),
    ) -> Result<Self, MovieError> {
        let end = settings
            .to
            .map_or(replay.length(), |to| to.min(replay.length()));
        let ticks = u64::from(end.0.saturating_sub(settings.from.0));
        let frames = (ticks * u64::from(settings.fps)).div_ceil(TICKS_PER_SECOND.into()) as u32;
        if frames == 0 {
            return Err(MovieError::Empty(
                replay.length().0 as f32 / TICKS_PER_SECOND as f32,
            ));
        }
        let assets = replay.assets(assets);
        let mixer = OfflineMixer::new(&assets);
        let focus = CameraTarget::Slots(replay.header().slots.iter().copied().collect());
        let screen = Offscreen::new(settings.size, |app| {
            overlay(app.insert_resource(assets).insert_resource(focus))
        })?;
        let first = settings.from.0.saturating_sub(RUN_UP);
        let mut renderer = Self {
            replay,
            screen,
            mixer,
            settings,
            frames,
            drawn: 0,
            unseen: first,
            unheard: first,
            samples: Vec::new(),
        };
        for position in first..=settings.from.0 {
            renderer.show_until(position, 1.0)?;
            renderer
                .screen
                .skip(Duration::from_secs(1) / TICKS_PER_SECOND);
            if position < settings.from.0 {
                renderer.mix()?;
            }
        }
        renderer.samples.clear();
        renderer.screen.settle();
        Ok(renderer)
    }

    /// How many frames it gives in all.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    fn render_frame(&mut self) -> Result<Frame, MovieError> {
        let (frame, fps) = (u64::from(self.drawn), u64::from(self.settings.fps));
        // Each frame is placed by its own number, in whole numbers, so that nothing drifts.
        let scaled = frame * u64::from(TICKS_PER_SECOND);
        let ticks = scaled.div_ceil(fps);
        self.show_until(
            self.settings.from.0 + ticks as u32,
            1.0 - (ticks * fps - scaled) as f32 / fps as f32,
        )?;
        self.screen.draw(Duration::from_secs(1) / self.settings.fps);

        let sample_at = |frame: u64| 2 * (frame * u64::from(OfflineMixer::RATE) / fps);
        let wanted = (sample_at(frame + 1) - sample_at(frame)) as usize;
        while self.samples.len() < wanted {
            self.mix()?;
        }
        Ok(Frame {
            picture: self.screen.picture()?,
            samples: self.samples.drain(..wanted).collect(),
        })
    }

    fn show_until(&mut self, position: u32, overstep: f32) -> Result<(), MovieError> {
        for position in self.unseen..=position {
            let scene = self.scene(position)?;
            self.screen
                .app
                .world_mut()
                .write_message(Simulated(scene.clone()));
            self.screen.app.world_mut().write_message(Confirmed(scene));
            self.unseen = position + 1;
        }
        self.screen.app.insert_resource(Overstep(overstep));
        Ok(())
    }

    fn mix(&mut self) -> Result<(), MovieError> {
        let scene = self.scene(self.unheard)?;
        let listeners = Listeners::of(self.screen.app.world().resource());
        self.samples.extend(self.mixer.tick(&scene, &listeners));
        self.unheard += 1;
        Ok(())
    }

    /// The last frame may outlast the replay, whose last scene then holds in silence.
    fn scene(&mut self, position: u32) -> Result<Arc<Scene>, MovieError> {
        let last = self.replay.length().0;
        let scene = self.replay.scene(Ticks(position.min(last)))?;
        Ok(if position > last {
            Arc::new(Scene {
                cues: Vec::new(),
                news: Vec::new(),
                ..(*scene).clone()
            })
        } else {
            scene
        })
    }
}

impl Iterator for MovieRenderer {
    type Item = Result<Frame, MovieError>;

    fn next(&mut self) -> Option<Self::Item> {
        let frame = (self.drawn < self.frames).then(|| self.render_frame())?;
        self.drawn += 1;
        Some(frame)
    }
}
