//! Where a new life begins.

use bevy_ecs::{prelude::*, system::SystemParam};
use ochre_core::{Aabb, Facing, Fx, MAX_PLAYERS, Slot, V2, px};
use ochre_exits::GateClass;
use ochre_level::{Class, Extent, MapSymbol, ObjectReader, StartRule, Traits};
use ochre_physics::Body;
use ochre_props::LastCheckpoint;
use ochre_sim::{MatchContext, RegisterApp, Rng};

/// A `spawn` with a player this near is occupied.
const PERSONAL_SPACE: Fx = px(24);

type StartPoint = (V2, Facing);

/// A `start`, or a `spawn`, which has no slot.
#[derive(Hash)]
struct StartClass {
    is_spawn: bool,
    slot: Option<Slot>,
    facing: Facing,
}

impl Class for StartClass {
    const NAMES: &[&str] = &["start", "spawn"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits = Traits {
            extent: Extent::Fixed(object.tuning.movement.size.seen(object.gravity)),
            look: None,
            symbol: Some(MapSymbol::Start),
            needs_room: true,
            start: true,
            ..object.traits
        };
        let is_spawn = &*object.class == "spawn";
        let slot = if is_spawn {
            None
        } else {
            object.count("slot", 0..=MAX_PLAYERS as u16 - 1)
        };
        Self {
            is_spawn,
            slot: slot.and_then(|slot| Slot::new(slot.into())),
            facing: object.facing(),
        }
    }
}

pub(crate) fn plugin(app: &mut bevy_app::App) {
    app.add_class::<StartClass>();
}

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
        let (place, rivals) = match self.context.rules().starts {
            StartRule::Scattered => (self.in_arena(slot, occupied), occupied),
            StartRule::Together => (self.with_team(slot), &[][..]),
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
            let (rank, facing) = match (object.get(), object.get()) {
                (Some(&GateClass { level }), _) if level.is_some() && level == came_from => {
                    (0, Facing::Right)
                }
                (
                    _,
                    Some(&StartClass {
                        is_spawn,
                        slot: own,
                        facing,
                    }),
                ) => match own {
                    _ if is_spawn => (4, facing),
                    Some(own) if own == slot => (1, facing),
                    None => (2, facing),
                    Some(_) => (3, facing),
                },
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
    let all = context.objects_of::<StartClass>();
    let has_spawns = all.clone().any(|(.., start)| start.is_spawn);
    let places = all.filter(|(.., start)| start.is_spawn == has_spawns);
    places
        .map(|(_, object, start)| (object.bounds.foot(), start.facing))
        .collect()
}
