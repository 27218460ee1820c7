//! What a pull of a trigger puts into the world.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Angle, CueKind, DrawLayer, Fx, SimId, Ticks, V2};
use ochre_health::Cause;
use ochre_physics::Side;
use ochre_scene::{Cue, Marks, Thing};
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, Ids, MatchContext, Rng, RollbackApp, Scores, Section,
};
use ochre_tuning::{Tuning, WeaponKind};
use serde::{Deserialize, Serialize};

/// No more are fired while this many fly, whatever the tuning.
const MAX_SHOTS: usize = 10_000;

/// A shot is a point, so it has no body and is in no index.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Shot {
    /// In the map's pixels.
    #[serde(deserialize_with = "ochre_core::bounded::place")]
    pub at: V2,
    /// In pixels a tick. For a beam it is the whole range.
    #[serde(deserialize_with = "ochre_core::bounded::place")]
    pub velocity: V2,
    /// How much further it may fly.
    #[serde(deserialize_with = "ochre_core::bounded::length")]
    pub range: Fx,
    /// The ticks that it has flown.
    pub age: Ticks,
    /// Who fired it. It passes through them, though its splash may not.
    pub owner: SimId,
    /// The way that it is going.
    pub heading: Angle,
    /// Its owner's, which decides whom it can hurt.
    pub side: Side,
    /// What fired it, which gives its flight and its damage.
    pub weapon: WeaponKind,
    /// Only for drawing.
    pub layer: DrawLayer,
    /// It has counted as a hit already.
    pub(crate) scored: bool,
}

impl Shot {
    /// What its hits and blasts are put down to.
    pub fn cause(&self, tuning: &Tuning) -> Cause {
        Cause {
            attacker: Some(self.owner),
            side: Some(self.side),
            by: tuning.weapons.name(self.weapon),
        }
    }
}

/// One pull of a trigger.
#[derive(Clone, Copy, Debug)]
pub struct Volley {
    /// Who fires.
    pub owner: SimId,
    /// Theirs, which decides whom the shots can hurt.
    pub side: Side,
    /// What they fire. Any round has been spent already.
    pub weapon: WeaponKind,
    /// Where the shots begin: usually the owner's `Body::gun`.
    pub from: V2,
    /// The middle of the spread.
    pub aim: Angle,
}

/// Add to it before `TickSet::Shoot`, at most once a tick for each owner.
#[derive(Resource, Default)]
pub struct Volleys(pub Vec<Volley>);

pub(crate) fn plugin(app: &mut App) {
    app.scratch_resource::<Volleys>()
        .rollback_component::<Shot>(Section::Shots)
        .add_systems(
            Describe,
            (
                count.in_set(DescribeSet::Status),
                describe.in_set(DescribeSet::Things),
            ),
        );
}

pub(crate) fn fire_volleys(
    mut commands: Commands,
    context: MatchContext,
    (rng, flying): (Res<Rng>, Query<(), With<Shot>>),
    mut volleys: ResMut<Volleys>,
    mut ids: ResMut<Ids>,
    mut scores: ResMut<Scores>,
    mut cues: ResMut<Cues>,
) {
    volleys.0.sort_unstable_by_key(|volley| volley.owner);
    let mut room = MAX_SHOTS.saturating_sub(flying.count());
    for Volley {
        owner,
        side,
        weapon,
        from,
        aim,
    } in volleys.0.drain(..)
    {
        let tuning = &context.tuning().weapons[weapon];
        let pellets = tuning.pellets.unwrap_or(1);
        let Some(left) = room.checked_sub(pellets.into()) else {
            continue;
        };
        room = left;
        let spread = Angle::steps_in(tuning.spread_degrees.into());
        for pellet in 0..i32::from(pellets) {
            let heading = aim.turned(match i32::from(pellets) - 1 {
                0 => rng.dice(owner, "spread").within(spread),
                gaps => 2 * spread * pellet / gaps - spread,
            });
            let range = tuning.range.0;
            let velocity = heading.vector(tuning.speed.map_or(range, |speed| speed.0));
            let age = Ticks::ZERO;
            let layer = DrawLayer::Shots;
            commands.spawn((
                ids.issue(),
                Shot {
                    at: from,
                    velocity,
                    range,
                    age,
                    owner,
                    heading,
                    side,
                    weapon,
                    layer,
                    scored: false,
                },
            ));
        }
        if let Some(slot) = owner.slot() {
            scores[slot].shots = scores[slot].shots.saturating_add(pellets.into());
        }
        cues.push(
            Cue::new(CueKind::SHOT, owner, from)
                .about(context.tuning().weapons.name(weapon))
                .heading(aim),
        );
    }
}

fn count(shots: Query<(), With<Shot>>, mut draft: ResMut<Draft>) {
    draft.status.shots = shots.count() as u32;
}

fn describe(context: MatchContext, shots: Query<(&SimId, &Shot)>, mut draft: ResMut<Draft>) {
    draft.things.extend(shots.iter().map(|(&id, shot)| Thing {
        id,
        look: context.tuning().weapons.name(shot.weapon),
        layer: shot.layer,
        at: shot.at,
        velocity: shot.velocity,
        aim: shot.heading,
        marks: Marks::SHOT,
        ..Thing::default()
    }));
}
