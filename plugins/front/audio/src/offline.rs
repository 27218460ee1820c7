//! The mixer on a clock of ticks, writing to memory.

use std::convert::Infallible;

use bevy::log::warn;
use kira::backend::{Backend, Renderer};
use ochre_core::TICKS_PER_SECOND;
use ochre_files::{GameAssets, LoadError};
use ochre_scene::Scene;

use crate::{Ears, Volumes, mixer::Mixer};

/// Needs no sound device, and gives the same samples for the same scenes.
pub struct OfflineMixer {
    mixer: Mixer<MemoryBackend>,
    samples: Vec<f32>,
    started: Vec<String>,
}

struct MemoryBackend(Option<Renderer>);

impl Backend for MemoryBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), OfflineMixer::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl OfflineMixer {
    /// Frames a second. A tick is a whole number of them, so sound and picture never drift.
    pub const RATE: u32 = 48_000;

    pub fn new(assets: &GameAssets) -> Self {
        let Ok(mixer) = Mixer::new(assets);
        let samples = vec![0.0; 2 * (Self::RATE / TICKS_PER_SECOND) as usize];
        Self {
            mixer,
            samples,
            started: Vec::new(),
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.mixer.set_volumes(volumes);
    }

    /// The sound of one final tick: left and right samples in turn.
    pub fn tick(&mut self, scene: &Scene, ears: &Ears) -> &[f32] {
        self.frame(&[scene], &[scene], ears)
    }

    /// One tick's worth of sound, after a frame that ran these ticks and confirmed those.
    pub fn frame(&mut self, simulated: &[&Scene], confirmed: &[&Scene], ears: &Ears) -> &[f32] {
        simulated
            .iter()
            .for_each(|scene| self.mixer.simulated(scene));
        confirmed
            .iter()
            .for_each(|scene| self.mixer.confirmed(scene));
        self.started = self.mixer.start(ears, true);
        for error in self
            .mixer
            .loads
            .drain(..)
            .filter_map(|(_, outcome)| outcome.err())
        {
            warn!("{error}");
        }
        if let MemoryBackend(Some(renderer)) = self.mixer.manager.backend_mut() {
            renderer.on_start_processing();
            renderer.process(&mut self.samples, 2);
        }
        &self.samples
    }

    /// The names of the effects that began in the last tick.
    pub fn started(&self) -> &[String] {
        &self.started
    }

    /// How many effects were sounding when the latest began.
    pub fn voices(&self) -> usize {
        self.mixer.voices.count()
    }

    /// Reads a changed file of the assets again. If it is broken, the last good version stays.
    pub fn reload(&mut self, path: &str) -> Result<(), LoadError> {
        self.mixer.reload(path);
        self.mixer
            .loads
            .drain(..)
            .try_for_each(|(_, outcome)| outcome)
    }
}
