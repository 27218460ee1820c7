//! How a player looks.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{LevelPhase, Name, SimId, V2};
use ochre_health::Health;
use ochre_physics::{Body, Motor, Presence, Stance};
use ochre_scene::{Marks, Pose, Share, Thing, Tint};
use ochre_sim::{Describe, DescribeSet, Draft, MatchContext};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Describe,
        (
            describe_fuel.in_set(DescribeSet::Status),
            describe.in_set(DescribeSet::Things),
        ),
    );
}

fn describe_fuel(
    context: MatchContext,
    players: Query<(&SimId, &Motor)>,
    mut draft: ResMut<Draft>,
) {
    let tuning = &context.tuning().movement;
    for (id, motor) in &players {
        let tank = match motor.is_piloting() {
            true => Some((motor.lander_fuel, tuning.lander.fuel)),
            false => motor.jetpack.map(|fuel| (fuel, tuning.jetpack.fuel)),
        };
        if let Some(view) = draft.player_mut(*id) {
            view.fuel = tank.map(|(fuel, full)| Share::of(fuel.0, full.0));
        }
    }
}

fn describe(players: Query<(&SimId, &Body, &Presence, &Motor, &Health)>, mut draft: ResMut<Draft>) {
    let playing = draft.phase == LevelPhase::Playing;
    for (&id, body, presence, motor, health) in &players {
        let nose = if let Stance::Piloting(nose) = motor.stance {
            Some(nose)
        } else {
            None
        };
        let look = Name::known(if nose.is_some() { "lander" } else { "player" });
        let mut thing = Thing {
            pose: if !health.is_alive() {
                Pose::Dead
            } else if playing {
                pose(body, motor)
            } else {
                Pose::Idle
            },
            facing: motor.facing,
            aim: motor.aim,
            nose,
            tint: draft.player_mut(id).map(|view| Tint::Player(view.colour)),
            ..Thing::new(id, look, body, presence)
        };
        thing.marks.set(Marks::JETPACK, motor.jetpack.is_some());
        thing.marks.set(Marks::THRUST, motor.thrusting && playing);
        draft.things.push(thing);
    }
}

fn pose(body: &Body, motor: &Motor) -> Pose {
    let still = body.velocity == V2::ZERO;
    match (motor.stance, motor.grounded) {
        (Stance::Climbing, _) => Pose::Climb,
        (Stance::Swimming, _) if body.velocity.x == 0 => Pose::Fall,
        (Stance::Swimming, _) => Pose::Run,
        (Stance::Crouched, _) if still => Pose::Crouch,
        (Stance::Crouched, _) => Pose::Crawl,
        (Stance::Piloting(_), true) => Pose::Idle,
        (Stance::Piloting(_), false) => Pose::Fly,
        (Stance::Upright, true) if still => Pose::Idle,
        (Stance::Upright, true) => Pose::Run,
        (Stance::Upright, false) if motor.thrusting => Pose::Fly,
        (Stance::Upright, false) if body.velocity.y < 0 => Pose::Jump,
        (Stance::Upright, false) => Pose::Fall,
    }
}
