//! Where a new life begins.

use bevy_ecs::{prelude::*, system::SystemParam};
use ochre_core::{Aabb, Facing, Fx, Mode, Slot, V2, px};
use ochre_level::Class;
use ochre_physics::Body;
use ochre_props::LastCheckpoint;
use ochre_sim::{MatchContext, Rng};

/// A deathmatch start with a player this near is occupied.
const PERSONAL_SPACE: Fx = px(24);

type StartPoint = (V2, Facing);

#[derive(SystemParam)]
pub(crate) struct Starts<'w> {
    context: MatchContext<'w>,
    rng: Res<'w, Rng>,
    checkpoint: Res<'w, LastCheckpoint>,
}

impl Starts<'_> {
    /// `occupied` holds the living players.
    pub fn choose(&self, slot: Slot, occupied: &[Aabb]) -> (Body, Facing) {
        let size = self
            .context
            .tuning()
            .movement
            .size
            .seen(self.context.gravity());
        let (place, rivals) = match self.context.settings.mode {
            Mode::Deathmatch => (self.in_arena(slot, occupied), occupied),
            Mode::Coop | Mode::Horde => (self.with_team(slot), &[][..]),
        };
        let (at, facing) = place.unwrap_or_default();
        (self.context.unstuck(Body::new(at, size), rivals), facing)
    }

    fn in_arena(&self, slot: Slot, occupied: &[Aabb]) -> Option<StartPoint> {
        let all = arena_places(&self.context);
        let is_free = |(at, _): &StartPoint| {
            !occupied
                .iter()
                .any(|body| body.gap_to(Aabb::point(*at)).is_within(PERSONAL_SPACE))
        };
        let free: Vec<_> = all.iter().copied().filter(is_free).collect();
        self.rng
            .dice(slot.into(), "spawn")
            .pick(if free.is_empty() { &all } else { &free })
            .copied()
    }

    fn with_team(&self, slot: Slot) -> Option<StartPoint> {
        let came_from = self.context.current.came_from;
        let ranked = self.context.objects().filter_map(|(_, object)| {
            let (rank, facing) = match object.class {
                Class::Gate { level } if level.is_some() && level == came_from => {
                    (0, Facing::Right)
                }
                Class::Start { slot: own, facing } if own == Some(slot) => (1, facing),
                Class::Start { slot: None, facing } => (2, facing),
                Class::Start { facing, .. } => (3, facing),
                Class::Spawn { facing } => (4, facing),
                _ => return None,
            };
            Some((rank, (object.bounds.foot(), facing)))
        });
        let checkpoint = self
            .checkpoint
            .place(&self.context)
            .map(|at| (at, Facing::Right));
        checkpoint.or_else(|| ranked.min_by_key(|(rank, _)| *rank).map(|(_, place)| place))
    }
}

/// The level's `spawn`s or, without any, its `start`s.
pub(crate) fn arena_places(context: &MatchContext) -> Vec<StartPoint> {
    let has_spawns = context
        .objects()
        .any(|(_, object)| matches!(object.class, Class::Spawn { .. }));
    let places = context
        .objects()
        .filter_map(|(_, object)| match object.class {
            Class::Spawn { facing } => Some((object.bounds.foot(), facing)),
            Class::Start { facing, .. } if !has_spawns => Some((object.bounds.foot(), facing)),
            _ => None,
        });
    places.collect()
}
