//! Moves each enemy as it last decided.

use bevy_ecs::prelude::*;
use ochre_core::{Axis, Fx, Name, SimId, Speed, approach, px};
use ochre_health::{Cause, Hit, HitKind, Hits};
use ochre_physics::{Body, Conditions, MoveTuning, Platforms, Surroundings};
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
        let conditions = around.ride(&mut body);
        if conditions.crushed {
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
                conditions,
            ),
            _ => {
                for axis in Axis::BOTH {
                    body.velocity[axis] = approach(
                        body.velocity[axis],
                        conditions.pace(enemy.steering[axis]),
                        conditions.grip(GRIP),
                    );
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
    conditions: Conditions,
) -> bool {
    let mut wanted = conditions.pace(enemy.steering.x);
    if enemy.grounded && wanted != 0 && !enemy.roused {
        let next_step = wanted.signum() * (body.size.x + px(1));
        if !around.has_ground_ahead(body, next_step) {
            wanted = Fx::ZERO;
        }
    }
    if enemy.grounded || jump.is_some() {
        body.velocity.x = approach(body.velocity.x, wanted, conditions.grip(GRIP));
    }
    let fall_speed = conditions.fall_speed(tuning.max_fall_speed.0);
    body.velocity.y = approach(body.velocity.y, fall_speed, tuning.gravity.0);
    let speed = body.velocity.x;
    let follows_ground =
        enemy.grounded && body.velocity.y >= 0 && around.is_near_slope(body, speed);
    if follows_ground {
        body.velocity.x = around.follow_ground(body, speed);
    }
    let lost = around.slide(body, Platforms::Hold);
    if follows_ground && lost.x == 0 {
        body.velocity.x = speed;
    }
    match jump {
        Some(jump) if lost.y > 0 && lost.x != 0 => {
            body.velocity.y = -jump.0;
            false
        }
        _ => lost.y > 0,
    }
}
