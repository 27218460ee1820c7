//! Carries buttons from frames, which come at any rate, to ticks.

use bevy::prelude::*;
use ochre_core::{Buttons, Command};
use ochre_runner::{LocalCommands, LocalSeats};
use ochre_settings::Action;

use crate::{Devices, MAX_LOCAL_PLAYERS, aim::Aiming};

const BUTTONS: [(Action, Buttons); 9] = [
    (Action::Left, Buttons::LEFT),
    (Action::Right, Buttons::RIGHT),
    (Action::Up, Buttons::UP),
    (Action::Down, Buttons::DOWN),
    (Action::Jump, Buttons::JUMP),
    (Action::Fire, Buttons::FIRE),
    (Action::Use, Buttons::USE),
    (Action::Reload, Buttons::RELOAD),
    (Action::Switch, Buttons::SWITCH),
];
/// How much of a stick's direction counts as sideways, and as up or down. The second is larger,
/// so that a run does not turn into a crouch.
const STICK_SECTORS: Vec2 = Vec2::new(0.38, 0.55);

/// While true, as under a menu, devices give neutral commands.
#[derive(Resource, Default, PartialEq)]
pub struct Suspended(pub bool);

#[derive(Clone, Copy, Default)]
struct Latch {
    held: Buttons,
    /// Pressed since the last tick.
    tapped: Buttons,
    /// Held on the last tick.
    sent: Buttons,
    /// Held since a menu was up. The press that closes one must not also jump.
    stale: Buttons,
}

impl Latch {
    fn take(&mut self) -> Buttons {
        // A second press between two ticks needs a tick of release before it.
        let again = self.tapped & self.sent;
        self.sent = (self.held | self.tapped) - again;
        self.tapped = again;
        self.sent
    }
}

#[derive(Resource, Default)]
pub(crate) struct Latches([Latch; MAX_LOCAL_PLAYERS]);

fn stick_buttons(direction: Vec2) -> Buttons {
    let mut buttons = Buttons::empty();
    buttons.set(Buttons::LEFT, direction.x < -STICK_SECTORS.x);
    buttons.set(Buttons::RIGHT, direction.x > STICK_SECTORS.x);
    buttons.set(Buttons::UP, direction.y > STICK_SECTORS.y);
    buttons.set(Buttons::DOWN, direction.y < -STICK_SECTORS.y);
    buttons
}

pub(crate) fn note_buttons(
    devices: Devices,
    suspended: Res<Suspended>,
    mut latches: ResMut<Latches>,
) {
    for (place, latch) in latches.0.iter_mut().enumerate() {
        let those = |test: &dyn Fn(Action) -> bool| -> Buttons {
            BUTTONS
                .iter()
                .filter(|(action, _)| test(*action))
                .map(|(_, button)| *button)
                .collect()
        };
        let stick = devices.stick(place, Gamepad::left_stick, devices.controls.move_dead_zone);
        let held = those(&|action| devices.holds(place, action))
            | stick_buttons(stick.unwrap_or_default());
        if suspended.0 {
            *latch = Latch {
                stale: held,
                ..default()
            };
        } else {
            let pressed = those(&|action| devices.pressed(place, action));
            latch.stale &= held - pressed;
            latch.held = held - latch.stale;
            latch.tapped |= pressed;
        }
    }
}

pub(crate) fn give_commands(
    seats: Res<LocalSeats>,
    aiming: Aiming,
    suspended: Res<Suspended>,
    mut latches: ResMut<Latches>,
    mut local: ResMut<LocalCommands>,
) {
    if !suspended.0 {
        for ((place, latch), slot) in latches.0.iter_mut().enumerate().zip(seats.players()) {
            local.commands[slot] = Command::new(latch.take(), aiming.aim(place, slot));
        }
    }
}
