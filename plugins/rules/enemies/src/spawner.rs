//! Spawners, which send waves of enemies one after another, and come on when the last is dead.

use std::collections::BTreeSet;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{CueKind, Facing, SimId, Ticks, V2};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader, Traits, Wave};
use ochre_physics::{Body, Presence};
use ochre_props::{BEHIND, Switches, spawner};
use ochre_scene::{Cue, Pose, Thing};
use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, Ids, MatchContext, RegisterApp, Rng, RollbackApp, Section,
    SpawnLevel, SpawnSet,
};
use ochre_tuning::EnemyKind;
use serde::{Deserialize, Serialize};

use crate::{Enemy, enemy::enemy_roused};

/// No spawner sends more while this many of theirs live.
const MAX_ALIVE: usize = 4000;

#[derive(Component, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Spawner {
    has_begun: bool,
    wave: u16,
    /// How many of that wave it has sent.
    sent: u32,
    wait: Ticks,
    /// How many of all its waves it has yet to send.
    pub unsent: u32,
}

/// The spawner that an enemy came from.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct SpawnedBy(pub SimId);

/// A `spawner`. It begins when it is first turned on or, if it is no target, with the level.
#[derive(Clone, Debug, Hash)]
pub struct SpawnerClass {
    waves: Vec<Wave>,
    interval: Ticks,
    pause: Ticks,
    facing: Facing,
}

impl Class for SpawnerClass {
    const NAMES: &[&str] = &["spawner"];
    const YIELDS: bool = true;

    fn read(object: &mut ObjectReader) -> Self {
        object.read_targets();
        object.traits = Traits {
            extent: Extent::Fixed(V2::px(24, 28)),
            symbol: Some(MapSymbol::Enemy),
            needs_room: true,
            switchable: true,
            ..object.traits
        };
        Self {
            waves: object
                .waves("waves")
                .or_else(|| object.lacks("waves"))
                .unwrap_or_default(),
            interval: object.seconds("interval_seconds").unwrap_or(Ticks(45)),
            pause: object.seconds("break_seconds").unwrap_or(Ticks::seconds(2)),
            facing: object.facing(),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let spawn = spawner(|class: &SpawnerClass, _| {
        let counts = class.waves.iter().flat_map(|wave| &wave.0);
        let unsent = counts.fold(0_u32, |sum, (_, count)| sum.saturating_add(*count));
        (
            BEHIND,
            Spawner {
                unsent,
                ..Spawner::default()
            },
        )
    });
    app.add_class::<SpawnerClass>()
        .rollback_component::<Spawner>(Section::Enemies)
        .rollback_component::<SpawnedBy>(Section::Enemies)
        .add_systems(SpawnLevel, spawn.in_set(SpawnSet::Props))
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

/// The enemy of a wave that comes after `sent` others.
fn nth(wave: &Wave, mut sent: u32) -> Option<EnemyKind> {
    wave.0.iter().find_map(|(kind, count)| {
        let is_due = sent < *count;
        sent = sent.saturating_sub(*count);
        is_due.then_some(*kind)
    })
}

pub(crate) fn send_waves(
    mut commands: Commands,
    context: MatchContext,
    (rng, mut ids): (Res<Rng>, ResMut<Ids>),
    (mut switches, mut cues): (ResMut<Switches>, ResMut<Cues>),
    mut spawners: Query<(&SimId, &mut Spawner)>,
    alive: Query<&SpawnedBy, With<Enemy>>,
) {
    let fighting: BTreeSet<_> = alive.iter().map(|by| by.0).collect();
    let mut room = MAX_ALIVE.saturating_sub(alive.count());
    for (&id, mut state) in spawners.iter_mut().sort::<&SimId>() {
        let Some((object, class)) = context.object_of::<SpawnerClass>(id) else {
            continue;
        };
        state.has_begun |= switches.enables(object);
        let Some(wave) = class
            .waves
            .get(usize::from(state.wave))
            .filter(|_| state.has_begun)
        else {
            continue;
        };
        let is_ready = state.wait.count_down();
        match nth(wave, state.sent) {
            Some(kind) if is_ready && room > 0 => {
                let (sent, at) = (ids.issue(), object.bounds.foot());
                commands.spawn((
                    enemy_roused(sent, kind, (at, class.facing), true, &context, &rng),
                    SpawnedBy(id),
                ));
                cues.push(Cue::new(CueKind::RESPAWN, sent, at));
                (state.sent, state.unsent) =
                    (state.sent.saturating_add(1), state.unsent.saturating_sub(1));
                (state.wait, room) = (class.interval, room - 1);
            }
            None if !fighting.contains(&id) => {
                (state.wave, state.sent, state.wait) =
                    (state.wave.saturating_add(1), 0, class.pause);
                if usize::from(state.wave) == class.waves.len() {
                    switches.turn_on(id, None);
                }
            }
            _ => {}
        }
    }
}

fn describe(spawners: Query<(&SimId, &Body, &Presence, &Spawner)>, mut draft: ResMut<Draft>) {
    draft
        .things
        .extend(spawners.iter().map(|(&id, body, presence, state)| Thing {
            pose: if state.has_begun && state.unsent > 0 {
                Pose::On
            } else {
                Pose::Off
            },
            ..Thing::new(id, ochre_core::Name::known("spawner"), body, presence)
        }));
}
