//! Applies the tick's hits, and keeps score of who killed whom.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Angle, CueKind, Fx, SimId, Skill, Ticks, px};
use ochre_physics::{Body, Presence, Side};
use ochre_scene::{Cue, News};
use ochre_sim::{Controls, Cues, GgrsSchedule, MatchContext, RollbackApp, Scores, TickSet};

use crate::{Guard, Health, Hit, HitKind, Hits, Wards, Wound, Wounds, cue};

const FLASH_TICKS: u8 = 6;
/// Killing a player who is away scores nothing, unless they went this lately, or have been under
/// fire since with no longer gap than the second. So they are no free frag, and cannot deny one.
const JUST_GONE: Ticks = Ticks(30);
const IN_A_FIGHT: Ticks = Ticks(120);
/// However many blasts add up, they throw a body no faster than this.
const MAX_THROW: Fx = px(12);

pub(crate) fn plugin(app: &mut App) {
    app.scratch_resource::<Hits>()
        .scratch_resource::<Wounds>()
        .add_systems(
            GgrsSchedule,
            (recover, apply_hits, keep_score)
                .chain()
                .in_set(TickSet::Hurt),
        );
}

fn recover(
    mut everything: Query<&mut Health>,
    mut players: Query<(&SimId, &mut Wards)>,
    controls: Res<Controls>,
) {
    everything
        .iter_mut()
        .for_each(|mut health| health.flash = health.flash.saturating_sub(1));
    for (id, mut wards) in &mut players {
        wards.fair_game.count_down();
        if !controls.is_away(*id) {
            wards.fair_game = wards.fair_game.max(JUST_GONE);
        }
        wards.protection.count_down();
        wards.touch.count_down();
        wards.hazard.count_down();
    }
}

fn apply_hits(
    context: MatchContext,
    mut hits: ResMut<Hits>,
    mut wounds: ResMut<Wounds>,
    mut cues: ResMut<Cues>,
    mut targets: Query<(&mut Health, &mut Body, &Presence, Option<&mut Wards>)>,
) {
    wounds.0.clear();
    hits.0.sort_unstable();
    for hit in hits.0.drain(..) {
        let Ok((mut health, mut body, presence, wards)) = targets.get_mut(hit.entity) else {
            continue;
        };
        if !health.is_alive() || !hit.cause.harms(hit.target, presence.side, &context) {
            continue;
        }
        let cue = |kind| {
            Cue::new(kind, hit.target, body.centre())
                .about(hit.cause.by)
                .heading(hit.heading)
        };
        let damage = match (hit.kind, wards) {
            (HitKind::Fatal, _) => Some(health.points),
            (_, Some(mut wards)) => wards.soften(&hit, &context),
            _ if health.guard.deflects(&hit) => {
                cues.push(cue(cue::DEFLECT));
                None
            }
            _ => Some(hit.damage),
        };
        let Some(damage) = damage else { continue };
        cues.push(cue(CueKind::HIT));
        health.points = health.points.saturating_sub(damage);
        health.flash = FLASH_TICKS;
        if !health.heavy {
            body.velocity = (body.velocity + hit.push).capped(MAX_THROW);
        }
        wounds.0.push(Wound {
            hit,
            fatal: !health.is_alive(),
        });
    }
}

impl Guard {
    fn deflects(self, hit: &Hit) -> bool {
        match self {
            Guard::Open => false,
            Guard::Shield(front) => {
                hit.kind == HitKind::Shot
                    && front.steps_to(hit.heading).abs() > Angle::steps_in(115)
            }
            Guard::Shut => true,
        }
    }
}

impl Wards {
    /// The damage that gets through to a player; none if the hit does not count at all.
    fn soften(&mut self, hit: &Hit, context: &MatchContext) -> Option<u16> {
        let tuning = &context.tuning().world;
        let immunity = match hit.kind {
            HitKind::Touch => Some((&mut self.touch, tuning.touch_immunity)),
            HitKind::Hazard => Some((&mut self.hazard, tuning.hazard_interval)),
            _ => None,
        };
        if !self.protection.is_zero() || immunity.as_ref().is_some_and(|(left, _)| !left.is_zero())
        {
            return None;
        }
        if let Some((left, length)) = immunity {
            *left = length;
        }
        if !self.fair_game.is_zero() {
            self.fair_game = IN_A_FIGHT;
        }
        let damage = match context.settings.skill {
            Skill::Easy => hit.damage.div_ceil(2),
            Skill::Normal => hit.damage,
            Skill::Hard => hit.damage.saturating_add(hit.damage.div_ceil(2)),
        };
        let share = u32::from(damage) * u32::from(tuning.armour_percent.min(100)) / 100;
        let absorbed = self.armour.min(share as u16);
        self.armour -= absorbed;
        Some(damage - absorbed)
    }
}

fn keep_score(
    context: MatchContext,
    wounds: Res<Wounds>,
    mut scores: ResMut<Scores>,
    mut cues: ResMut<Cues>,
    mut bodies: Query<(&mut Presence, Option<&Wards>)>,
) {
    for Wound { hit, fatal } in &wounds.0 {
        let Ok((mut presence, wards)) = bodies.get_mut(hit.entity) else {
            continue;
        };
        let is_fair = wards.is_none_or(|wards| !wards.fair_game.is_zero());
        let attacker = hit.cause.attacker.and_then(SimId::slot);
        if let Some(slot) = attacker
            && is_fair
            && presence.side.is_some()
            && hit.cause.attacker != Some(hit.target)
        {
            scores[slot].hits = scores[slot].hits.saturating_add(hit.scores.into());
            scores[slot].kills = scores[slot].kills.saturating_add((*fatal).into());
        }
        if !fatal {
            continue;
        }
        let Some(victim) = hit.target.slot() else {
            continue;
        };
        // The dead take no side, so nothing aims at them or is stopped by them.
        presence.side = None;
        scores[victim].deaths = scores[victim].deaths.saturating_add(1);
        cues.news.push(News::Killed {
            victim,
            killer: attacker,
            by: hit.cause.by,
        });
        if is_fair && context.rules().kills_score && hit.cause.side != Some(Side::Enemies) {
            let slot = attacker.unwrap_or(victim);
            let points = if context.are_rivals(slot.into(), hit.target) {
                1
            } else {
                -1
            };
            scores[slot].points = scores[slot].points.saturating_add(points);
        }
    }
}
