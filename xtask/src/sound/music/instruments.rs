//! The band: how each instrument sounds, and where it sits in the mix.

use crate::sound::signal::{MonoSamples, Waveform::*, fm, glide, noise, struck, tone, wobble};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Instrument {
    Horn,
    Lead,
    Whistle,
    Twang,
    Marimba,
    Bell,
    Arp,
    Pad,
    Stab,
    Bass,
    Growl,
    Kick,
    Snare,
    Tom,
    Hat,
    Cymbal,
    Anvil,
}

/// How an instrument sits in the mix.
pub struct ChannelStrip {
    pub level: f32,
    /// From -1, left, to 1.
    pub pan: f32,
    pub reverb: f32,
    /// Whether each note comes back, in time, from the left and then the right.
    pub echoes: bool,
    /// The MIDI note from which it builds chords.
    pub lowest: i32,
}

impl Instrument {
    pub fn mix(self) -> ChannelStrip {
        let (level, pan, reverb, echoes, lowest) = match self {
            Self::Horn => (0.26, 0.0, 0.5, true, 55),
            Self::Lead => (0.24, 0.05, 0.35, true, 60),
            Self::Whistle => (0.24, -0.1, 0.7, true, 72),
            Self::Twang => (0.42, 0.25, 0.45, true, 50),
            Self::Marimba => (0.36, -0.25, 0.5, true, 55),
            Self::Bell => (0.3, 0.2, 0.8, true, 67),
            Self::Arp => (0.15, -0.4, 0.35, true, 55),
            Self::Pad => (0.055, 0.0, 1.0, false, 55),
            Self::Stab => (0.13, 0.45, 0.4, false, 55),
            Self::Bass => (0.36, 0.0, 0.0, false, 33),
            Self::Growl => (0.27, 0.0, 0.05, false, 31),
            Self::Kick => (0.62, 0.0, 0.03, false, 33),
            Self::Snare => (0.42, 0.05, 0.35, false, 54),
            Self::Tom => (0.42, -0.3, 0.4, false, 41),
            Self::Hat => (0.15, 0.35, 0.1, false, 60),
            Self::Cymbal => (0.16, -0.35, 0.4, false, 60),
            Self::Anvil => (0.12, 0.5, 0.8, false, 79),
        };
        ChannelStrip {
            level,
            pan,
            reverb,
            echoes,
            lowest,
        }
    }

    /// One note at `pitch` hertz, held for `held` seconds.
    pub fn play(self, pitch: f32, held: f32) -> MonoSamples {
        // Vibrato comes in late, as a player's does.
        let sung =
            |t: f32| pitch * (1.0 + 0.007 * (t * 3.0 - 0.4).clamp(0.0, 1.0) * wobble(5.5, t));
        let saws = |seconds, spread: f32| {
            tone(Saw, seconds, |t| sung(t) * (1.0 + spread))
                + tone(Saw, seconds, |t| sung(t) * (1.0 - spread)).after(0.003) * 0.7
        };
        let sub = || tone(Sine, held, |_| pitch);
        let sound = match self {
            Self::Horn => saws(held + 0.1, 0.002)
                .low(glide(pitch, pitch * 4.5, 0.05))
                .fade(0.02, 0.14),
            Self::Lead => (tone(Pulse(0.3), held + 0.03, sung) * 0.7
                + saws(held + 0.03, 0.003) * 0.35)
                .low(glide(6500.0, 3200.0, 0.15))
                .fade(0.006, 0.06),
            Self::Whistle => {
                let breath = noise(held + 0.05).band(12.0, |_| pitch) * 0.08;
                let scooped = |t| sung(t) * glide(0.95, 1.0, 0.03)(t);
                (tone(Sine, held + 0.05, scooped).drive(1.2) + breath).fade(0.035, 0.1)
            }
            Self::Twang => {
                let string = tone(Pulse(0.17), held + 0.5, |t| {
                    sung(t) * glide(1.015, 1.0, 0.03)(t)
                });
                string
                    .low(glide(7000.0, pitch * 3.5, 0.12))
                    .decay()
                    .drive(1.6)
            }
            Self::Marimba => struck(0.55, pitch, &[1.0, 3.98, 9.2]),
            Self::Bell => (fm(held + 1.0, pitch, 4.0, glide(1.5, 0.15, 0.2))
                + struck(0.4, pitch * 2.0, &[1.0, 2.76]) * 0.3)
                .decay(),
            Self::Arp => tone(Pulse(0.25), held + 0.16, |_| pitch)
                .low(glide(6000.0, 1100.0, 0.08))
                .decay(),
            Self::Pad => (saws(held + 0.6, 0.004)
                + tone(Triangle, held + 0.6, |_| pitch * 2.0) * 0.5)
                .low(|t| 1500.0 + 500.0 * wobble(0.3, t))
                .fade(0.35, 0.7),
            Self::Stab => saws(held + 0.15, 0.005)
                .low(glide(5500.0, 1200.0, 0.1))
                .decay(),
            Self::Bass => (tone(Saw, held, |_| pitch).low(glide(1900.0, 380.0, 0.08)) * -0.7
                + sub() * 0.6)
                .shape(glide(1.0, 0.6, 0.15))
                .fade(0.003, 0.03),
            Self::Growl => (saws(held, 0.006).low(glide(2400.0, 450.0, 0.1)).drive(2.2) * -0.6
                + sub() * 0.6)
                .fade(0.003, 0.035),
            Self::Kick => (tone(Sine, 0.28, glide(210.0, 50.0, 0.025)).decay()
                + noise(0.01).low(|_| 5000.0).decay() * 0.4)
                .drive(1.6),
            Self::Snare => (noise(0.24).high(900.0).low(|_| 8500.0).decay()
                + tone(Triangle, 0.13, glide(300.0, pitch, 0.015)).decay() * 0.8)
                .drive(1.5),
            Self::Tom => (tone(Sine, 0.45, glide(pitch * 2.0, pitch, 0.05))
                + noise(0.08).low(|_| 1500.0).decay())
            .decay(),
            Self::Hat => noise(0.075).high(6500.0).decay(),
            Self::Cymbal => (noise(2.2) + fm(2.2, 3130.0, 1.41, |_| 6.0) * 0.25)
                .high(4200.0)
                .decay(),
            Self::Anvil => {
                struck(0.5, pitch, &[1.0, 2.0, 2.71, 4.13, 5.6]) + noise(0.02).high(3000.0).decay()
            }
        };
        sound.fade(0.0015, 0.005)
    }
}
