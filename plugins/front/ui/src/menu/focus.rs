//! Which row of a menu has the focus, and what is being done to it this frame.

use bevy::{ecs::system::SystemParam, input::mouse::AccumulatedMouseScroll, prelude::*};

use super::gestures::{Gesture, Keystroke, Keystrokes};
use crate::kit::Hotspot;

/// A place in a menu.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    pub row: usize,
    pub column: usize,
    /// The first row in view.
    pub top: usize,
}

#[derive(Resource, Default)]
pub struct Focus {
    pub cursor: Cursor,
    /// How many cells each row had when last drawn.
    pub shape: Vec<usize>,
    /// This frame's stroke, until something uses it.
    pub stroke: Keystroke,
    /// Where the mouse holds the focused row's bar, from 0 to 1.
    pub dragged: Option<f32>,
    /// While text is typed, keys that type do not also move the focus.
    pub typing: bool,
    /// While a button is being bound, no gesture reaches the menu.
    pub capturing: bool,
}

impl Focus {
    /// Uses up this frame's gesture if it is that one.
    pub fn take(&mut self, gesture: Gesture) -> bool {
        self.stroke
            .gesture
            .take_if(|made| *made == gesture)
            .is_some()
    }

    /// Follows this frame's move, unless it is sideways in a row of one cell, which steps a value.
    fn follow(&mut self) {
        let (Some(Gesture::Move(step)), Some(&cells)) =
            (self.stroke.gesture, self.shape.get(self.cursor.row))
        else {
            return;
        };
        let wrap =
            |at: usize, by: i32, count: usize| (at as i32 + by).rem_euclid(count as i32) as usize;
        let Cursor { row, column, .. } = &mut self.cursor;
        *row = wrap(*row, step.y, self.shape.len());
        *column = wrap(*column, step.x, cells) * self.shape[*row] / cells;
        if step.y != 0 || cells > 1 {
            self.stroke.gesture = None;
        }
    }
}

pub(super) fn take_stroke(mut focus: ResMut<Focus>, mut strokes: ResMut<Keystrokes>) {
    if focus.capturing {
        strokes.0.clear();
    }
    focus.stroke = strokes.0.pop_front().unwrap_or_default();
    if focus.typing && focus.stroke.typed.is_some() {
        focus.stroke.gesture = None;
    }
    focus.follow();
}

#[derive(SystemParam)]
pub(super) struct Mouse<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    wheel: Res<'w, AccumulatedMouseScroll>,
    last_place: Local<'s, Option<Vec2>>,
}

pub(super) fn follow_mouse(
    mut mouse: Mouse,
    hotspots: Query<(&Hotspot, &ComputedNode, &UiGlobalTransform)>,
    mut focus: ResMut<Focus>,
    mut strokes: ResMut<Keystrokes>,
) {
    let held = mouse.buttons.pressed(MouseButton::Left);
    let was_dragging = focus.dragged.take().is_some() && held;
    if focus.capturing {
        return;
    }
    let Some(place) = mouse.window.physical_cursor_position() else {
        return;
    };
    // A menu that opens under a resting mouse keeps its own focus.
    let moved = mouse
        .last_place
        .replace(place)
        .is_some_and(|last| last != place);
    let clicked = mouse.buttons.just_pressed(MouseButton::Left);
    let cleared = mouse.buttons.just_pressed(MouseButton::Right);
    if mouse.wheel.delta.y != 0.0 && !focus.shape.is_empty() {
        let row = focus
            .cursor
            .row
            .saturating_add_signed(-mouse.wheel.delta.y.signum() as isize);
        focus.cursor.row = row.min(focus.shape.len() - 1);
    }
    if !(moved || held || clicked || cleared) {
        return;
    }
    let is_dragged = |spot| {
        was_dragging
            && spot
                == Hotspot::Track {
                    row: focus.cursor.row,
                }
    };
    let innermost = hotspots
        .iter()
        .filter(|(spot, node, at)| {
            is_dragged(**spot) || !was_dragging && node.contains_point(**at, place)
        })
        .min_by_key(|(_, node, _)| node.size.x as i32);
    let Some((spot, node, at)) = innermost else {
        return;
    };
    let (row, column, gesture) = match *spot {
        Hotspot::Cell { row, column } => (row, column, Some(Gesture::Accept)),
        Hotspot::Step { row, by } => (row, 0, Some(Gesture::Move(IVec2::X * by))),
        Hotspot::Track { row } => {
            let share = (place.x - at.translation.x) / node.size.x + 0.5;
            focus.dragged = (clicked || was_dragging).then_some(share.clamp(0.0, 1.0));
            (row, 0, None)
        }
        Hotspot::Reveal { row } if clicked => (row, 0, None),
        Hotspot::Back if clicked => return strokes.gesture(Gesture::Back),
        Hotspot::Reveal { .. } | Hotspot::Back => return,
    };
    (focus.cursor.row, focus.cursor.column) = (row, column);
    if clicked && let Some(gesture) = gesture {
        strokes.gesture(gesture);
    } else if cleared {
        strokes.gesture(Gesture::Clear);
    }
}
