//! The mixer on a clock of ticks, writing to memory.

use std::convert::Infallible;

use kira::backend::{Backend, Renderer};
use ochre_core::TICKS_PER_SECOND;
use ochre_files::{GameAssets, LoadError};
use ochre_hot_reload::FileWatcher;
use ochre_scene::Scene;

use crate::{Listeners, Volumes, mixer::Mixer};

/// Needs no sound device, and gives the same samples for the same scenes.
pub struct OfflineMixer {
    mixer: Mixer<MemoryBackend>,
    watcher: FileWatcher,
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

    /// A mixer at the default [`Volumes`], with nothing playing.
    pub fn new(assets: &GameAssets) -> Self {
        let mut watcher = FileWatcher::default();
        let Ok(mixer) = Mixer::new(assets.clone(), &mut watcher);
        let samples = vec![0.0; 2 * (Self::RATE / TICKS_PER_SECOND) as usize];
        Self {
            mixer,
            watcher,
            samples,
            started: Vec::new(),
        }
    }

    /// Fades quickly to these volumes.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.mixer.set_volumes(volumes);
    }

    /// The sound of one final tick: left and right samples in turn.
    pub fn tick(&mut self, scene: &Scene, listeners: &Listeners) -> &[f32] {
        self.frame(&[scene], &[scene], listeners)
    }

    /// One tick's worth of sound, after a frame that ran these ticks and confirmed those.
    pub fn frame(
        &mut self,
        simulated: &[&Scene],
        confirmed: &[&Scene],
        listeners: &Listeners,
    ) -> &[f32] {
        simulated
            .iter()
            .for_each(|scene| self.mixer.simulated(scene));
        confirmed
            .iter()
            .for_each(|scene| self.mixer.confirmed(scene));
        self.started = self.mixer.start(listeners, true, &mut self.watcher);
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

    /// Reads the files that are new or changed, and returns what is wrong with any. Where one is
    /// broken, the last good version stays.
    pub fn reload(&mut self) -> Vec<LoadError> {
        self.watcher.poll();
        self.mixer.reload(&mut self.watcher);
        self.watcher.errors().cloned().collect()
    }
}
