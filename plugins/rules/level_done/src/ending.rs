//! The rocket that ends the campaign.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state::prelude::*;
use ochre_core::{Axis, DrawLayer, LevelPhase, Name, SimId, V2, px};
use ochre_level::{Class, Extent, ObjectReader};
use ochre_physics::{Body, Motor, Presence};
use ochre_scene::{Cue, Marks, Thing};
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, MatchContext, PhaseAge, RegisterApp, RollbackApp, Section,
    SpawnLevel, SpawnSet,
};
use serde::{Deserialize, Serialize};

use crate::cue;

/// How long the engines burn before it lifts.
const RUMBLE_TICKS: u32 = 90;

/// Marks the craft that the players board once they have touched the orb.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Rocket;

#[derive(Hash)]
struct RocketClass;

impl Class for RocketClass {
    const NAMES: &[&str] = &["rocket"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Fixed(V2::px(48, 128));
        Self
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_class::<RocketClass>()
        .rollback_component::<Rocket>(Section::Props)
        .add_systems(SpawnLevel, spawn.in_set(SpawnSet::Props))
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

fn spawn(mut commands: Commands, context: MatchContext) {
    for (id, object, RocketClass) in context.objects_of() {
        let usual = Presence {
            layer: DrawLayer::Background,
            ..Presence::default()
        };
        commands.spawn((
            id,
            Body::filling(object.bounds),
            context.presence(id, usual),
            Rocket,
        ));
    }
}

pub(crate) fn ignite(rockets: Query<(&SimId, &Body), With<Rocket>>, mut cues: ResMut<Cues>) {
    for (&id, body) in &rockets {
        cues.push(Cue::new(cue::LAUNCH, id, body.at));
    }
}

/// Speeds up through the launch, and slows to a stop through the arrival.
pub(crate) fn climb(
    phase: Res<State<LevelPhase>>,
    age: Res<PhaseAge>,
    mut aboard: Query<&mut Body, Or<(With<Rocket>, With<Motor>)>>,
) {
    let length = phase.length().unwrap_or_default().0;
    let age = age.0.0.min(length);
    let (share, whole) = match **phase {
        LevelPhase::Launch => (age.saturating_sub(RUMBLE_TICKS), length - RUMBLE_TICKS),
        _ => (length - age, length),
    };
    let velocity = V2::along(Axis::Y, px(-5)).scaled(share.into(), whole.into());
    for mut body in &mut aboard {
        body.velocity = velocity;
        body.at += velocity;
    }
}

fn describe(rockets: Query<(&SimId, &Body, &Presence), With<Rocket>>, mut draft: ResMut<Draft>) {
    for (&id, body, presence) in &rockets {
        let mut thing = Thing::new(id, Name::known("rocket"), body, presence);
        thing.marks.set(
            Marks::THRUST,
            matches!(draft.phase, LevelPhase::Launch | LevelPhase::Arrival),
        );
        draft.things.push(thing);
    }
}
