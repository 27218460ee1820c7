//! Moves each enemy as it last decided.

use bevy_ecs::prelude::*;
use ochre_core::{Axis, Fx, Name, SimId, Speed, V2, approach, px};
use ochre_health::{Cause, Hit, HitKind, Hits};
use ochre_physics::{Body, MoveTuning, Platforms, Surroundings};
use ochre_sim::{MatchContext, Space};
use ochre_tuning::Locomotion;

use crate::Enemy;

/// How fast the ground changes a walker's velocity, in pixels a tick squared.
const GRIP: Fx = Fx::lit("0.25");

pub(crate) fn march(
    context: MatchContext,
    space: Res<Space>,
    mut hits: ResMut<Hits>,
    mut enemies: Query<(Entity, &SimId, &mut Body, &mut Enemy)>,
) {
    let around = context.surroundings(&space, &[]);
    for (entity, &id, mut body, mut enemy) in &mut enemies {
        let abilities = &enemy
            .phase(&context.tuning().enemies[enemy.kind])
            .gait
            .abilities;
        if abilities.locomotion == Locomotion::Fixed {
            continue;
        }
        if around.ride(&mut body) {
            hits.0.push(Hit::new(
                (id, entity),
                Cause::world(Name::known("lift")),
                HitKind::Fatal,
                0,
            ));
        }
        enemy.grounded = match abilities.locomotion {
            Locomotion::Fly(thrust) => {
                body.velocity = body.velocity.approach(enemy.steering, thrust.0);
                around.slide(&mut body, Platforms::Ignore);
                false
            }
            _ if around.gravity => walk(
                &mut body,
                &enemy,
                abilities.jump,
                &context.tuning().movement,
                &around,
            ),
            _ => {
                for axis in Axis::BOTH {
                    body.velocity[axis] = approach(body.velocity[axis], enemy.steering[axis], GRIP);
                }
                around.slide(&mut body, Platforms::Ignore);
                true
            }
        };
    }
}

/// Returns whether it is on the ground.
fn walk(
    body: &mut Body,
    enemy: &Enemy,
    jump: Option<Speed>,
    tuning: &MoveTuning,
    around: &Surroundings,
) -> bool {
    let mut wanted = enemy.steering.x;
    if enemy.grounded && wanted != 0 && !enemy.roused {
        let next_step = V2::along(Axis::X, wanted.signum() * (body.size.x + px(1)));
        if !around.supports(body.bounds().shifted(next_step), Platforms::Hold) {
            wanted = Fx::ZERO;
        }
    }
    if enemy.grounded || jump.is_some() {
        body.velocity.x = approach(body.velocity.x, wanted, GRIP);
    }
    body.velocity.y = approach(body.velocity.y, tuning.max_fall_speed.0, tuning.gravity.0);
    let lost = around.slide(body, Platforms::Hold);
    match jump {
        Some(jump) if lost.y > 0 && lost.x != 0 => {
            body.velocity.y = -jump.0;
            false
        }
        _ => lost.y > 0,
    }
}
