//! Which keys and buttons do what.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{
    Deserialize, Serialize,
    de::{IntoDeserializer, value},
};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// Something that a key or button can be bound to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Moves left.
    Left,
    /// Moves right.
    Right,
    /// Climbs, or moves up a level that is seen from above.
    Up,
    /// Crouches, climbs down, or moves down a level that is seen from above.
    Down,
    /// Jumps.
    Jump,
    /// Fires the weapon in hand.
    Fire,
    /// Uses what is within reach, such as a door.
    Use,
    /// Reloads. On a results screen it asks for a rematch.
    Reload,
    /// Changes weapon.
    Switch,
    /// Shows the scoreboard while it is held.
    Scores,
    /// Opens the pause menu, as Escape and Start always do.
    Menu,
    /// Begins a line of chat, online.
    Chat,
    /// Shows or hides the network panel.
    Network,
}

/// A key, by its place on the keyboard, or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum KeyOrMouse {
    /// Written as its code, such as `KeyW`.
    Key(KeyCode),
    /// Written as `MouseLeft` and so on.
    Mouse(MouseButton),
}

impl TryFrom<String> for KeyOrMouse {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let button: Result<_, value::Error> = match name.strip_prefix("Mouse") {
            Some(name) => MouseButton::deserialize(name.into_deserializer()).map(Self::Mouse),
            None => KeyCode::deserialize(name.as_str().into_deserializer()).map(Self::Key),
        };
        button.map_err(|_| format!("no key is called `{name}`"))
    }
}

impl From<KeyOrMouse> for String {
    fn from(button: KeyOrMouse) -> Self {
        match button {
            KeyOrMouse::Key(key) => format!("{key:?}"),
            KeyOrMouse::Mouse(button) => format!("Mouse{button:?}"),
        }
    }
}

/// The buttons of each action on one kind of device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bindings<B>(BTreeMap<Action, Vec<B>>);

impl<B: Copy + PartialEq> Bindings<B> {
    /// The buttons of an action, the one to prompt with first.
    pub fn of(&self, action: Action) -> &[B] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    /// All that a button does. More than one action is a conflict.
    pub fn actions(&self, button: B) -> impl Iterator<Item = Action> {
        Action::iter().filter(move |action| self.of(*action).contains(&button))
    }

    /// Replaces or clears an action's button at `place`. A place past the last one adds a button.
    pub fn set(&mut self, action: Action, place: usize, button: Option<B>) {
        let buttons = self.0.entry(action).or_default();
        if place < buttons.len() {
            buttons.remove(place);
        }
        if let Some(button) = button.filter(|button| !buttons.contains(button)) {
            buttons.insert(place.min(buttons.len()), button);
        }
    }
}

impl Default for Bindings<KeyOrMouse> {
    fn default() -> Self {
        use KeyCode::*;
        use KeyOrMouse::*;
        Self(BTreeMap::from([
            (Action::Left, vec![Key(KeyA), Key(ArrowLeft)]),
            (Action::Right, vec![Key(KeyD), Key(ArrowRight)]),
            (Action::Up, vec![Key(KeyW), Key(ArrowUp)]),
            (Action::Down, vec![Key(KeyS), Key(ArrowDown)]),
            (Action::Jump, vec![Key(Space), Key(KeyZ), Key(KeyK)]),
            (
                Action::Fire,
                vec![Mouse(MouseButton::Left), Key(KeyX), Key(KeyJ)],
            ),
            (Action::Use, vec![Key(KeyE), Key(KeyC)]),
            (Action::Reload, vec![Key(KeyR)]),
            (Action::Switch, vec![Key(KeyQ), Mouse(MouseButton::Right)]),
            (Action::Scores, vec![Key(Tab)]),
            (Action::Menu, vec![Key(KeyP), Mouse(MouseButton::Middle)]),
            (Action::Chat, vec![Key(KeyT)]),
            (Action::Network, vec![Key(F2)]),
        ]))
    }
}

impl Default for Bindings<GamepadButton> {
    fn default() -> Self {
        use GamepadButton::*;
        Self(BTreeMap::from([
            (Action::Left, vec![DPadLeft]),
            (Action::Right, vec![DPadRight]),
            (Action::Up, vec![DPadUp]),
            (Action::Down, vec![DPadDown]),
            (Action::Jump, vec![South, LeftTrigger2]),
            (Action::Fire, vec![RightTrigger2, West]),
            (Action::Use, vec![East]),
            (Action::Reload, vec![LeftTrigger]),
            (Action::Switch, vec![North, RightTrigger]),
            (Action::Scores, vec![Select]),
            (Action::Menu, vec![]),
            (Action::Chat, vec![]),
            (Action::Network, vec![]),
        ]))
    }
}
