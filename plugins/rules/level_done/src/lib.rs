//! Everything between the end of a level and the start of the next, as the phases of the Bevy
//! state `LevelPhase`.
//!
//! The state is rolled back like any other, so a mispredicted touch of the exit leaves no trace.
//! Each phase sets itself up in `OnEnter`, which runs inside the tick.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

pub mod cue;
mod ending;
mod glide;
mod outcome;
mod sequence;
mod vote;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use ochre_core::LevelPhase::*;
use ochre_sim::{GgrsSchedule, RegisterApp, TickSet};

pub use ending::Rocket;
pub use outcome::{Finisher, Outcome};

/// Runs every phase after `Playing`, and then enters the next level.
#[derive(Default)]
pub struct LevelDonePlugin;

impl Plugin for LevelDonePlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            glide::glide_to_exit.run_if(in_state(SeekExit)),
            glide::glide_to_seats.run_if(in_state(Boarding)),
            ending::climb.run_if(in_state(Launch).or_else(in_state(Arrival))),
            vote::take_votes.run_if(in_state(Stats).or_else(in_state(Credits))),
            sequence::take_readiness.run_if(in_state(Stats).or_else(in_state(Credits))),
            sequence::advance.run_if(not(in_state(Playing))),
            sequence::leave.run_if(in_state(Leaving)),
        );
        app.add_cues(cue::ALL)
            .add_plugins((outcome::plugin, ending::plugin))
            .add_systems(GgrsSchedule, systems.chain().in_set(TickSet::LevelDone))
            .add_systems(OnEnter(SeekExit), glide::face_goal)
            .add_systems(OnEnter(Boarding), glide::face_goal)
            .add_systems(OnEnter(Launch), ending::ignite)
            .add_systems(OnEnter(Stats), sequence::clear_readiness)
            .add_systems(OnEnter(Credits), sequence::clear_readiness);
    }
}
