//! What is held on each player's devices.

use bevy::{ecs::system::SystemParam, input::keyboard::KeyboardFocusLost, prelude::*};
use ochre_settings::{Action, KeyOrMouse};

use crate::{Couch, InputMap};

/// The keyboard, the mouse and the pads, read through the player's bindings.
#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, (Entity, &'static Gamepad)>,
    pub(crate) controls: Res<'w, InputMap>,
    pub(crate) couch: Res<'w, Couch>,
}

impl Devices<'_, '_> {
    fn pads(&self, place: usize) -> impl Iterator<Item = &Gamepad> {
        let theirs = self
            .pads
            .iter()
            .filter(move |(pad, _)| self.couch.place_of(*pad) == place);
        theirs.map(|(_, pad)| pad)
    }

    fn any(&self, place: usize, action: Action, fresh: bool) -> bool {
        fn down<T: Copy + Eq + std::hash::Hash + Send + Sync>(
            input: &ButtonInput<T>,
            button: T,
            fresh: bool,
        ) -> bool {
            if fresh {
                input.just_pressed(button)
            } else {
                input.pressed(button)
            }
        }
        let at_desk = self
            .controls
            .keys
            .of(action)
            .iter()
            .any(|button| match *button {
                KeyOrMouse::Key(key) => down(&self.keys, key, fresh),
                KeyOrMouse::Mouse(button) => down(&self.mouse, button, fresh),
            });
        let on_pad = |pad: &Gamepad| {
            self.controls
                .pad
                .of(action)
                .iter()
                .any(|button| down(pad.digital(), *button, fresh))
        };
        place == 0 && at_desk || self.pads(place).any(on_pad)
    }

    pub(crate) fn holds(&self, place: usize, action: Action) -> bool {
        self.any(place, action, false)
    }

    /// Whether it went down on this frame, even if it is up again.
    pub(crate) fn pressed(&self, place: usize, action: Action) -> bool {
        self.any(place, action, true)
    }

    /// Whether any player at this machine holds a button of that action.
    pub fn anyone_holds(&self, action: Action) -> bool {
        (0..self.couch.places().len()).any(|place| self.holds(place, action))
    }

    /// Whether any player at this machine pressed one on this frame.
    pub fn anyone_pressed(&self, action: Action) -> bool {
        (0..self.couch.places().len()).any(|place| self.pressed(place, action))
    }

    /// The direction of a stick that is outside its dead zone, with y up.
    pub(crate) fn stick(
        &self,
        place: usize,
        stick: fn(&Gamepad) -> Vec2,
        dead_zone: f32,
    ) -> Option<Vec2> {
        self.pads(place)
            .map(stick)
            .find(|push| push.length() > dead_zone)?
            .try_normalize()
    }

    /// A key or mouse button that went down on this frame.
    pub fn fresh_desk_button(&self) -> Option<KeyOrMouse> {
        let keys = self.keys.get_just_pressed().copied().map(KeyOrMouse::Key);
        let buttons = self
            .mouse
            .get_just_pressed()
            .copied()
            .map(KeyOrMouse::Mouse);
        keys.chain(buttons)
            .find(|button| KeyOrMouse::try_from(String::from(*button)).is_ok())
    }

    /// A button of any pad that went down on this frame.
    pub fn fresh_pad_button(&self) -> Option<GamepadButton> {
        self.pads
            .iter()
            .find_map(|(_, pad)| pad.get_just_pressed().next().copied())
    }
}

/// Bevy releases the keys itself.
pub(crate) fn release_mouse_without_focus(
    mut lost: MessageReader<KeyboardFocusLost>,
    mut mouse: ResMut<ButtonInput<MouseButton>>,
) {
    if lost.read().count() > 0 {
        mouse.release_all();
    }
}
