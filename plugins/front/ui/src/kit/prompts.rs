//! Pictures of the keys and buttons that do things, for the device in use.

use bevy::prelude::*;
use ochre_input::Device;
use ochre_settings::{Action, KeyOrMouse};

use super::{Element, Panel, Ui, flow, icon, row, text, theme};
use crate::menu::Gesture;

fn keycap(name: String) -> Element {
    let cap = row([text(name).tint(theme::INK)])
        .panel(Panel::Key)
        .centred();
    cap.style(|node| node.min_width = px(13))
}

impl Ui<'_> {
    pub fn desk_button(&self, button: KeyOrMouse) -> Element {
        match button {
            KeyOrMouse::Mouse(MouseButton::Left) => icon("mouse_left"),
            KeyOrMouse::Mouse(MouseButton::Right) => icon("mouse_right"),
            KeyOrMouse::Mouse(MouseButton::Middle) => icon("mouse_middle"),
            _ => {
                let code = String::from(button);
                keycap(self.words.name(
                    "key",
                    code.trim_start_matches("Key").trim_start_matches("Digit"),
                ))
            }
        }
    }

    /// Buttons have the letters of an Xbox pad.
    pub fn pad_button(&self, button: GamepadButton) -> Element {
        icon(match button {
            GamepadButton::South => "pad_south",
            GamepadButton::East => "pad_east",
            GamepadButton::West => "pad_west",
            GamepadButton::North => "pad_north",
            GamepadButton::DPadUp => "pad_up",
            GamepadButton::DPadDown => "pad_down",
            GamepadButton::DPadLeft => "pad_left",
            GamepadButton::DPadRight => "pad_right",
            other => return keycap(self.words.name("pad", format!("{other:?}"))),
        })
    }

    pub fn prompt(&self, action: Action, device: Device) -> Element {
        let keys = self.controls.keys.of(action).iter().copied();
        let suits =
            |button: &KeyOrMouse| device == Device::Mouse || matches!(button, KeyOrMouse::Key(_));
        let prompt = match device {
            Device::Pad => self
                .controls
                .pad
                .of(action)
                .first()
                .map(|button| self.pad_button(*button)),
            _ => keys
                .clone()
                .filter(suits)
                .chain(keys)
                .next()
                .map(|button| self.desk_button(button)),
        };
        prompt.unwrap_or_else(|| self.label("unbound").tint(theme::WARNING))
    }

    /// The prompt that a sign asks for with `{name}`.
    fn named_prompt(&self, name: &str, device: Device) -> Option<Element> {
        let keys = |actions: &[Action]| {
            row(actions.iter().map(|action| self.prompt(*action, device))).gap(1.0)
        };
        Some(match (name, device) {
            ("move", Device::Pad) => icon("pad_move"),
            ("move", _) => keys(&[Action::Left, Action::Right]),
            ("aim", Device::Pad) => icon("pad_aim"),
            ("aim", Device::Mouse) => icon("mouse"),
            ("aim", Device::Keys) => keys(&[Action::Up, Action::Left, Action::Down, Action::Right]),
            _ => self.prompt(name.parse().ok()?, device),
        })
    }

    /// Text with a line for each sentence, and with prompts in place of `{jump}` and the like.
    pub fn prose(&self, prose: &str, device: Device, width: f32) -> Element {
        let sentences = prose.lines().flat_map(|line| line.split_inclusive(". "));
        super::stack(sentences.map(|line| self.prose_line(line, device, width).centred()))
    }

    /// The same as one paragraph.
    pub fn prose_line(&self, line: &str, device: Device, width: f32) -> Element {
        let word = |word: &str| {
            let mut parts = word.split('{');
            let first = parts.next().map(text);
            let rest = parts.flat_map(|part| {
                let (name, after) = part.split_once('}').unwrap_or_default();
                match self.named_prompt(name, device) {
                    Some(prompt) => vec![prompt, text(after)],
                    None => vec![text(format!("{{{part}"))],
                }
            });
            row(first.into_iter().chain(rest)).gap(0.0)
        };
        flow(line.split_whitespace().map(word), width)
    }

    /// A prompt and what it does.
    pub fn hint(&self, prompt: Element, id: &str) -> Element {
        row([prompt, self.label(id)])
    }

    pub fn gesture_hint(&self, gesture: Gesture, id: &str) -> Element {
        let (key, button) = match gesture {
            Gesture::Back => (KeyCode::Escape, GamepadButton::East),
            Gesture::Clear => (KeyCode::Delete, GamepadButton::West),
            _ => (KeyCode::Enter, GamepadButton::South),
        };
        let prompt = match (self.couch.latest_device(), gesture) {
            (Device::Pad, _) => self.pad_button(button),
            (Device::Mouse, Gesture::Accept) => icon("mouse_left"),
            (Device::Mouse, Gesture::Clear) => icon("mouse_right"),
            _ => self.desk_button(KeyOrMouse::Key(key)),
        };
        self.hint(prompt, id)
    }
}
