//! The parts of a level that are neither tiles nor actors. Each module registers and spawns
//! its own classes.
//!
//! A prop's settings stay in the level's data, which `MatchContext::class` finds by the prop's id. Only what
//! changes in play is a component, and so part of each snapshot.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod breakable;
mod camera_zone;
mod checkpoint;
mod crumble;
pub mod cue;
mod dialogue;
mod door;
mod fixture;
mod ground;
mod hazard;
mod lander;
mod lift;
mod pickup;
mod prop;
mod relay;
mod soil;
mod switch;
mod switches;
mod teleporter;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_sim::{GgrsSchedule, RegisterApp, TickSet};

pub use breakable::{BarrelClass, BlockClass};
pub use checkpoint::{CheckpointClass, LastCheckpoint};
pub use crumble::CrumbleClass;
pub use dialogue::DialogueClass;
pub use door::{Door, DoorClass, opens_by_hand};
pub use fixture::SpringClass;
pub use ground::GroundClass;
pub use hazard::{HazardClass, PitClass};
pub use lander::{Lander, LanderClass, PadClass};
pub use lift::{Lift, LiftClass, LiftRoute};
pub use pickup::{Item, Loot, Pickup};
pub use prop::{BEHIND, IN_FRONT, Onlookers, SOLID, label, spawner};
pub use soil::SoilClass;
pub use switch::{SwitchClass, TriggerClass};
pub use switches::Switches;
pub use teleporter::TeleporterClass;

/// Adds every class of prop, and runs them.
#[derive(Default)]
pub struct PropsPlugin;

impl Plugin for PropsPlugin {
    fn build(&self, app: &mut App) {
        let machines = (lift::travel, ground::run, breakable::burn_fuses);
        let touch = (
            switches::run_down,
            switch::operate,
            dialogue::speak,
            relay::pass_on,
            pickup::collect,
            door::operate,
            checkpoint::reach,
            lander::recall,
            lander::board_and_alight,
            lander::refuel,
            hazard::harm,
            crumble::give_way,
            teleporter::send,
        );
        app.add_cues(cue::ALL)
            .add_plugins((
                camera_zone::plugin,
                crumble::plugin,
                dialogue::plugin,
                ground::plugin,
                relay::plugin,
                soil::plugin,
                switches::plugin,
                teleporter::plugin,
            ))
            .add_plugins((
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
            .add_systems(
                GgrsSchedule,
                (breakable::shatter, soil::dig)
                    .chain()
                    .in_set(TickSet::PropsBreak),
            );
    }
}
