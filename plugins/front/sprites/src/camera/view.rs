//! One camera: its part of the screen, and how it moves.

use bevy::prelude::*;
use ochre_core::{Slot, Slots};

use super::{VIEW_SIZE, subjects::Subject};
use crate::Stage;

/// How quickly the camera closes on its goal, across and down, per second.
const FOLLOW_RATE: Vec2 = Vec2::new(5.5, 5.0);
const ZOOM_RATE: f32 = 16.0;
const SETTLE_RATE: f32 = 9.0;
/// However fast they go, subjects stay this share of the view away from its edges.
const MARGIN: Vec2 = Vec2::new(0.08, 0.15);

/// The parts of the screen. There is always at least one, after the first frame.
#[derive(Resource, Debug)]
pub struct Views {
    size: UVec2,
    pub(super) views: Vec<View>,
}

impl Default for Views {
    fn default() -> Self {
        Self {
            size: VIEW_SIZE,
            views: Vec::new(),
        }
    }
}

impl Views {
    /// The whole screen, in physical pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// A window does this by itself.
    pub fn resize(&mut self, size: UVec2) {
        self.size = size.max(UVec2::splat(16));
    }

    /// Each view: one, or several on a split screen.
    pub fn iter(&self) -> impl Iterator<Item = &View> + Clone {
        self.views.iter()
    }

    /// The view that follows this player.
    pub fn of(&self, slot: Slot) -> Option<&View> {
        self.iter().find(|view| view.slots.contains(slot))
    }

    /// Whether any view shows something of `area`.
    pub(crate) fn see(&self, area: Rect) -> bool {
        self.iter()
            .any(|view| area.min.cmple(view.area.max).all() && area.max.cmpge(view.area.min).all())
    }

    /// Shakes each view by up to `pixels`: less the farther it is from `at`.
    pub(crate) fn shake(&mut self, at: Vec2, pixels: f32) {
        for view in &mut self.views {
            let nearness = 1.2 - view.area.center().distance(at) / VIEW_SIZE.x as f32 * 1.6;
            view.shake = view.shake.max(pixels * nearness.min(1.0));
        }
    }
}

/// One camera's picture of the world, and where on the screen it goes.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Its part of the screen.
    pub rect: Rect,
    /// The players that it follows.
    pub slots: Slots,
    /// Screen pixels to one of the world's: a whole number, except during a zoom.
    pub scale: f32,
    area: Rect,
    /// Where it looks, before rounding and shake. None until it has had something to follow.
    centre: Option<Vec2>,
    /// Where its first subject was on the last frame.
    followed: Vec2,
    shake: f32,
}

impl View {
    pub(super) fn new(rect: Rect, scale: f32) -> Self {
        let area = Rect::from_corners(Vec2::ZERO, rect.size() / scale);
        Self {
            rect,
            slots: default(),
            scale,
            area,
            centre: None,
            followed: Vec2::ZERO,
            shake: 0.0,
        }
    }

    /// The part of the world that it shows.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Where a point of the world is on the screen. It may be outside this view.
    pub fn to_screen(&self, world: Vec2) -> Vec2 {
        self.rect.min + (world - self.area.min) * self.scale
    }

    /// The point of the world that this view puts at a place on the screen.
    pub fn to_world(&self, screen: Vec2) -> Vec2 {
        self.area.min + (screen - self.rect.min) / self.scale
    }

    /// Takes another part of the screen without moving the picture.
    pub(super) fn moved_to(&self, rect: Rect) -> Self {
        let shift = (rect.center() - self.rect.center()) / self.scale;
        Self {
            rect,
            centre: self.centre.map(|centre| centre + shift),
            ..*self
        }
    }

    pub(super) fn zoom_towards(&mut self, scale: f32, seconds: f32) {
        self.scale.smooth_nudge(&scale, ZOOM_RATE, seconds);
        if (self.scale - scale).abs() < 0.01 {
            self.scale = scale;
        }
    }

    /// This frame's shake, which then dies down.
    pub(super) fn shaking(&mut self, stage: &Stage) -> Vec2 {
        self.shake.smooth_nudge(&0.0, SETTLE_RATE, stage.elapsed());
        let swing = |rate: f64| (stage.clock() * rate).sin() as f32;
        Vec2::new(swing(1.9), swing(2.3)) * self.shake
    }

    pub(super) fn follow(&mut self, subjects: &[Subject], limits: Rect, seconds: f32, shake: Vec2) {
        let half = self.rect.half_size() / self.scale;
        let inside = |centre| between(centre, limits.min + half, limits.max - half);
        let seen = subjects
            .iter()
            .filter_map(|subject| Some((subject.at?, subject.lead)));
        let span = seen
            .clone()
            .fold(Rect::EMPTY, |span, (at, _)| span.union_point(at));
        let mut centre = self.centre.unwrap_or(limits.center());
        let mut locking = Vec2::ZERO;
        if let Some((first, _)) = seen.clone().next() {
            let lead = seen.map(|(_, lead)| lead).sum::<Vec2>() / subjects.len() as f32;
            let mut goal = span.center() + lead.clamp(-half / 2.0, half / 2.0);
            let zone = (subjects[0].zone)
                .filter(|zone| subjects.iter().all(|other| other.zone == Some(*zone)));
            if let Some(zone) = zone {
                goal = between(goal, zone.min + half, zone.max - half);
            }
            let is_near = |centre: &Vec2| (goal - *centre).abs().cmplt(half * 3.0).all();
            let from = self.centre.filter(is_near).unwrap_or(goal);
            let eased = goal + (from - goal) * (-FOLLOW_RATE * seconds).exp();
            let reach = if zone.is_some() {
                half
            } else {
                half * (1.0 - 2.0 * MARGIN)
            };
            centre = inside(between(eased, span.max - reach, span.min + reach));

            // Rounded apart, a camera and the runner that it keeps pace with would jitter against
            // each other. So it takes on their rounding, by as much as it shares their speed.
            let pace = (centre - from) / (first - self.followed);
            let pace = Vec2::select(pace.is_finite_mask(), pace, Vec2::ZERO);
            locking = (first.round() - first) * pace.clamp(Vec2::ZERO, Vec2::ONE);
            (self.centre, self.followed) = (Some(centre), first);
        }
        let corner = match self.scale.fract() {
            0.0 => between(
                (centre + locking + shake - half).round(),
                limits.min,
                (limits.max - half * 2.0).floor(),
            )
            .floor(),
            _ => inside(centre + shake) - half,
        };
        self.area = Rect::from_corners(corner, corner + half * 2.0);
    }
}

/// Clamps, or takes the middle where the bounds have crossed.
fn between(value: Vec2, low: Vec2, high: Vec2) -> Vec2 {
    Vec2::select(
        low.cmple(high),
        value.max(low).min(high),
        low.midpoint(high),
    )
}
