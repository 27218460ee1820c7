//! The menus, one system to a screen.

mod authoring;
mod bindings;
mod catalogue;
mod demo;
mod flow;
mod modes;
mod mods;
mod online;
mod options;
mod pause;
mod players;
mod replays;
mod setup;
mod title;

use bevy::prelude::*;
pub use catalogue::Catalogue;
pub use demo::DemoFactory;

pub fn plugin(app: &mut App) {
    app.init_resource::<setup::Setup>().add_plugins((
        authoring::plugin,
        bindings::plugin,
        demo::plugin,
        flow::plugin,
        modes::plugin,
        mods::plugin,
        online::plugin,
        options::plugin,
        pause::plugin,
        players::plugin,
        replays::plugin,
        title::plugin,
    ));
}
