//! Loops one piece at a time, and fades from one to the next.

use std::{
    thread::{self, JoinHandle},
    time::Duration,
};

use kira::{
    Decibels, Easing, Tween,
    sound::static_sound::{StaticSoundData, StaticSoundHandle},
    track::TrackHandle,
};
use ochre_files::{GameAssets, LoadError};
use ochre_hot_reload::FileWatcher;

use crate::bank::{decode, index};

const DUCKED: Decibels = Decibels(-12.0);
/// What the [`FileWatcher`] knows the chosen piece as.
const MUSIC: &str = "music";

pub struct Music {
    pub track: TrackHandle,
    name: String,
    /// The chosen piece's file, when it was last looked for.
    path: Option<String>,
    is_newly_chosen: bool,
    /// Decoding a piece takes several frames, so it has a thread.
    loading: Option<JoinHandle<Result<StaticSoundData, LoadError>>>,
    playing: Option<StaticSoundHandle>,
    ducked: bool,
}

fn fade(milliseconds: u64, easing: Easing) -> Tween {
    Tween {
        duration: Duration::from_millis(milliseconds),
        easing,
        ..Tween::default()
    }
}

impl Music {
    pub fn new(track: TrackHandle) -> Self {
        Self {
            track,
            name: String::new(),
            path: None,
            is_newly_chosen: false,
            loading: None,
            playing: None,
            ducked: false,
        }
    }

    /// The piece goes on if it is the one playing. A name without a file is silence.
    pub fn choose(&mut self, name: &str) {
        if self.name != name {
            name.clone_into(&mut self.name);
            self.stop();
            self.is_newly_chosen = true;
        }
    }

    /// Has the next [`reload`](Self::reload) read the piece again if it differs between two assets.
    pub fn follow(&self, old: &GameAssets, new: &GameAssets, watcher: &mut FileWatcher) {
        if self
            .path
            .as_ref()
            .is_some_and(|path| old.read(path) != new.read(path))
        {
            watcher.forget(MUSIC);
        }
    }

    /// Reads the chosen piece if it or its file is new. The old version plays until that succeeds.
    pub fn reload(&mut self, assets: &GameAssets, watcher: &mut FileWatcher) {
        let path = index(assets, "music").remove(&self.name);
        let is_newly_chosen = std::mem::take(&mut self.is_newly_chosen);
        if is_newly_chosen || path != self.path || !watcher.is_current(MUSIC) {
            watcher.forget(MUSIC);
            watcher.watch(MUSIC, path.iter().flat_map(|path| assets.on_disk(path)));
            self.path.clone_from(&path);
            let assets = assets.clone();
            self.loading = path.map(|path| thread::spawn(move || decode(&assets, &path)));
        }
    }

    pub fn duck(&mut self, ducked: bool) {
        if std::mem::replace(&mut self.ducked, ducked) != ducked {
            let (level, tween) = (
                self.level(),
                fade(if ducked { 250 } else { 900 }, Easing::Linear),
            );
            if let Some(playing) = &mut self.playing {
                playing.set_volume(level, tween);
            }
        }
    }

    /// Starts the chosen piece if it has been decoded, or as soon as it has if `wait` is set.
    pub fn start_loaded(&mut self, wait: bool, assets: &GameAssets, watcher: &mut FileWatcher) {
        if self.is_newly_chosen {
            self.reload(assets, watcher);
        }
        let failed = |_| Err(LoadError::new(&self.name, "its decoder failed"));
        if let Some(loading) = self
            .loading
            .take_if(|loading| wait || loading.is_finished())
            && let Some(piece) = watcher.report(MUSIC, loading.join().unwrap_or_else(failed))
        {
            self.stop();
            let piece = piece.loop_region(..).volume(self.level());
            self.playing = self
                .track
                .play(piece.fade_in_tween(fade(400, Easing::OutPowi(4))))
                .ok();
        }
    }

    fn level(&self) -> Decibels {
        if self.ducked {
            DUCKED
        } else {
            Decibels::IDENTITY
        }
    }

    fn stop(&mut self) {
        if let Some(mut playing) = self.playing.take() {
            playing.stop(fade(600, Easing::InPowi(2)));
        }
    }
}
