//! What being hit does to an enemy: it turns on the attacker, changes phase, or dies.

use bevy_ecs::prelude::*;
use ochre_core::{CueKind, SimId, Ticks};
use ochre_health::{Health, Wound, Wounds};
use ochre_physics::Body;
use ochre_props::Switches;
use ochre_scene::Cue;
use ochre_sim::{Cues, MatchContext, Space};
use ochre_tuning::Pursuit;

use crate::{Enemy, EnemyAction};

const REACTION: Ticks = Ticks(15);

pub(crate) fn react(
    mut commands: Commands,
    context: MatchContext,
    space: Res<Space>,
    wounds: Res<Wounds>,
    mut switches: ResMut<Switches>,
    mut cues: ResMut<Cues>,
    mut enemies: Query<(&Body, &Health, &mut Enemy)>,
) {
    for Wound { hit, fatal } in &wounds.0 {
        let Ok((body, health, mut enemy)) = enemies.get_mut(hit.entity) else {
            continue;
        };
        let tuning = &context.tuning().enemies[enemy.kind];
        let name = context.tuning().enemies.name(enemy.kind);
        let cue = |kind| {
            Cue::new(kind, hit.target, body.at)
                .about(name)
                .heading(hit.heading)
        };
        if *fatal {
            if context
                .object(hit.target)
                .is_some_and(|object| !object.targets.is_empty())
            {
                switches.turn_on(hit.target, None);
            }
            cues.push(cue(CueKind::DIED));
            commands.entity(hit.entity).despawn();
            continue;
        }
        let lost = usize::from(health.max.saturating_sub(health.points));
        let phase = (lost * tuning.phases.len() / usize::from(health.max.max(1))) as u8;
        if phase > enemy.phase && health.is_alive() {
            enemy.phase = phase;
            enemy.action = EnemyAction::Idle;
            cues.push(cue(CueKind::BOSS_PHASE));
        }
        enemy.roused |= enemy.phase(tuning).gait.abilities.pursuit != Pursuit::Never;
        // Heavy ones keep their rhythm, which is how a player beats them.
        if !tuning.heavy {
            enemy.until_thought = enemy.until_thought.min(REACTION);
        }
        let attacker = hit.cause.attacker.and_then(SimId::slot);
        if let Some(player) = attacker.and_then(|slot| space.player(slot)) {
            enemy.target = attacker;
            enemy.grudge = true;
            if enemy.action == EnemyAction::Idle {
                enemy.face(player.bounds.centre() - body.gun());
            }
        }
    }
}
