//! The rules' exact numbers as the floats that drawing uses.

use std::f32::consts::TAU;

use bevy::prelude::*;
use ochre_core::{Aabb, Angle, Fx, TICKS_PER_SECOND, V2};

pub(crate) const TICK_RATE: f32 = TICKS_PER_SECOND as f32;

/// A position or a size of the rules, as floats.
pub fn point(at: V2) -> Vec2 {
    Vec2::new(at.x.to_num(), at.y.to_num())
}

/// A non-finite part becomes zero.
pub(crate) fn exact(at: Vec2) -> V2 {
    let part = |value: f32| Fx::checked_from_num(value).unwrap_or_default();
    V2::new(part(at.x), part(at.y))
}

pub(crate) fn area(bounds: Aabb) -> Rect {
    Rect::from_corners(point(bounds.min), point(bounds.max))
}

/// The box of `size` whose bottom centre is `foot`.
pub(crate) fn standing(foot: Vec2, size: Vec2) -> Rect {
    let corner = foot + Vec2::X * size.x / 2.0;
    Rect::from_corners(corner - size, corner)
}

pub(crate) fn radians(steps: i32) -> f32 {
    steps as f32 * TAU / Angle::STEPS as f32
}

/// Rounds to one of 32 directions, so that a turning sprite's pixels do not crawl.
pub(crate) fn coarse(angle: f32) -> f32 {
    const STEP: f32 = TAU / 32.0;
    (angle / STEP).round() * STEP
}
