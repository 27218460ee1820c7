//! The effects that are sounding, of which there are only ever a few.

use kira::{
    Panning, Tween,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
    track::TrackHandle,
};

use crate::{mix_settings::StereoPlace, mixer::decibels};

/// How many effects may sound at once.
pub const MAX_VOICES: usize = 24;
/// More copies of one sound add loudness and no meaning.
const MAX_COPIES: usize = 4;

pub struct Voices {
    pub track: TrackHandle,
    sounding: Vec<Voice>,
}

struct Voice {
    name: String,
    handle: StaticSoundHandle,
    amplitude: f32,
    seconds: f64,
}

impl Voice {
    /// Effects die away, so the less is left of one, the less it is missed.
    fn prominence(&self) -> f32 {
        self.amplitude * (1.0 - self.handle.position() / self.seconds) as f32
    }
}

impl Voices {
    pub fn new(track: TrackHandle) -> Self {
        Self {
            track,
            sounding: Vec::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.sounding.len()
    }

    /// When there is no room, it takes the place of the least prominent voice or is left out.
    /// Returns whether it plays.
    pub fn start(&mut self, name: &str, sound: &StaticSoundData, placement: StereoPlace) -> bool {
        let StereoPlace {
            amplitude,
            pan,
            rate,
        } = placement;
        self.sounding
            .retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        let crowded = self
            .sounding
            .iter()
            .filter(|voice| voice.name == name)
            .count()
            >= MAX_COPIES;
        if crowded || self.sounding.len() >= MAX_VOICES {
            let rivals = self
                .sounding
                .iter()
                .enumerate()
                .filter(|(_, voice)| !crowded || voice.name == name);
            let weakest = rivals
                .map(|(index, voice)| (index, voice.prominence()))
                .filter(|(_, prominence)| *prominence < amplitude)
                .min_by(|(_, a), (_, b)| a.total_cmp(b));
            let Some((index, _)) = weakest else {
                return false;
            };
            self.sounding.remove(index).handle.stop(Tween::default());
        }
        let placed = sound
            .volume(decibels(amplitude))
            .panning(Panning(pan))
            .playback_rate(rate);
        let Ok(handle) = self.track.play(placed) else {
            return false;
        };
        let seconds = sound.duration().as_secs_f64();
        self.sounding.push(Voice {
            name: name.into(),
            handle,
            amplitude,
            seconds,
        });
        true
    }
}
