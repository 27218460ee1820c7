//! The order of a tick, the match's clock and the level's phase.

use bevy_app::prelude::*;
use bevy_ecs::{
    prelude::*,
    schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
};
use bevy_ggrs::GgrsSchedule;
use bevy_state::prelude::*;
use ochre_core::{LevelPhase, Tick, Ticks};
use serde::{Deserialize, Serialize};

use crate::{RollbackApp, Section, TickInput};

/// The steps of a tick, in order. Those from `Machines` to `Exits` are the world, which runs only
/// while the phase is `Playing`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSet {
    /// [`Now`] advances.
    Clock,
    /// The tick's random number is drawn.
    Dice,
    /// A new roster takes effect.
    Seats,
    /// The input's commands become the [`Controls`](crate::Controls).
    Commands,
    /// Players are added and removed, and the host's wishes are carried out.
    Direct,
    /// Lifts travel and fuses burn.
    Machines,
    /// The props are indexed, for bodies to run into.
    IndexProps,
    /// Each player moves by their command.
    MovePlayers,
    /// Ambushes spring, and each enemy moves as it last decided.
    MoveEnemies,
    /// Players and enemies are indexed where they now are.
    IndexActors,
    /// Enemies pick targets, attack and steer.
    Think,
    /// Weapons fire, shots fly and blasts go off.
    Shoot,
    /// Players meet switches, pickups, doors, checkpoints, landers and hazards.
    Touch,
    /// The tick's hits become wounds.
    Hurt,
    /// Enemies react to their wounds, or die of them.
    EnemiesFall,
    /// Blocks and barrels react to theirs.
    PropsBreak,
    /// The mode keeps time, counts the dead and judges the round.
    Mode,
    /// Exits unlock, and players take them.
    Exits,
    /// The phases after `Playing` run their course.
    LevelDone,
    /// The phase changes last, so no snapshot holds a pending change and loading one never has to
    /// run `OnEnter` again.
    Transition,
    /// The finished tick is hashed and described.
    Record,
}

/// The number of ticks run so far. It goes on through levels and GGRS sessions.
#[derive(Resource, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Now(pub Tick);

/// The ticks since the present [`LevelPhase`] began.
#[derive(Resource, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct PhaseAge(pub Ticks);

pub(crate) fn plugin(app: &mut App) {
    use TickSet::*;
    let world = (
        Machines,
        IndexProps,
        MovePlayers,
        MoveEnemies,
        IndexActors,
        Think,
        Shoot,
        Touch,
        Hurt,
        EnemiesFall,
        PropsBreak,
        Mode,
        Exits,
    );
    let world = world.chain().run_if(in_state(LevelPhase::Playing));
    let before = (Clock, Dice, Seats, Commands, Direct).chain();
    let after = (LevelDone, Transition, Record).chain();
    add_ordered_schedule(app, GgrsSchedule);
    app.configure_sets(GgrsSchedule, (before, world, after).chain())
        .rollback_resource::<Now>(Section::Match)
        .rollback_resource::<PhaseAge>(Section::Phase)
        .rollback_state::<LevelPhase>(Section::Phase)
        .add_systems(GgrsSchedule, advance_clock.in_set(Clock))
        .add_systems(
            GgrsSchedule,
            (
                age_phase,
                bevy_roll_safe::apply_state_transition::<LevelPhase>,
            )
                .chain()
                .in_set(Transition),
        );
}

/// Runs one tick without GGRS, as solo play, spectators and replays do.
pub fn run_tick(world: &mut World, input: TickInput) {
    *world.resource_mut() = input;
    world.run_schedule(GgrsSchedule);
}

/// Adds a schedule in which two systems that could run in either order, with different results,
/// are an error. Its systems are too short to gain from threads.
pub(crate) fn add_ordered_schedule(app: &mut App, label: impl ScheduleLabel) {
    app.edit_schedule(label, |schedule| {
        let strict = ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..Default::default()
        };
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .set_build_settings(strict);
    });
}

fn advance_clock(mut now: ResMut<Now>) {
    now.0 = now.0 + Ticks(1);
}

fn age_phase(next: Res<NextState<LevelPhase>>, mut age: ResMut<PhaseAge>) {
    match *next {
        NextState::Unchanged => age.0.count_up(),
        _ => age.0 = Ticks::ZERO,
    }
}
