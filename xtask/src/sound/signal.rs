//! One channel of sound, and the oscillators, filters and envelopes that shape it.
//!
//! Times are seconds. A parameter that moves is a function of the time since the sound began.

use std::{
    f32::consts::{PI, TAU},
    ops::{Add, Mul},
};

/// Samples a second.
pub const RATE: f32 = 44_100.0;

/// The number of samples in `seconds`.
pub fn samples(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// The frequency of a MIDI note number.
pub fn hertz(note: i32) -> f32 {
    440.0 * ((note - 69) as f32 / 12.0).exp2()
}

/// A value that starts at `from` and settles on `to`, covering two thirds of the way in `time`.
pub fn glide(from: f32, to: f32, time: f32) -> impl Fn(f32) -> f32 + Copy {
    move |t| to * (from / to).powf((-t / time).exp())
}

/// A sine between -1 and 1, for vibrato and tremolo.
pub fn wobble(rate: f32, t: f32) -> f32 {
    (TAU * rate * t).sin()
}

#[derive(Clone, Copy)]
pub enum Waveform {
    Sine,
    Triangle,
    Saw,
    /// High for this share of each period.
    Pulse(f32),
}

impl Waveform {
    fn at(self, phase: f32, step: f32) -> f32 {
        match self {
            Waveform::Sine => (TAU * phase).sin(),
            Waveform::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
            Waveform::Saw => rounded_saw(phase, step),
            Waveform::Pulse(duty) => {
                rounded_saw(phase, step) - rounded_saw((phase + duty).fract(), step)
            }
        }
    }
}

/// A saw whose drop is spread over two samples, so that high notes do not alias.
fn rounded_saw(phase: f32, step: f32) -> f32 {
    let after = (1.0 - phase / step).max(0.0);
    let before = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}

#[derive(Clone, Default)]
pub struct MonoSamples(pub Vec<f32>);

fn generate(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> MonoSamples {
    let times = (0..samples(seconds)).map(|index| index as f32 / RATE);
    MonoSamples(times.map(&mut sample).collect())
}

pub fn tone(wave: Waveform, seconds: f32, pitch: impl Fn(f32) -> f32) -> MonoSamples {
    let mut phase = 0.0_f32;
    generate(seconds, |t| {
        let step = pitch(t) / RATE;
        phase = (phase + step).fract();
        wave.at(phase, step)
    })
}

/// White noise. Each length has a sequence of its own, and the same one on every run.
pub fn noise(seconds: f32) -> MonoSamples {
    let mut state = seconds.to_bits();
    generate(seconds, |_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state.cast_signed() as f32 / i32::MAX as f32
    })
}

/// A sine bent by another at `ratio` times its pitch. Whole ratios ring, and others clang.
pub fn fm(seconds: f32, pitch: f32, ratio: f32, depth: impl Fn(f32) -> f32) -> MonoSamples {
    generate(seconds, |t| {
        (TAU * pitch * t + depth(t) * wobble(pitch * ratio, t)).sin()
    })
}

/// Something struck: partials at these multiples of `pitch`, of which the higher die first.
pub fn struck(seconds: f32, pitch: f32, partials: &[f32]) -> MonoSamples {
    let partial = |ratio: &f32| {
        tone(Waveform::Sine, seconds / ratio.sqrt(), |_| pitch * ratio).decay() * ratio.powf(-0.7)
    };
    partials
        .iter()
        .map(partial)
        .fold(MonoSamples::default(), Add::add)
}

#[derive(Clone, Copy)]
enum Pass {
    Low,
    Band,
    High,
}

impl MonoSamples {
    fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            *sample = change(index as f32 / RATE, *sample);
        }
        self
    }

    fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE
    }

    pub fn peak(&self) -> f32 {
        self.0
            .iter()
            .fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    pub fn shape(self, gain: impl Fn(f32) -> f32) -> Self {
        self.map(|t, sample| sample * gain(t))
    }

    /// Dies away over its whole length, as a struck thing does.
    pub fn decay(self) -> Self {
        let length = self.seconds();
        self.shape(|t| (-3.5 * t / length).exp() * (1.0 - t / length))
    }

    /// Rises from silence over `attack` and returns to it over the last `release`.
    pub fn fade(self, attack: f32, release: f32) -> Self {
        let length = self.seconds();
        self.shape(|t| (t / attack).min(1.0) * ((length - t) / release).min(1.0))
    }

    pub fn tremolo(self, rate: f32, depth: f32) -> Self {
        self.shape(|t| 1.0 - depth * (0.5 - 0.5 * wobble(rate, t)))
    }

    /// Saturates, which thickens a sound and rounds off its peaks.
    pub fn drive(self, amount: f32) -> Self {
        self.map(|_, sample| (sample * amount).tanh())
    }

    /// Holds each sample for a while: the grit of an old sound chip.
    pub fn crush(mut self, hold: usize) -> Self {
        for run in self.0.chunks_mut(hold) {
            run.fill(run[0]);
        }
        self
    }

    pub fn low(self, cutoff: impl Fn(f32) -> f32) -> Self {
        self.filter(Pass::Low, 0.9, cutoff)
    }

    pub fn high(self, cutoff: f32) -> Self {
        self.filter(Pass::High, 0.7, |_| cutoff)
    }

    pub fn band(self, sharpness: f32, centre: impl Fn(f32) -> f32) -> Self {
        self.filter(Pass::Band, sharpness, centre)
    }

    /// A state-variable filter, which stays stable while its cutoff moves.
    fn filter(self, pass: Pass, sharpness: f32, cutoff: impl Fn(f32) -> f32) -> Self {
        let (mut band_state, mut low_state) = (0.0, 0.0);
        self.map(|t, input| {
            let g = (PI * cutoff(t).min(0.45 * RATE) / RATE).tan();
            let feedback = g + 1.0 / sharpness;
            let high = (input - feedback * band_state - low_state) / (1.0 + g * feedback);
            let band = g * high + band_state;
            let low = g * band + low_state;
            (band_state, low_state) = (g * high + band, g * band + low);
            match pass {
                Pass::Low => low,
                Pass::Band => band,
                Pass::High => high,
            }
        })
    }

    /// Starts later.
    pub fn after(mut self, seconds: f32) -> Self {
        self.0.splice(..0, vec![0.0; samples(seconds)]);
        self
    }

    /// Repeats every `delay`, each time duller and scaled by `feedback`, until it is inaudible.
    pub fn echo(mut self, delay: f32, feedback: f32) -> Self {
        let repeats = 0.004_f32.log(feedback).ceil() as usize;
        let delay = samples(delay);
        self.0.resize(self.0.len() + repeats * delay, 0.0);
        let mut dull = 0.0;
        for index in delay..self.0.len() {
            dull += 0.5 * (self.0[index - delay] - dull);
            self.0[index] += feedback * dull;
        }
        self
    }
}

impl Add for MonoSamples {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.resize(self.0.len().max(other.0.len()), 0.0);
        for (sample, more) in self.0.iter_mut().zip(other.0) {
            *sample += more;
        }
        self
    }
}

impl Mul<f32> for MonoSamples {
    type Output = Self;

    fn mul(self, gain: f32) -> Self {
        self.shape(|_| gain)
    }
}
