//! How loud, how high and from which side each noise is heard.

use std::collections::HashMap;

use bevy::math::Vec2;
use kira::Decibels;
use ochre_core::stable_hash;

use serde::Deserialize;

use crate::{Listeners, noise::Noise};

pub const FILE: &str = "sounds/mix.ron";

/// Pixels from a view's centre within which nothing fades.
const NEAR: f32 = 140.0;
/// Pixels at which a sound has faded out: a view's width beyond its edge.
const FAR: f32 = 960.0;
const HALF_VIEW: f32 = 320.0;
/// A sound in one ear alone is tiring on headphones.
const WIDEST_PAN: f32 = 0.75;

/// By the name of a sound, or of its kind.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct MixSettings(HashMap<String, SoundMix>);

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SoundMix {
    /// Decibels. At -60 it does not play.
    gain: i8,
    /// Cents by which the pitch may stray either way.
    vary: u8,
    /// Heard the same wherever it happens.
    everywhere: bool,
}

/// How to play one sound.
#[derive(Clone, Copy)]
pub struct StereoPlace {
    pub amplitude: f32,
    pub pan: f32,
    pub rate: f64,
}

impl MixSettings {
    /// None if it is too far away to hear.
    pub fn place(&self, noise: &Noise, listeners: &Listeners) -> Option<StereoPlace> {
        let setting = self
            .0
            .get(&noise.identity.variant())
            .or_else(|| self.0.get(&*noise.identity.kind));
        let SoundMix {
            gain,
            vary,
            everywhere,
        } = setting.copied().unwrap_or_default();
        let offsets = listeners.0.iter().map(|listener| noise.at - *listener);
        let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let offset = match nearest {
            Some(offset) if !everywhere => offset,
            _ => Vec2::ZERO,
        };
        let nearness = ((FAR - offset.length()) / (FAR - NEAR)).min(1.0);
        // A hash instead of dice, so that a replay and its movie sound as the match did.
        let stray = stable_hash(&(noise.tick, noise.identity.source)) as i16;
        let cents = f64::from(vary) * f64::from(stray) / f64::from(i16::MAX);
        (nearness > 0.0 && f32::from(gain) > Decibels::SILENCE.0).then(|| StereoPlace {
            amplitude: 10_f32.powf(f32::from(gain) / 20.0) * nearness * nearness,
            pan: WIDEST_PAN * (offset.x / HALF_VIEW).clamp(-1.0, 1.0),
            rate: (cents / 1200.0).exp2(),
        })
    }
}
