//! Plays a piece into a loop. Whatever rings past its end sounds at its start, so it has no seam.

use std::collections::HashMap;

use super::{
    instruments::Instrument,
    notation::{self, BAR},
};
use crate::sound::signal::{MonoSamples, hertz, samples};

/// An instrument and the line that it plays.
pub type InstrumentPart = (Instrument, &'static str);

pub struct Composition {
    pub beats_per_minute: f32,
    /// How late every second sixteenth comes, as a share of one.
    pub swing: f32,
    /// Seconds in which the room's sound dies away.
    pub room: f32,
    pub sections: Vec<MusicSection>,
}

pub struct MusicSection {
    chords: Vec<&'static str>,
    parts: Vec<InstrumentPart>,
}

/// Groups of parts playing together over `chords`, one to a bar.
pub fn section(chords: &'static str, groups: &[&[InstrumentPart]]) -> MusicSection {
    MusicSection {
        chords: chords.split_whitespace().collect(),
        parts: groups.concat(),
    }
}

impl Composition {
    /// The left and right channels.
    pub fn render(&self) -> [MonoSamples; 2] {
        let sixteenth = 15.0 / self.beats_per_minute;
        let bars: usize = self
            .sections
            .iter()
            .map(|section| section.chords.len())
            .sum();
        let silence = MonoSamples(vec![0.0; samples((bars * BAR) as f32 * sixteenth)]);
        let [mut left, mut right, mut send] = [(); 3].map(|()| silence.clone());
        let mut played = HashMap::new();
        let mut first_step = 0;
        for MusicSection { chords, parts } in &self.sections {
            for &(instrument, line) in parts {
                let mix = instrument.mix();
                for note in notation::read(line, chords, mix.lowest) {
                    let sound = played
                        .entry((instrument, note.pitch, note.length))
                        .or_insert_with(|| {
                            instrument.play(hertz(note.pitch), note.length as f32 * sixteenth)
                        });
                    let step =
                        (first_step + note.start) as f32 + self.swing * (note.start % 2) as f32;
                    let gain = mix.level * note.strength;
                    let mut place = |delay: f32, gain: f32, pan: f32| {
                        let start = samples((step + delay) * sixteenth);
                        add_looped(&mut left, sound, start, gain * (1.0 - pan).sqrt());
                        add_looped(&mut right, sound, start, gain * (1.0 + pan).sqrt());
                    };
                    place(0.0, gain, mix.pan);
                    if mix.echoes {
                        place(3.0, gain * 0.25, -0.8);
                        place(6.0, gain * 0.12, 0.8);
                    }
                    add_looped(
                        &mut send,
                        sound,
                        samples(step * sixteenth),
                        gain * mix.reverb,
                    );
                }
            }
            first_step += chords.len() * BAR;
        }
        for (side, size) in [(&mut left, 1.0), (&mut right, 1.037)] {
            add_looped(
                side,
                &reverberate(&send, size, self.room),
                samples(0.02),
                1.0,
            );
        }
        [left, right]
    }
}

fn add_looped(track: &mut MonoSamples, sound: &MonoSamples, start: usize, gain: f32) {
    let length = track.0.len();
    for (index, sample) in sound.0.iter().enumerate() {
        track.0[(start + index) % length] += sample * gain;
    }
}

/// Echoes at unrelated delays, smeared by all-pass filters.
fn reverberate(dry: &MonoSamples, size: f32, seconds: f32) -> MonoSamples {
    let dry = dry.clone().high(250.0) * 0.16;
    let wall = |delay: f32| {
        dry.clone()
            .echo(delay * size, 0.001_f32.powf(delay / seconds))
    };
    let walls = [0.0313, 0.0379, 0.0419, 0.0473, 0.0539, 0.0611].map(wall);
    let mut wet = walls
        .into_iter()
        .fold(MonoSamples::default(), |all, wall| all + wall);
    for delay in [0.0123, 0.0077, 0.0031] {
        let mut memory = vec![0.0; samples(delay * size)];
        for (sample, slot) in wet.0.iter_mut().zip((0..memory.len()).cycle()) {
            let stored = *sample + 0.6 * memory[slot];
            *sample = memory[slot] - 0.6 * stored;
            memory[slot] = stored;
        }
    }
    wet
}
