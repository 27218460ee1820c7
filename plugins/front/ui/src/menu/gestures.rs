//! Turns keys, pads and the mouse into the few gestures that menus understand.
//!
//! These keys are fixed, so that no binding can lock a player out of the settings.

use std::collections::VecDeque;

use bevy::{
    input::{gamepad::GamepadButtonStateChangedEvent, keyboard::KeyboardInput},
    prelude::*,
};
use ochre_input::Couch;

/// Seconds before a direction held on a pad repeats, and between repeats.
const REPEAT: (f32, f32) = (0.4, 0.09);
const STICK_THRESHOLD: f32 = 0.6;
/// More than this many waiting gestures are dropped.
const BACKLOG: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// With y down.
    Move(IVec2),
    Accept,
    Back,
    Clear,
    /// A pad's Start button.
    Start,
    Paste,
}

/// A gesture, and the character that the same key types.
#[derive(Clone, Copy, Default)]
pub struct Keystroke {
    pub gesture: Option<Gesture>,
    pub typed: Option<char>,
    /// Whether it is Escape, which pauses, rather than a pad's back button, which does not.
    pub from_keyboard: bool,
}

/// Strokes wait here and are used one a frame, so that a slow frame loses none.
#[derive(Resource, Default)]
pub struct Keystrokes(pub VecDeque<Keystroke>);

impl Keystrokes {
    fn push(&mut self, stroke: Keystroke) {
        if self.0.len() < BACKLOG && (stroke.gesture.is_some() || stroke.typed.is_some()) {
            self.0.push_back(stroke);
        }
    }

    pub fn gesture(&mut self, gesture: Gesture) {
        self.push(Keystroke {
            gesture: Some(gesture),
            ..default()
        });
    }
}

pub(super) fn read_keys(
    mut keys: MessageReader<KeyboardInput>,
    held: Res<ButtonInput<KeyCode>>,
    mut strokes: ResMut<Keystrokes>,
) {
    use KeyCode::*;
    let modifiers = [ControlLeft, ControlRight, SuperLeft, SuperRight];
    let shortcut = held.any_pressed(modifiers) || held.any_just_pressed(modifiers);
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        let gesture = match key.key_code {
            KeyV if shortcut => Some(Gesture::Paste),
            ArrowLeft | KeyA => Some(Gesture::Move(IVec2::NEG_X)),
            ArrowRight | KeyD => Some(Gesture::Move(IVec2::X)),
            ArrowUp | KeyW => Some(Gesture::Move(IVec2::NEG_Y)),
            ArrowDown | KeyS => Some(Gesture::Move(IVec2::Y)),
            Backspace | Delete => Some(Gesture::Clear),
            Enter | NumpadEnter | Space if !key.repeat => Some(Gesture::Accept),
            Escape if !key.repeat => Some(Gesture::Back),
            _ => None,
        };
        let typed = key.text.as_ref().and_then(|text| text.chars().next());
        let typed = typed.filter(|typed| !typed.is_control() && gesture != Some(Gesture::Paste));
        strokes.push(Keystroke {
            gesture,
            typed,
            from_keyboard: true,
        });
    }
}

pub(super) fn read_pad_buttons(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    couch: Res<Couch>,
    mut strokes: ResMut<Keystrokes>,
) {
    for press in buttons.read().filter(|button| button.state.is_pressed()) {
        strokes.gesture(match press.button {
            // The press that takes a seat does nothing else.
            _ if couch.just_seated(press.entity) => continue,
            GamepadButton::South => Gesture::Accept,
            GamepadButton::East => Gesture::Back,
            GamepadButton::West => Gesture::Clear,
            GamepadButton::Start => Gesture::Start,
            GamepadButton::DPadLeft => Gesture::Move(IVec2::NEG_X),
            GamepadButton::DPadRight => Gesture::Move(IVec2::X),
            GamepadButton::DPadUp => Gesture::Move(IVec2::NEG_Y),
            GamepadButton::DPadDown => Gesture::Move(IVec2::Y),
            _ => continue,
        });
    }
}

/// The direction held on a pad, and the time until it moves the focus again.
#[derive(Default)]
pub(super) struct HeldDirection(IVec2, f32);

pub(super) fn repeat_pad_directions(
    pads: Query<&Gamepad>,
    time: Res<Time<Real>>,
    mut held: Local<HeldDirection>,
    mut strokes: ResMut<Keystrokes>,
) {
    let dpad: Vec2 = pads.iter().map(Gamepad::dpad).sum();
    let push = dpad + pads.iter().map(Gamepad::left_stick).sum::<Vec2>();
    let direction = match push.abs() {
        size if size.max_element() < STICK_THRESHOLD => IVec2::ZERO,
        size if size.x > size.y => IVec2::X * push.x.signum() as i32,
        _ => IVec2::NEG_Y * push.y.signum() as i32,
    };
    // One slow frame must not turn a tap into a repeat.
    held.1 -= time.delta_secs().min(REPEAT.1);
    let is_new = direction != held.0;
    if is_new || held.1 <= 0.0 {
        *held = HeldDirection(direction, if is_new { REPEAT.0 } else { REPEAT.1 });
        let read_as_a_button = is_new && dpad != Vec2::ZERO;
        if direction != IVec2::ZERO && !read_as_a_button {
            strokes.gesture(Gesture::Move(direction));
        }
    }
}
