//! Turns the whole mix down for as long as it would otherwise clip.

use kira::{Frame, effect::Effect, info::Info};

/// One decibel under full scale.
const CEILING: f32 = 0.89;
/// Seconds in which the gain gets two thirds of the way back.
const RELEASE: f64 = 0.15;

/// It acts on the very sample that is too loud, which kira's compressor does not promise, and on
/// both sides alike, so that nothing moves in the stereo field.
#[derive(Default)]
pub struct Limiter {
    reduction: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let kept = (-dt / RELEASE).exp() as f32;
        for frame in frames {
            let peak = frame.left.abs().max(frame.right.abs()).max(CEILING);
            // The dead zone keeps the decay out of subnormal numbers, which are slow.
            let released = if self.reduction < 1e-6 {
                0.0
            } else {
                self.reduction * kept
            };
            self.reduction = released.max(1.0 - CEILING / peak);
            *frame *= 1.0 - self.reduction;
        }
    }
}
