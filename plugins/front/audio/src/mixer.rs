//! From scenes to sound, on any of kira's backends.

use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    backend::Backend,
    track::{MainTrackBuilder, TrackBuilder},
};
use ochre_core::LevelPhase;
use ochre_files::GameAssets;
use ochre_hot_reload::FileWatcher;
use ochre_scene::{Once, Scene};

use crate::{
    Listeners, MenuSound, Volumes,
    bank::SoundBank,
    limiter::Limiter,
    mix_settings::{self, MixSettings},
    music::Music,
    noise::{self, Noise},
    voices::Voices,
};

const TITLE: &str = "title";

pub struct Mixer<B: Backend> {
    pub manager: AudioManager<B>,
    pub voices: Voices,
    assets: GameAssets,
    bank: SoundBank,
    mix_settings: MixSettings,
    music: Music,
    once: Once<noise::NoiseKey>,
    waiting: Vec<Noise>,
}

pub fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    pub fn new(assets: GameAssets, watcher: &mut FileWatcher) -> Result<Self, B::Error> {
        let main_track_builder =
            MainTrackBuilder::new().with_built_effect(Box::<Limiter>::default());
        let mut manager = AudioManager::new(AudioManagerSettings {
            main_track_builder,
            ..Default::default()
        })?;
        let mut track = || {
            manager
                .add_sub_track(TrackBuilder::new())
                .expect("there is room for two tracks")
        };
        let (voices, music) = (Voices::new(track()), Music::new(track()));
        let mut mixer = Self {
            manager,
            voices,
            bank: SoundBank::new(&assets, watcher),
            assets,
            mix_settings: MixSettings::default(),
            music,
            once: Once::default(),
            waiting: Vec::new(),
        };
        mixer.set_volumes(Volumes::default());
        mixer.reload(watcher);
        Ok(mixer)
    }

    pub fn set_volumes(
        &mut self,
        Volumes {
            master,
            music,
            effects,
        }: Volumes,
    ) {
        // Squared, a slider's steps sound about even.
        let level = |share: f32| (master * share).clamp(0.0, 1.0).powi(2);
        self.voices
            .track
            .set_volume(decibels(level(effects)), Tween::default());
        self.music
            .track
            .set_volume(decibels(level(music)), Tween::default());
    }

    pub fn simulated(&mut self, scene: &Scene) {
        self.waiting.extend(
            self.once
                .fresh(scene.tick, noise::immediate(scene), |noise| noise.identity),
        );
    }

    pub fn confirmed(&mut self, scene: &Scene) {
        self.once.confirm(scene.tick);
        self.waiting.extend(noise::verdicts(scene));
        let credits = scene.phase == LevelPhase::Credits;
        self.music
            .duck(scene.phase != LevelPhase::Playing && !credits);
        // `Leaving` can follow the credits, and is too short for a piece of its own.
        if scene.phase != LevelPhase::Leaving {
            self.music
                .choose(if credits { TITLE } else { &scene.map.music });
        }
    }

    /// No match is running.
    pub fn idle(&mut self) {
        self.once = Once::default();
        self.music.duck(false);
        self.music.choose(TITLE);
    }

    pub fn menu(&mut self, sound: MenuSound) {
        self.waiting.push(Noise::menu(sound.name()));
    }

    /// Takes its sounds from other assets, as when a mod is switched or a host's match begins.
    pub fn use_assets(&mut self, assets: GameAssets, watcher: &mut FileWatcher) {
        self.bank = SoundBank::new(&assets, watcher);
        self.music.follow(&self.assets, &assets, watcher);
        self.assets = assets;
        watcher.forget(mix_settings::FILE);
    }

    /// Reads the files that are new or changed. Where one is broken, the last good version stays.
    pub fn reload(&mut self, watcher: &mut FileWatcher) {
        if !watcher.is_current(mix_settings::FILE)
            && let Some(mix_settings) =
                watcher.load(&self.assets, mix_settings::FILE, |file| file.ron())
        {
            self.mix_settings = mix_settings;
        }
        self.bank.reload(&self.assets, watcher);
        self.music.reload(&self.assets, watcher);
    }

    /// Starts all that has come since the last call, and returns the names of the effects.
    pub fn start(
        &mut self,
        listeners: &Listeners,
        wait_for_music: bool,
        watcher: &mut FileWatcher,
    ) -> Vec<String> {
        self.music
            .start_loaded(wait_for_music, &self.assets, watcher);
        let place = |noise: Noise| {
            let name = self.bank.name(&noise.identity);
            self.mix_settings
                .place(&noise, listeners)
                .map(|placement| (name, placement))
        };
        let mut audible: Vec<_> = self.waiting.drain(..).filter_map(place).collect();
        audible.sort_by(|(_, a), (_, b)| b.amplitude.total_cmp(&a.amplitude));
        let mut started = Vec::new();
        for (name, placement) in audible {
            // Copies that start together, such as a shotgun's impacts, would only be one loud one.
            if !started.contains(&name)
                && let Some(sound) = self.bank.get(&name, &self.assets, watcher)
                && self.voices.start(&name, sound, placement)
            {
                started.push(name);
            }
        }
        started
    }
}
