//! Decides the velocity that each enemy wants.

use bevy_ecs::prelude::*;
use ochre_core::{Aabb, Axis, Facing, Fx, SimId, V2, px};
use ochre_level::Gait;
use ochre_physics::{Body, Occupant, Side};
use ochre_sim::{Site, Space};

use crate::{Action, Enemy, scent::Trails};

/// How near an advancing enemy comes.
const STANDOFF: Fx = px(40);
/// How far one that goes first may press into another.
const MAX_SQUEEZE: Fx = px(3);
/// A packed crowd costs no more than this for each enemy.
const MAX_NEIGHBOURS: usize = 10;

pub(crate) fn steer(
    site: Site,
    space: Res<Space>,
    trails: Res<Trails>,
    mut enemies: Query<(&SimId, &Body, &mut Enemy)>,
) {
    let gravity = site.gravity();
    for (&id, body, mut enemy) in &mut enemies {
        let gait = enemy.phase(&site.tuning().enemies[enemy.kind]).gait;
        let centre = body.centre();
        let target = enemy
            .target
            .and_then(|slot| space.player(slot))
            .map(|target| target.bounds.centre() - centre);
        let trail = || {
            let nearest = || {
                space
                    .players()
                    .map(|(_, player)| player.bounds.centre() - centre)
                    .min_by_key(|offset| offset.length_squared())
            };
            // The trail swings wide of walls, so one on foot looks well along it for its side.
            let on_foot = gravity && !matches!(gait, Gait::Fly { .. });
            let ahead = trails
                .ahead(centre, if on_foot { 5 } else { 1 })
                .map(|ahead| ahead - centre);
            ahead
                .filter(|ahead| !on_foot || ahead.x.abs() > px(8))
                .or_else(nearest)
                .unwrap_or_default()
        };
        let walk = |towards: V2, speed: Fx| match gravity {
            true => V2::along(Axis::X, towards.x.clamp(-speed, speed)),
            false => towards.capped(speed),
        };

        enemy.steering = match (gait, target) {
            (
                Gait::Fly {
                    speed, distance, ..
                },
                Some(offset),
            ) => hover(offset, distance.0, gravity)
                .scaled(1, 24)
                .capped(speed.0),
            (Gait::Fly { speed, .. }, None) if enemy.roused => trail().with_length(speed.0),
            _ if enemy.action != Action::Idle => V2::ZERO,
            (Gait::Advance { speed }, Some(offset))
                if !offset.is_within(STANDOFF) && is_ahead(offset, enemy.facing, gravity) =>
            {
                walk(offset, speed.0)
            }
            (Gait::Hunt { speed, .. }, Some(offset)) if !offset.is_within(body.size.x) => {
                walk(offset, speed.0)
            }
            (Gait::Guard { speed } | Gait::Advance { speed } | Gait::Hunt { speed, .. }, None)
                if enemy.roused =>
            {
                walk(trail(), speed.0)
            }
            (Gait::Leap { speed, .. }, None) if enemy.roused => walk(trail(), speed.0 / 2),
            _ => V2::ZERO,
        };
        if enemy.target.is_none() && enemy.steering != V2::ZERO {
            enemy.facing = Facing::of(enemy.steering.x).unwrap_or(enemy.facing);
        }
        if enemy.roused {
            let others = space.actors.overlapping(body.bounds().grown(px(1)));
            let others =
                others.filter(|other| other.id != id && other.presence.side == Some(Side::Enemies));
            let place = |id: SimId, at: V2| (trails.cost(at), id);
            let others = others.take(MAX_NEIGHBOURS).map(|other| {
                (
                    other,
                    place(other.id, other.bounds.centre()) < place(id, centre),
                )
            });
            enemy.steering = make_room(id, body, enemy.steering, others, gravity);
        }
    }
}

/// It turns only when it thinks, so a player can get behind it.
fn is_ahead(offset: V2, facing: Facing, gravity: bool) -> bool {
    !gravity || Facing::of(offset.x) == Some(facing)
}

/// The way to a place at `distance` from a target at `offset`: above it and to one side, or from
/// above, straight back from it.
fn hover(offset: V2, distance: Fx, gravity: bool) -> V2 {
    let side = if offset.x < 0 { 4 } else { -4 };
    offset + if gravity { V2::px(side, -3) } else { -offset }.with_length(distance)
}

/// Eases out of any overlap, and queues behind those who go first instead of pressing into them.
/// Going first is a strict order, so no two can wait for each other in a doorway.
#[inline]
fn make_room<'a>(
    id: SimId,
    body: &Body,
    mut wanted: V2,
    others: impl Iterator<Item = (&'a Occupant, bool)>,
    gravity: bool,
) -> V2 {
    let mut apart = V2::ZERO;
    let mut allowed = Aabb::default().grown(px(8));
    others.for_each(|(other, goes_first)| {
        let offset = body.centre() - other.bounds.centre();
        // Two on the very same spot part by their ids.
        let stacked_upright = offset == V2::ZERO && (id.0 ^ other.id.0) & 2 != 0;
        let upright = !gravity && (offset.y.abs() > offset.x.abs() || stacked_upright);
        let axis = if upright { Axis::Y } else { Axis::X };
        let away = if (offset[axis], id) < (Fx::ZERO, other.id) {
            -1
        } else {
            1
        };
        let depth = (body.size[axis] + other.bounds.size()[axis]) / 2 - offset[axis].abs();
        let excess = if goes_first {
            depth
        } else {
            depth - MAX_SQUEEZE
        };
        apart[axis] += excess.max(Fx::ZERO) / 3 * away;
        if goes_first && wanted[axis] * away < 0 {
            wanted[axis] = Fx::ZERO;
        }
        // However the crowd presses, it goes no deeper than this.
        if depth > MAX_SQUEEZE {
            let limit = if away > 0 {
                &mut allowed.min
            } else {
                &mut allowed.max
            };
            limit[axis] = Fx::ZERO;
        }
    });
    Aabb::point(wanted + apart).gap_to(allowed) + wanted + apart
}
