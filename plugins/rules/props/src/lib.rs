//! The parts of a level that are neither tiles nor actors. Each module spawns its own classes.
//!
//! A prop's settings stay in the level's data, which `MatchContext::class` finds by the prop's id. Only what
//! changes in play is a component, and so part of each snapshot.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod breakable;
mod checkpoint;
mod door;
mod fixture;
mod hazard;
mod lander;
mod lift;
mod pickup;
mod prop;
mod switch;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use checkpoint::LastCheckpoint;
pub use door::{Door, opens_by_hand};
pub use lander::Lander;
pub use lift::Lift;
use ochre_sim::{GgrsSchedule, TickSet};
pub use pickup::{Loot, Pickup};
pub use prop::{Onlookers, label, spawner};
pub use switch::Switches;

#[derive(Default)]
pub struct PropsPlugin;

impl Plugin for PropsPlugin {
    fn build(&self, app: &mut App) {
        let machines = (lift::travel, breakable::burn_fuses);
        let touch = (
            switch::operate,
            pickup::collect,
            door::operate,
            checkpoint::reach,
            lander::recall,
            lander::board_and_alight,
            lander::refuel,
            hazard::harm,
        );
        app.add_plugins((
            breakable::plugin,
            checkpoint::plugin,
            door::plugin,
            fixture::plugin,
            hazard::plugin,
            lander::plugin,
            lift::plugin,
            pickup::plugin,
            switch::plugin,
        ))
        .add_systems(GgrsSchedule, machines.chain().in_set(TickSet::Machines))
        .add_systems(GgrsSchedule, touch.chain().in_set(TickSet::Touch))
        .add_systems(GgrsSchedule, breakable::shatter.in_set(TickSet::PropsBreak));
    }
}
