//! Carries the players to the exit, or to their seats in the rocket, while the world stands still.

use bevy_ecs::prelude::*;
use ochre_core::{Facing, LevelPhase, SimId, V2};
use ochre_physics::{Body, Motor};
use ochre_sim::PhaseAge;

use crate::Outcome;

type GlidingPlayers<'w, 's> =
    Query<'w, 's, (&'static SimId, &'static mut Body, &'static mut Motor)>;

pub(crate) fn face_goal(outcome: Res<Outcome>, mut players: GlidingPlayers) {
    let Some(finish) = outcome.finish else { return };
    for (_, mut body, mut motor) in &mut players {
        body.velocity = V2::ZERO;
        motor.facing = Facing::of(finish.at.x - body.at.x).unwrap_or(motor.facing);
        motor.aim = motor.facing.angle();
    }
}

pub(crate) fn glide_to_exit(outcome: Res<Outcome>, age: Res<PhaseAge>, players: GlidingPlayers) {
    glide(LevelPhase::SeekExit, &outcome, &age, players, |_| V2::ZERO);
}

/// The seats are in two columns of two, and further players double up.
pub(crate) fn glide_to_seats(outcome: Res<Outcome>, age: Res<PhaseAge>, players: GlidingPlayers) {
    let seat = |id: SimId| {
        V2::px(
            [-6, 6][id.0 as usize % 2],
            [-64, -38][id.0 as usize / 2 % 2],
        )
    };
    glide(LevelPhase::Boarding, &outcome, &age, players, seat);
}

/// Slows evenly, to arrive on the phase's last tick.
fn glide(
    phase: LevelPhase,
    outcome: &Outcome,
    age: &PhaseAge,
    mut players: GlidingPlayers,
    offset: impl Fn(SimId) -> V2,
) {
    let (Some(finish), Some(length)) = (outcome.finish, phase.length()) else {
        return;
    };
    let ticks_left = i64::from(length.0.saturating_sub(age.0.0));
    for (id, mut body, _) in &mut players {
        let step = (finish.at + offset(*id) - body.at).scaled(2, ticks_left.max(2));
        body.at += step;
    }
}
