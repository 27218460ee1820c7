//! The layers that effects are built from.

use crate::sound::signal::{MonoSamples, Waveform, fm, glide, hertz, noise, struck, tone, wobble};

/// The weight of a blow: a sine that drops in pitch.
pub fn thump(seconds: f32, from: f32, to: f32) -> MonoSamples {
    tone(Waveform::Sine, seconds, glide(from, to, seconds / 5.0)).decay()
}

/// A burst of noise that darkens as it dies.
pub fn burst(seconds: f32, from: f32, to: f32) -> MonoSamples {
    noise(seconds).low(glide(from, to, seconds / 3.0)).decay()
}

/// An energy weapon's sweep.
pub fn zap(wave: Waveform, seconds: f32, from: f32, to: f32) -> MonoSamples {
    tone(wave, seconds, glide(from, to, seconds / 3.0))
        .low(|_| 6500.0)
        .decay()
}

/// Moving air or gas.
pub fn whoosh(seconds: f32, from: f32, to: f32) -> MonoSamples {
    let air = noise(seconds).band(2.0, glide(from, to, seconds / 2.0));
    air.fade(seconds * 0.2, seconds * 0.7)
}

/// Struck metal.
pub fn clang(seconds: f32, pitch: f32) -> MonoSamples {
    struck(seconds, pitch, &[1.0, 1.51, 2.32, 3.17, 4.43])
}

/// A small mechanism catching.
pub fn click(pitch: f32) -> MonoSamples {
    noise(0.035).band(3.0, |_| pitch * 2.0).decay() + clang(0.07, pitch) * 0.5
}

pub fn gunshot(seconds: f32, crack: f32, body: f32) -> MonoSamples {
    let report = burst(seconds, crack, crack / 9.0) * 1.3 + thump(seconds * 0.7, body * 3.5, body);
    (report + noise(0.012).high(2500.0).decay()).drive(2.2)
}

pub fn explosion(seconds: f32) -> MonoSamples {
    let rumble = burst(seconds, 900.0, 90.0).tremolo(17.0, 0.4) * 4.0;
    let debris = noise(seconds * 0.8)
        .crush(22)
        .low(glide(5000.0, 500.0, seconds / 3.0));
    let blast = burst(0.2, 9000.0, 900.0) + thump(seconds * 0.6, 150.0, 38.0) * 1.2;
    (blast + rumble + debris.decay() * 0.6).drive(2.0)
}

/// A voice: a buzz through the two resonances of a vowel.
pub fn cry(seconds: f32, from: f32, to: f32, vowel: [f32; 2]) -> MonoSamples {
    let pitch = |t| glide(from, to, seconds / 2.0)(t) * (1.0 + 0.04 * wobble(27.0, t));
    let throat = tone(Waveform::Saw, seconds, pitch) + noise(seconds) * 0.25;
    let [first, second] = vowel.map(|formant| throat.clone().band(5.0, |_| formant));
    (first + second * 0.6).drive(1.2).fade(0.012, seconds * 0.7)
}

/// A motor that changes speed.
pub fn servo(seconds: f32, from: f32, to: f32) -> MonoSamples {
    let pitch = glide(from, to, seconds / 2.0);
    let whine = tone(Waveform::Saw, seconds, pitch).band(2.0, |t| pitch(t) * 4.0);
    whine.tremolo(42.0, 0.4).fade(0.03, seconds / 4.0)
}

/// A rising, quickening whine: something is about to go off.
pub fn charge(wave: Waveform, seconds: f32, from: f32, to: f32) -> MonoSamples {
    tone(wave, seconds, |t| from * (to / from).powf(t / seconds))
        .low(|_| 4500.0)
        .shape(|t| 0.65 + 0.35 * wobble(14.0 + 20.0 * t / seconds, t))
        .fade(seconds * 0.4, 0.03)
}

/// The timbres of short tunes.
#[derive(Clone, Copy)]
pub enum Timbre {
    Chip,
    Soft,
    Bell,
    Brass,
}

/// Plays MIDI `notes` one `step` apart, and lets the last ring for `ring`.
pub fn tune(timbre: Timbre, step: f32, ring: f32, notes: &[i32]) -> MonoSamples {
    let play = |tune, (index, &note): (usize, &i32)| {
        let seconds = if index + 1 == notes.len() {
            ring
        } else {
            step * 2.2
        };
        let pitch = hertz(note);
        let sound = match timbre {
            Timbre::Chip => tone(Waveform::Pulse(0.3), seconds, |_| pitch).low(|_| 5000.0),
            Timbre::Soft => tone(Waveform::Triangle, seconds, |_| pitch),
            Timbre::Bell => fm(seconds, pitch, 3.0, glide(1.6, 0.2, 0.1)),
            Timbre::Brass => (tone(Waveform::Saw, seconds, |_| pitch * 1.003)
                + tone(Waveform::Saw, seconds, |_| pitch * 0.499))
            .low(glide(pitch * 8.0, pitch * 3.0, 0.2)),
        };
        tune + sound.decay().fade(0.003, 0.01).after(step * index as f32)
    };
    notes.iter().enumerate().fold(MonoSamples::default(), play)
}
