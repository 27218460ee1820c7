//! Decides the velocity that each enemy wants.

use bevy_ecs::prelude::*;
use ochre_core::{Axis, Facing, Fx, SimId, V2, px};
use ochre_physics::{Body, Occupant, Side};
use ochre_sim::{MatchContext, Now, Space};
use ochre_tuning::Situation;

use crate::{Enemy, EnemyAction, flow::FlowFields};

/// How far one that goes first may press into another.
const MAX_SQUEEZE: Fx = px(3);
/// A packed crowd costs no more than this for each enemy.
const MAX_NEIGHBOURS: usize = 10;

pub(crate) fn steer(
    context: MatchContext,
    space: Res<Space>,
    fields: Res<FlowFields>,
    now: Res<Now>,
    mut enemies: Query<(&SimId, &Body, &mut Enemy)>,
) {
    let gravity = context.gravity();
    for (&id, body, mut enemy) in &mut enemies {
        // Half of a crowd steers on each tick. Any less often, and it would stack.
        if enemy.roused && (id.0 ^ now.0.0) & 1 == 1 {
            continue;
        }
        let gait = &enemy.phase(&context.tuning().enemies[enemy.kind]).gait;
        let flies = gait.abilities.flies();
        let centre = body.centre();
        let target = enemy
            .target
            .and_then(|slot| space.player(slot))
            .map(|target| target.bounds.centre() - centre);
        let way = || {
            let nearest = || {
                space
                    .players()
                    .map(|(_, player)| player.bounds.centre() - centre)
                    .min_by_key(|offset| offset.length_squared())
            };
            // The way swings wide of walls, so one on foot looks well along it for its side.
            let on_foot = gravity && !flies;
            let ahead = fields
                .ahead(centre, if on_foot { 5 } else { 1 })
                .map(|ahead| ahead - centre);
            ahead
                .filter(|ahead| !on_foot || ahead.x.abs() > px(8))
                .or_else(nearest)
                .unwrap_or_default()
        };
        enemy.steering = match flies || enemy.action == EnemyAction::Idle {
            true => gait.steer(&Situation {
                body,
                facing: enemy.facing,
                target,
                way: enemy.roused.then_some(&way),
                gravity,
                now: now.0,
            }),
            false => V2::ZERO,
        };
        if enemy.target.is_none() && enemy.steering != V2::ZERO {
            enemy.facing = Facing::of(enemy.steering.x).unwrap_or(enemy.facing);
        }
        if enemy.roused {
            let others = space
                .actors
                .first_overlapping::<MAX_NEIGHBOURS>(body.bounds().grown(px(1)), id);
            let others = others.filter(|other| other.presence.side == Some(Side::Enemies));
            let place = |id: SimId, at: V2| u64::from(fields.cost(at)) << 32 | u64::from(id.0);
            let own_place = place(id, centre);
            let others =
                others.map(|other| (other, place(other.id, other.bounds.centre()) < own_place));
            enemy.steering = make_room(id, body, enemy.steering, others, gravity);
        }
    }
}

/// Eases out of any overlap, and queues behind those who go first instead of pressing into them.
/// Going first is a strict order, so no two can wait for each other in a doorway.
#[inline]
fn make_room<'a>(
    id: SimId,
    body: &Body,
    wanted: V2,
    others: impl Iterator<Item = (&'a Occupant, bool)>,
    gravity: bool,
) -> V2 {
    let mut apart = V2::ZERO;
    // For each axis, backwards and forwards. Nothing here branches, as a crowd defeats prediction.
    let (mut may_press, mut may_move) = ([[true; 2]; 2], [[true; 2]; 2]);
    for (other, goes_first) in others {
        let offset = body.centre() - other.bounds.centre();
        // Two on the very same spot part by their ids.
        let stacked_upright = (offset == V2::ZERO) & ((id.0 ^ other.id.0) & 2 != 0);
        let upright = !gravity & ((offset.y.abs() > offset.x.abs()) | stacked_upright);
        let axis = Axis::BOTH[usize::from(upright)];
        let is_ahead = (offset[axis] < 0) | (offset[axis] == 0) & (id < other.id);
        let depth: Fx = ((body.size + other.bounds.size())[axis] >> 1) - offset[axis].abs();
        let excess: Fx = depth - MAX_SQUEEZE * i32::from(!goes_first);
        apart[axis] += excess.max(Fx::ZERO) / 3 * (1 - 2 * i32::from(is_ahead));
        may_press[axis as usize][usize::from(is_ahead)] &= !goes_first;
        // However the crowd presses, it goes no deeper than this.
        may_move[axis as usize][usize::from(is_ahead)] &= depth <= MAX_SQUEEZE;
    }
    let allowed =
        |speed: Fx, ways: [bool; 2]| -> Fx { speed * i32::from(ways[usize::from(speed > 0)]) };
    let [x, y] = Axis::BOTH.map(|axis| {
        let speed = allowed(wanted[axis], may_press[axis as usize]) + apart[axis];
        allowed(speed, may_move[axis as usize]).clamp(px(-8), px(8))
    });
    V2::new(x, y)
}
