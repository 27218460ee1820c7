//! Choosing a target, and attacking it after a windup that gives the player time to answer.

use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Angle, Fx, SimId, Ticks, V2, px};
use ochre_health::{Cause, Health, Hit, HitKind, Hits};
use ochre_los::{Eye, Vision};
use ochre_physics::{Body, Occupant, Side};
use ochre_scene::Cue;
use ochre_shooting::{Volley, Volleys};
use ochre_sim::{Cues, Dice, MatchContext, Rng, Space};
use ochre_tuning::{Aim, Attack, EnemyPhase, Flight, Pounce, Pursuit, Tuning};

use crate::{Enemy, EnemyAction, cue};

/// How far a hunter's call to its pack carries, and how many it can rouse.
const PACK_RADIUS: Fx = px(112);
const PACK_SIZE: usize = 48;

pub(crate) fn think(
    context: MatchContext,
    space: Res<Space>,
    vision: Vision,
    rng: Res<Rng>,
    mut cues: ResMut<Cues>,
    mut enemies: Query<(&SimId, &Body, &mut Enemy)>,
) {
    let mut calls = Vec::new();
    for (&id, body, mut enemy) in &mut enemies {
        let target = enemy.target.map(|slot| space.player(slot));
        let lost_target = matches!(target, Some(None));
        if !enemy.until_thought.count_down() && !lost_target {
            continue;
        }
        let tuning = &context.tuning().enemies[enemy.kind];
        let phase = enemy.phase(tuning);
        let mut dice = rng.dice(id, "thought");
        let eye = Eye {
            owner: id,
            at: body.eye(),
        };
        let hunts = phase.gait.abilities.pursuit == Pursuit::Pack;
        // A roused hunter follows the flow field, and looks only for someone to strike.
        let reaches = phase
            .attacks
            .iter()
            .map(|attack| reach(attack, context.tuning()));
        let sight = if hunts && enemy.roused {
            reaches.max().unwrap_or_default() + px(16)
        } else {
            tuning.sight.0
        };

        let keeps_target = std::mem::take(&mut enemy.grudge)
            && target
                .flatten()
                .is_some_and(|target| vision.sees(eye, target));
        if !keeps_target {
            enemy.target = vision.nearest_player(eye, sight);
        }
        enemy.until_thought = dice.between(tuning.think);
        let Some(target) = enemy.target.and_then(|slot| space.player(slot)) else {
            continue;
        };
        if hunts && !enemy.roused {
            calls.push(body.bounds());
        }
        enemy.roused |= phase.gait.abilities.pursuit != Pursuit::Never;
        if enemy.action == EnemyAction::Idle {
            enemy.face(target.bounds.centre() - body.gun());
            enemy.action = choose_action(phase, body, target, context.tuning(), &mut dice);
            if enemy.action != EnemyAction::Idle {
                cues.push(
                    Cue::new(cue::WINDUP, id, body.gun())
                        .about(context.tuning().enemies.name(enemy.kind)),
                );
            }
        }
    }
    for neighbour in calls
        .into_iter()
        .flat_map(|caller| space.actors.near(caller, PACK_RADIUS).take(PACK_SIZE))
    {
        if let Ok((.., mut enemy)) = enemies.get_mut(neighbour.entity) {
            let gait = &enemy.phase(&context.tuning().enemies[enemy.kind]).gait;
            enemy.roused |= gait.abilities.pursuit == Pursuit::Pack;
        }
    }
}

fn reach(attack: &Attack, tuning: &Tuning) -> Fx {
    let weapon = &tuning.weapons[attack.weapon];
    if matches!(weapon.flight, Flight::Lobbed { .. }) {
        px(1024)
    } else {
        weapon.range.0
    }
}

fn choose_action(
    phase: &EnemyPhase,
    body: &Body,
    target: &Occupant,
    tuning: &Tuning,
    dice: &mut Dice,
) -> EnemyAction {
    let gap = Aabb::point(body.gun()).gap_to(target.bounds);
    let usable: Vec<_> = (0..=u8::MAX)
        .zip(&phase.attacks)
        .filter(|(_, attack)| gap.is_within(reach(attack, tuning)))
        .collect();
    match (dice.pick(&usable), phase.gait.abilities.pounce) {
        (Some((index, attack)), _) => EnemyAction::Windup {
            attack: Some(*index),
            left: attack.windup,
        },
        (None, Some(Pounce { windup, .. })) => EnemyAction::Windup {
            attack: None,
            left: windup,
        },
        (None, _) => EnemyAction::Idle,
    }
}

pub(crate) fn fight(
    context: MatchContext,
    space: Res<Space>,
    vision: Vision,
    mut volleys: ResMut<Volleys>,
    mut enemies: Query<(&SimId, &mut Body, &mut Enemy, &mut Health)>,
) {
    for (&id, mut body, mut enemy, mut health) in &mut enemies {
        let tuning = &context.tuning().enemies[enemy.kind];
        if enemy.action != EnemyAction::Idle {
            let target = enemy.target.and_then(|slot| space.player(slot));
            let mut fighter = Fighter {
                id,
                body: &mut body,
                enemy: &mut enemy,
                context: &context,
            };
            let next = target.and_then(|target| fighter.act(target, &vision, &mut volleys));
            enemy.action = next.unwrap_or(EnemyAction::Idle);
        }
        health.guard = enemy.guard(tuning, context.gravity());
    }
}

