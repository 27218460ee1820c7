//! Shares the screen: one view while everyone fits in it, and one each when they part.

use bevy::prelude::*;
use ochre_core::Slots;

use super::{View, subjects::Subject};

/// Players split when they span this much of a whole screen, and join again at the smaller share,
/// where their two halves would show nearly the same picture.
const SPLIT_AT: Vec2 = Vec2::new(0.8, 0.66);
const JOIN_AT: Vec2 = Vec2::new(0.5, 0.45);

pub(super) struct SplitPane {
    pub rect: Rect,
    pub scale: f32,
    pub subjects: Vec<Subject>,
}

impl SplitPane {
    /// Its view as it was, or a new one that starts on what that part of the screen was showing.
    pub fn view(&self, old: &[View]) -> View {
        let slots: Slots = self
            .subjects
            .iter()
            .filter_map(|subject| subject.slot)
            .collect();
        let shares_a_player = |view: &&View| slots.iter().any(|slot| view.slots.contains(slot));
        let mut view = match old.iter().find(shares_a_player).or(old.first()) {
            Some(view) => view.moved_to(self.rect),
            None => View::new(self.rect, self.scale),
        };
        view.slots = slots;
        view
    }
}

pub(super) fn arrange(
    screen: Vec2,
    scale: f32,
    subjects: &[Subject],
    old: &[View],
    can_split: bool,
) -> Vec<SplitPane> {
    let places = subjects.iter().filter_map(|subject| subject.at);
    let span = places
        .fold(Rect::EMPTY, |span, at| span.union_point(at))
        .size()
        * scale
        / screen;
    let limit = if old.len() > 1 { JOIN_AT } else { SPLIT_AT };
    let part = |min: [f32; 2], max: [f32; 2]| {
        // A line of the screen's own colour is left between the panes.
        let gap = |edge: Vec2| (edge.fract_gl() * 2.0 * (scale / 2.0).ceil()).round();
        let [min, max] = [min, max].map(Vec2::from);
        Rect::from_corners(
            (min * screen).round() + gap(min),
            (max * screen).round() - gap(max),
        )
    };
    if !can_split || span.cmple(limit).all() {
        return vec![SplitPane {
            rect: part([0.0, 0.0], [1.0, 1.0]),
            scale,
            subjects: subjects.into(),
        }];
    }

    let mut subjects = subjects.to_vec();
    let rects = if subjects.len() == 2 {
        // Each takes the side that they left by, and keeps it.
        let (is_stacked, order) = match old {
            [first, second] => (first.rect.min.x == second.rect.min.x, Some(first.slots)),
            _ => (span.y / limit.y > span.x / limit.x, None),
        };
        let along = |subject: &Subject| match order {
            Some(first) => f32::from(!subject.slot.is_some_and(|slot| first.contains(slot))),
            None => subject.at.unwrap_or_default()[usize::from(is_stacked)],
        };
        subjects.sort_by(|one, other| along(one).total_cmp(&along(other)));
        match is_stacked {
            true => vec![part([0.0, 0.0], [1.0, 0.5]), part([0.0, 0.5], [1.0, 1.0])],
            false => vec![part([0.0, 0.0], [0.5, 1.0]), part([0.5, 0.0], [1.0, 1.0])],
        }
    } else {
        let third_ends = if subjects.len() == 3 { 1.0 } else { 0.5 };
        vec![
            part([0.0, 0.0], [0.5, 0.5]),
            part([0.5, 0.0], [1.0, 0.5]),
            part([0.0, 0.5], [third_ends, 1.0]),
            part([0.5, 0.5], [1.0, 1.0]),
        ]
    };
    let scale = (scale * if subjects.len() == 2 { 0.66 } else { 0.5 }).ceil();
    let pane = |(rect, subject)| SplitPane {
        rect,
        scale,
        subjects: vec![subject],
    };
    rects.into_iter().zip(subjects).map(pane).collect()
}
