//! The deterministic tick that every rules plugin builds on.
//!
//! A tick is one run of bevy_ggrs's `GgrsSchedule`, in the order of [`TickSet`]. Its result depends
//! only on the [`Content`](ochre_level::Content), the [`MatchSettings`], the registered state and
//! the [`TickInput`]. Plugins register state once, through [`RollbackApp`], and it is then rolled
//! back, hashed and serialised.

#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod context;
mod describe;
mod input;
mod random;
mod register;
mod roster;
mod settings;
mod space;
mod state;
mod tick;
mod timeline;

use bevy_app::prelude::*;
pub use bevy_ggrs::GgrsSchedule;
pub use context::{
    CurrentLevel, Ids, MatchContext, SpawnLevel, SpawnSet, enter_level, rebuild_level,
};
pub use describe::{Cues, Describe, DescribeSet, Draft};
pub use input::{Control, Controls, TickInput};
pub use random::{Dice, Rng};
pub use register::{ModeTick, RegisterApp, in_mode, run_mode};
pub use roster::{Roster, Scores, Seat, SeatId};
pub use settings::{MatchSettings, RULES_VERSION, manifest};
pub use space::{Space, reindex};
pub use state::{
    Digest, ResourceWatch, RollbackApp, Section, Snapshot, SnapshotError, Value, digest,
    registered_types, rules_hash, unregistered_components, unregistered_resources,
};
pub use tick::{Now, PhaseAge, TickSet, run_tick};
pub use timeline::{
    AfterConfirm, AfterMatch, ConfirmedTick, TickRecord, Timeline, confirm, end_match, restore,
    restore_if, rewind, start_match,
};

/// The tick, its registered state and its timeline, with no rules in it yet.
#[derive(Default)]
pub struct SimPlugin;

impl Plugin for SimPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            state::plugin,
            tick::plugin,
            input::plugin,
            random::plugin,
            roster::plugin,
            context::plugin,
            space::plugin,
            describe::plugin,
            timeline::plugin,
        ));
    }
}