struct Fighter<'a> {
    id: SimId,
    body: &'a mut Body,
    enemy: &'a mut Enemy,
    context: &'a MatchContext<'a>,
}

impl Fighter<'_> {
    /// Goes on with the present action, and returns the next; none when it is over.
    fn act(
        &mut self,
        target: &Occupant,
        vision: &Vision,
        volleys: &mut Volleys,
    ) -> Option<EnemyAction> {
        let phase = self
            .enemy
            .phase(&self.context.tuning().enemies[self.enemy.kind]);
        match self.enemy.action {
            EnemyAction::Idle => None,
            EnemyAction::Windup {
                attack: None,
                mut left,
            } => {
                if left.count_down() {
                    self.leap(phase.gait.abilities.pounce, target);
                }
                (!left.is_zero()).then_some(EnemyAction::Windup { attack: None, left })
            }
            EnemyAction::Windup {
                attack: Some(index),
                mut left,
            } => {
                let attack = phase.attacks.get(usize::from(index))?;
                if attack.aim != Aim::Locked || left.0 > attack.windup.0 / 2 {
                    self.take_aim(attack, target);
                }
                Some(match left.count_down() {
                    true => EnemyAction::Burst {
                        attack: index,
                        shots: attack.burst,
                        wait: Ticks::ZERO,
                    },
                    false => EnemyAction::Windup {
                        attack: Some(index),
                        left,
                    },
                })
            }
            EnemyAction::Burst {
                attack: index,
                shots,
                mut wait,
            } => {
                if !wait.count_down() {
                    return Some(EnemyAction::Burst {
                        attack: index,
                        shots,
                        wait,
                    });
                }
                let attack = phase.attacks.get(usize::from(index))?;
                let shots = shots.checked_sub(1)?;
                vision
                    .sees(
                        Eye {
                            owner: self.id,
                            at: self.body.eye(),
                        },
                        target,
                    )
                    .then_some(())?;
                if attack.aim != Aim::Locked {
                    self.take_aim(attack, target);
                }
                let weapon = attack.weapon;
                let from = self.body.gun();
                volleys.0.push(Volley {
                    owner: self.id,
                    side: Side::Enemies,
                    weapon,
                    from,
                    aim: self.enemy.aim,
                });
                Some(EnemyAction::Burst {
                    attack: index,
                    shots,
                    wait: self.context.tuning().weapons[weapon].interval,
                })
            }
        }
    }

    fn take_aim(&mut self, attack: &Attack, target: &Occupant) {
        let offset = target.bounds.centre() - self.body.gun();
        self.enemy.face(offset);
        let eighth = Angle::STEPS / 8;
        self.enemy.aim = match (attack.aim, self.context.gravity()) {
            (Aim::Level, true) => self.enemy.facing.angle(),
            (Aim::Level, false) => {
                Angle::from_steps((self.enemy.aim.steps() + eighth / 2) / eighth * eighth)
            }
            // Steep for a target close by, and 45 degrees for one far off.
            (Aim::Lob, true) => Angle::of(V2::new(offset.x, -offset.x.abs().max(px(260)))),
            _ => self.enemy.aim,
        };
    }

    fn leap(&mut self, pounce: Option<Pounce>, target: &Occupant) {
        if !self.enemy.grounded {
            return;
        }
        let Some(Pounce { speed, jump, .. }) = pounce else {
            return;
        };
        let offset = target.bounds.centre() - self.body.centre();
        self.enemy.face(offset);
        self.body.velocity = match self.context.gravity() {
            true => V2::new((offset.x / 32).clamp(-speed.0, speed.0), -jump.0),
            false => offset.with_length(jump.0),
        };
        self.enemy.grounded = false;
    }
}

pub(crate) fn touch(
    context: MatchContext,
    space: Res<Space>,
    enemies: Query<&Enemy>,
    mut hits: ResMut<Hits>,
) {
    let kinds = &context.tuning().enemies;
    for (_, player) in space.players() {
        let touched = space
            .actors
            .overlapping(player.bounds)
            .filter_map(|actor| Some((actor, enemies.get(actor.entity).ok()?.kind)));
        if let Some((actor, kind)) = touched
            .max_by_key(|(_, kind)| kinds[*kind].touch_damage)
            .filter(|(_, kind)| kinds[*kind].touch_damage > 0)
        {
            let cause = Cause {
                attacker: Some(actor.id),
                side: Some(Side::Enemies),
                by: kinds.name(kind),
            };
            let hit = Hit::new(
                (player.id, player.entity),
                cause,
                HitKind::Touch,
                kinds[kind].touch_damage,
            );
            hits.0.push(Hit {
                heading: Angle::of(player.bounds.centre() - actor.bounds.centre()),
                ..hit
            });
        }
    }
}
