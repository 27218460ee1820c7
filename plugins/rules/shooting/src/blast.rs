//! Splash damage and knockback, from which walls and solid props give shelter.

use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Angle, Axis, Segment, SimId, V2, px};
use ochre_health::{Cause, Hit, HitKind, Hits};
use ochre_physics::Occupant;
use ochre_scene::Cue;
use ochre_sim::{Cues, MatchContext, Space};
use ochre_tuning::Splash;

use crate::cue;

/// One splash that is about to go off.
#[derive(Clone, Copy, Debug)]
pub struct Blast {
    /// The shot or prop that bursts.
    pub source: SimId,
    /// Decides whom it harms, and who gets the credit.
    pub cause: Cause,
    /// Its centre.
    pub at: V2,
    /// Its reach and its force.
    pub splash: Splash,
    /// Whether hurting someone adds one to the attacker's hits.
    pub scores: bool,
}

/// Add to it before `TickSet::Shoot`.
#[derive(Resource, Default)]
pub struct Blasts(pub Vec<Blast>);

/// Those that went off on this tick, from `TickSet::Shoot` on.
#[derive(Resource, Default)]
pub struct Explosions(pub Vec<Blast>);

pub(crate) fn explode(
    context: MatchContext,
    space: Res<Space>,
    mut blasts: ResMut<Blasts>,
    mut explosions: ResMut<Explosions>,
    mut hits: ResMut<Hits>,
    mut cues: ResMut<Cues>,
) {
    explosions.0.clone_from(&blasts.0);
    for Blast {
        source,
        cause,
        at,
        splash,
        mut scores,
    } in blasts.0.drain(..)
    {
        let centre = Aabb::point(at);
        let radius = splash.radius.0;
        let kind = if splash.pulls { cue::PULSE } else { cue::BLAST };
        cues.push(
            Cue::new(kind, source, at)
                .about(cause.by)
                .reaching(at + V2::along(Axis::X, radius)),
        );

        let exposed = |target: &Occupant, point: V2| {
            let line = Segment::new(at, point);
            let shelters = |prop: &Occupant| prop.is_solid() && prop.id != target.id;
            context.level().map.terrain.first_wall(line).is_none()
                && space.props.crossing(line, shelters).next().is_none()
        };
        for target in space
            .actors
            .near(centre, radius)
            .chain(space.props.near(centre, radius))
        {
            let is_owner = cause.attacker == Some(target.id) && cause.side.is_some();
            let nearest = at + centre.gap_to(target.bounds.grown(px(-1)));
            if is_owner && splash.pulls
                || !(exposed(target, nearest) || exposed(target, target.bounds.centre()))
            {
                continue;
            }
            // Full at the centre and a third at the rim. One's own blast does half.
            let distance = centre.gap_to(target.bounds).length().to_bits();
            let radius = radius.to_bits().max(1);
            let (share, whole) = (i64::from(3 * radius - 2 * distance), i64::from(3 * radius));
            let damage = (i64::from(splash.damage) * share / whole) as u16 >> u8::from(is_owner);
            let outwards = Angle::of(target.bounds.centre() - at);
            let knockback = if splash.pulls {
                -splash.knockback.0
            } else {
                splash.knockback.0
            };
            let is_foe = !is_owner
                && target.presence.side.is_some()
                && cause.harms(target.id, target.presence.side, &context);
            hits.0.push(Hit {
                heading: outwards,
                push: outwards.vector(knockback).scaled(share, whole),
                scores: is_foe && std::mem::take(&mut scores),
                ..Hit::new((target.id, target.entity), cause, HitKind::Blow, damage)
            });
        }
    }
}
