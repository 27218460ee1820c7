//! Turns the keyboard, the mouse and pads into the `Command`s of up to four players.
//!
//! The [`Couch`] says who holds which device, and [`Controls`] what their buttons do.

mod aim;
mod bindings;
mod commands;
mod couch;
mod devices;

use bevy::{input::InputSystems, prelude::*};
pub use bindings::{Action, Bindings, Controls, DeskButton};
pub use commands::Suspended;
pub use couch::{Couch, Device, MAX_LOCAL_PLAYERS, PadLost, Place};
pub use devices::Devices;
use ochre_session::{CollectCommands, CollectSet, DriveSystems};

/// Devices are read in this set of `PreUpdate`, before any tick runs.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeviceSystems;

pub struct InputPlugin;

impl Plugin for InputPlugin {
    fn build(&self, app: &mut App) {
        let read = (
            devices::release_mouse_without_focus,
            couch::make_room,
            couch::follow_pads,
            couch::follow_desk,
            aim::follow_cursor,
            commands::note_buttons,
        );
        app.init_resource::<Controls>()
            .init_resource::<Couch>()
            .init_resource::<Suspended>()
            .init_resource::<aim::Cursor>()
            .init_resource::<commands::Latches>()
            .add_message::<PadLost>()
            .configure_sets(
                PreUpdate,
                DeviceSystems.after(InputSystems).before(DriveSystems),
            )
            .add_systems(PreUpdate, read.chain().in_set(DeviceSystems))
            .add_systems(
                CollectCommands,
                commands::give_commands.in_set(CollectSet::Devices),
            );
    }
}
