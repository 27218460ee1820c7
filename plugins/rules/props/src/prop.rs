//! What all props do alike: come from the level, and appear in the scene.

use bevy_app::prelude::*;
use bevy_ecs::{component::Mutable, prelude::*, system::SystemParam};
use ochre_core::{Aabb, DrawLayer, Fx, LevelPhase, SimId, Slot, Slots, V2};
use ochre_level::{Class, Object};
use ochre_physics::{Body, Motor, Presence, Surface};
use ochre_scene::{Label, LabelKind, Pose, Scene};
use ochre_sim::{
    Describe, DescribeSet, MatchContext, RegisterApp, RollbackApp, Section, SpawnLevel, SpawnSet,
    Value,
};

/// Drawn behind the map, and in nobody's way.
pub const BEHIND: Presence = Presence {
    surface: Surface::Passable,
    side: None,
    blocks_sight: false,
    layer: DrawLayer::Background,
};
/// Drawn in front of the map, and in nobody's way.
pub const IN_FRONT: Presence = Presence {
    layer: DrawLayer::Foreground,
    ..BEHIND
};
/// Stops bodies, shots and sight.
pub const SOLID: Presence = Presence {
    surface: Surface::Solid,
    blocks_sight: true,
    ..IN_FRONT
};

pub(crate) type Props<'w, 's, C> =
    Query<'w, 's, (&'static SimId, &'static Body, &'static Presence, &'static C)>;

/// A system that spawns every object of class `K`. `make` gives its usual presence and its own
/// components.
pub fn spawner<K: Class, B: Bundle>(
    make: fn(&K, &MatchContext) -> (Presence, B),
) -> impl Fn(Commands, MatchContext) {
    move |mut commands, context| {
        for (id, object, class) in context.objects_of() {
            let (usual, bundle) = make(class, &context);
            commands.spawn((
                id,
                Body::filling(object.bounds),
                context.presence(id, usual),
                bundle,
            ));
        }
    }
}

/// Registers a class, and spawns its objects in every mode.
pub(crate) fn add_prop_class<K: Class, B: Bundle>(
    app: &mut App,
    make: fn(&K, &MatchContext) -> (Presence, B),
) {
    app.add_class::<K>()
        .add_systems(SpawnLevel, spawner(make).in_set(SpawnSet::Props));
}

/// Registers a prop's component, and adds the system that describes it.
pub(crate) fn add_prop<C: Value + Component<Mutability = Mutable>, M>(
    app: &mut App,
    describe: impl IntoSystem<(), (), M>,
) {
    app.rollback_component::<C>(Section::Props)
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

/// A label that stands on top of `about`.
pub fn label(source: SimId, about: Aabb, kind: LabelKind) -> Label {
    Label {
        source,
        at: V2::new(about.centre().x, about.min.y),
        kind,
    }
}

pub(crate) fn on_or_off(on: bool) -> Pose {
    if on { Pose::On } else { Pose::Off }
}

/// The living players, for describing. The index may be stale by then, so it is not used.
#[derive(SystemParam)]
pub struct Onlookers<'w, 's>(
    Query<'w, 's, (&'static SimId, &'static Body, &'static Presence), With<Motor>>,
);

impl Onlookers<'_, '_> {
    /// Those at most `reach` from `bounds`, in the order of their slots. Nobody looks on once the
    /// level is over.
    pub fn near(
        &self,
        scene: &Scene,
        bounds: Aabb,
        reach: Fx,
    ) -> impl Iterator<Item = Slot> + use<> {
        self.matching(scene, |body| body.gap_to(bounds).is_within(reach))
            .iter()
    }

    /// Those who touch an object's shape, likewise.
    pub fn within(&self, scene: &Scene, object: &Object) -> impl Iterator<Item = Slot> + use<> {
        self.matching(scene, |body| object.overlaps(body.grown(Fx::DELTA)))
            .iter()
    }

    fn matching(&self, scene: &Scene, is_near: impl Fn(Aabb) -> bool) -> Slots {
        let playing = scene.phase == LevelPhase::Playing;
        let living = self
            .0
            .iter()
            .filter(|(.., presence)| playing && presence.side.is_some());
        let near = living.filter(|(_, body, _)| is_near(body.bounds()));
        near.filter_map(|(id, ..)| id.slot()).collect()
    }
}
