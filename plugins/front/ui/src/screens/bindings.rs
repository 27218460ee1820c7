//! The screens that rebind keys and pad buttons, and show their conflicts.

use bevy::prelude::*;
use ochre_input::Devices;
use ochre_settings::{Action, Bindings, KeyOrMouse, Settings};
use strum::IntoEnumIterator;

use super::options::edit;
use crate::{
    kit::*,
    menu::{AddScreen, Menu, Screen},
};

const PLACES: usize = 3;
const WIDTH: f32 = 330.0;
/// Waiting ends by itself, since the device at hand may have no button to cancel with.
const WAIT_SECONDS: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(Screen::KeySettings, keys)
        .add_screen(Screen::PadSettings, pad);
}

/// The cell that waits for a button.
#[derive(Clone, Copy)]
struct PendingBinding {
    action: Action,
    place: usize,
    until: f32,
}

/// What was pressed on this frame: a button of the kind being bound, or one that cancels.
struct BindingPress<B> {
    button: Option<B>,
    cancels: bool,
}

fn action_name(words: &Words, action: Action) -> String {
    words.name("action", <&str>::from(action))
}

/// Binds the button that ends a wait. Nothing else that is pressed meanwhile reaches the menu.
fn listen<B: Copy + PartialEq>(
    menu: &mut Menu,
    waiting: &mut Option<PendingBinding>,
    bindings: &mut Bindings<B>,
    pressed: BindingPress<B>,
) {
    if let Some(PendingBinding {
        action,
        place,
        until,
    }) = *waiting
    {
        if pressed.button.is_some() && !pressed.cancels {
            bindings.set(action, place, pressed.button);
        }
        if pressed.button.is_some() || pressed.cancels || menu.time.elapsed_secs() > until {
            *waiting = None;
        }
    }
}

fn table<B: Copy + PartialEq>(
    menu: &mut Menu,
    waiting: &mut Option<PendingBinding>,
    bindings: &mut Bindings<B>,
    picture: impl Fn(&Ui, B) -> Element,
) where
    Bindings<B>: Default,
{
    for action in Action::iter() {
        let shared = bindings
            .of(action)
            .iter()
            .flat_map(|button| bindings.actions(*button));
        let rivals: Vec<_> = shared
            .filter(|other| *other != action)
            .map(|other| action_name(&menu.words, other))
            .collect();
        menu.explain((!rivals.is_empty()).then(|| menu.words.about("conflict", rivals.join(", "))));
        let cell = |place: usize| match (*waiting, bindings.of(action).get(place)) {
            (Some(wait), _) if (wait.action, wait.place) == (action, place) => {
                row([text(menu.words.about(
                    "press-a-button",
                    (wait.until - menu.time.elapsed_secs()).ceil(),
                ))])
            }
            (_, Some(button)) => {
                let warning = bindings
                    .actions(*button)
                    .nth(1)
                    .map(|_| text("!").tint(theme::GOLD));
                row([picture(menu, *button)]).with(warning)
            }
            (_, None) => row([text("·").tint(theme::FAINT)]),
        };
        let cells = (0..PLACES).map(|place| cell(place).centred()).collect();
        let name = text(action_name(&menu.words, action)).tint(if rivals.is_empty() {
            theme::TEXT
        } else {
            theme::WARNING
        });
        if menu.clears("unbind") {
            bindings.set(action, menu.focus.cursor.column, None);
        }
        if let Some(place) = menu.cells(Some(name.width(96.0)), cells) {
            *waiting = Some(PendingBinding {
                action,
                place,
                until: menu.time.elapsed_secs() + WAIT_SECONDS,
            });
        }
    }
    if menu.button("reset-bindings") {
        *bindings = default();
    }
    menu.focus.capturing = waiting.is_some();
}

fn cancels(devices: &Devices) -> bool {
    devices.fresh_desk_button() == Some(KeyOrMouse::Key(KeyCode::Escape))
        || devices.fresh_pad_button() == Some(GamepadButton::Start)
}

fn keys(
    mut menu: Menu,
    devices: Devices,
    mut settings: ResMut<Settings>,
    mut waiting: Local<Option<PendingBinding>>,
) {
    edit(&mut settings, |settings| {
        let pressed = BindingPress {
            button: devices.fresh_desk_button(),
            cancels: cancels(&devices),
        };
        listen(&mut menu, &mut waiting, &mut settings.keys, pressed);
        table(&mut menu, &mut waiting, &mut settings.keys, |ui, button| {
            ui.desk_button(button)
        });
    });
    menu.show("key-settings", WIDTH);
}

fn pad(
    mut menu: Menu,
    devices: Devices,
    mut settings: ResMut<Settings>,
    mut waiting: Local<Option<PendingBinding>>,
) {
    edit(&mut settings, |Settings { sticks, pad, .. }| {
        listen(
            &mut menu,
            &mut waiting,
            pad,
            BindingPress {
                button: devices.fresh_pad_button(),
                cancels: cancels(&devices),
            },
        );
        menu.slider("move-dead-zone", &mut sticks.move_dead_zone);
        menu.slider("aim-dead-zone", &mut sticks.aim_dead_zone);
        menu.slider("aim-assist", &mut sticks.aim_assist);
        table(&mut menu, &mut waiting, pad, |ui, button| {
            ui.pad_button(button)
        });
    });
    menu.show("pad-settings", WIDTH);
}
