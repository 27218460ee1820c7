//! How an enemy looks.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Angle, Fx, LevelPhase, SimId, V2};
use ochre_health::Health;
use ochre_physics::{Body, Presence};
use ochre_scene::{Marks, Pose, Share, Thing};
use ochre_sim::{Describe, DescribeSet, Draft, MatchContext};
use ochre_tuning::Aim;

use crate::{Census, Enemy, EnemyAction};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Describe,
        (
            describe_status.in_set(DescribeSet::Status),
            describe.in_set(DescribeSet::Things),
        ),
    );
}

fn describe_status(
    context: MatchContext,
    census: Census,
    enemies: Query<(&SimId, &Enemy, &Health)>,
    mut draft: ResMut<Draft>,
) {
    let kinds = &context.tuning().enemies;
    let engaged =
        |enemy: &Enemy, health: &Health| enemy.target.is_some() || health.points < health.max;
    let bosses = enemies
        .iter()
        .filter(|(_, enemy, health)| kinds[enemy.kind].phases.len() > 1 && engaged(enemy, health));
    let boss = bosses.min_by_key(|(id, ..)| **id);
    draft.status.boss = boss.map(|(_, enemy, health)| {
        (
            kinds.name(enemy.kind),
            Share::of(health.points.into(), health.max.into()),
        )
    });
    draft.status.enemies = census.living();
}

fn describe(
    context: MatchContext,
    enemies: Query<(&SimId, &Body, &Presence, &Enemy, &Health)>,
    mut draft: ResMut<Draft>,
) {
    let kinds = &context.tuning().enemies;
    let level_phase = draft.phase;
    draft
        .things
        .extend(enemies.iter().map(|(&id, body, presence, enemy, health)| {
            let tuning = &kinds[enemy.kind];
            let phase = enemy.phase(tuning);
            let (attack, windup_left) = match enemy.action {
                EnemyAction::Idle => (Some(0), None),
                EnemyAction::Windup { attack, left } => (attack, Some(left)),
                EnemyAction::Burst { attack, .. } => (Some(attack), None),
            };
            let attack = attack.and_then(|index| phase.attacks.get(usize::from(index)));
            let moving = !body.velocity.is_within(const { Fx::lit("0.2") })
                && level_phase == LevelPhase::Playing;
            let mut thing = Thing {
                pose: pose(enemy, phase.gait.abilities.flies(), body.velocity, moving),
                facing: enemy.facing,
                aim: match (enemy.target, context.gravity()) {
                    (None, true) => enemy.facing.angle(),
                    (None, false) if moving => Angle::of(body.velocity),
                    _ => enemy.aim,
                },
                held: attack.map(|attack| context.tuning().weapons.name(attack.weapon)),
                amount: match attack.zip(windup_left) {
                    _ if tuning.phases.len() > 1 => {
                        Share::of(enemy.phase.into(), tuning.phases.len() as u32 - 1)
                    }
                    Some((attack, left)) => {
                        Share::of(attack.windup.0.saturating_sub(left.0), attack.windup.0)
                    }
                    None => Share(0),
                },
                ..Thing::new(id, kinds.name(enemy.kind), body, presence)
            };
            thing.marks |= Marks::ENEMY;
            thing.marks.set(Marks::THRUST, phase.gait.abilities.flies());
            thing.marks.set(
                Marks::LASER,
                windup_left.is_some() && attack.is_some_and(|attack| attack.aim == Aim::Locked),
            );
            health.show(&mut thing, level_phase);
            thing
        }));
}

fn pose(enemy: &Enemy, flies: bool, velocity: V2, moving: bool) -> Pose {
    match enemy.action {
        EnemyAction::Windup { .. } => Pose::Windup,
        EnemyAction::Burst { .. } => Pose::Attack,
        _ if flies => Pose::Fly,
        _ if !moving => Pose::Idle,
        _ if enemy.grounded => Pose::Run,
        _ if velocity.y < 0 => Pose::Jump,
        _ => Pose::Fall,
    }
}
