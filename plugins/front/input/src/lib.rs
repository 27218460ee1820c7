//! Turns the keyboard, the mouse and pads into the `Command`s of up to four players.
//!
//! The [`Couch`] says who holds which device, and [`InputMap`] what their buttons do.

mod aim;

mod commands;
mod couch;
mod devices;
mod map;

use bevy::{input::InputSystems, prelude::*};
pub use commands::Suspended;
pub use couch::{Couch, CouchPlace, Device, MAX_LOCAL_PLAYERS, PadLost};
pub use devices::Devices;
pub use map::InputMap;
use ochre_runner::{CollectCommands, CollectSet, DriveSystems};

/// Devices are read in this set of `PreUpdate`, before any tick runs.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeviceSystems;

/// Turns the keyboard, the mouse and pads into the commands of this machine's players.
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
        app.init_resource::<InputMap>()
            .init_resource::<Couch>()
            .init_resource::<Suspended>()
            .init_resource::<aim::MousePosition>()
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
