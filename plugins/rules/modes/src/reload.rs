//! Builds the level again when its files are saved, around the players and what they carry.

use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Name, SimId};
use ochre_level::Content;
use ochre_physics::{Body, Motor};
use ochre_props::Loot;
use ochre_shooting::Arsenal;
use ochre_sim::{RollbackApp, Scores, Section, SpawnLevel, SpawnSet, TickInput, rebuild_level};
use ochre_tuning::WeaponKind;
use serde::{Deserialize, Serialize};

use crate::director::place;

/// The content that the world was built from, which is gone by the time that another replaces it.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
struct BuiltFrom {
    hash: u64,
    /// What each kind of weapon was called.
    weapons: Arc<[Name]>,
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_resource::<BuiltFrom>(Section::Match)
        .add_systems(SpawnLevel, note_content.in_set(SpawnSet::Props));
}

fn note_content(content: Res<Content>, mut built_from: ResMut<BuiltFrom>) {
    *built_from = BuiltFrom {
        hash: content.hash(),
        weapons: content
            .tuning()
            .weapons
            .names()
            .flat_map(str::parse)
            .collect(),
    };
}

/// Content that plays the same, as after a picture is saved, leaves the world as it is.
pub(crate) fn rebuild(
    world: &mut World,
    players: &mut QueryState<(&SimId, &Body, &mut Motor, &mut Arsenal)>,
) {
    let is_same = || world.resource::<BuiltFrom>().hash == world.resource::<Content>().hash();
    if !world.resource::<TickInput>().reloaded || is_same() {
        return;
    }
    let (content, old) = (
        world.resource::<Content>().clone(),
        world.resource::<BuiltFrom>().clone(),
    );
    let keys = world.resource::<Loot>().keys.clone();
    let before: Vec<_> = (players.iter(world))
        .map(|(id, body, motor, arsenal)| (*id, body.at, motor.jetpack, arsenal.clone()))
        .collect();
    rebuild_level(world);
    world.resource_mut::<Scores>().unofficial = true;
    world.resource_mut::<Loot>().keys = keys;

    let tuning = content.tuning();
    let renamed = |kind: WeaponKind| {
        tuning
            .weapons
            .get(old.weapons.get(usize::from(u8::from(kind)))?)
    };
    for (id, _, mut motor, mut arsenal) in players.iter_mut(world) {
        let Some((.., jetpack, carried)) = before.iter().find(|(was, ..)| was == id) else {
            continue;
        };
        motor.jetpack = motor.jetpack.or(*jetpack);
        let loadout = std::mem::replace(&mut *arsenal, carried.retuned(renamed, tuning));
        for gun in loadout.guns() {
            if !arsenal.carries(gun.kind) {
                _ = arsenal.stowed.try_push(*gun);
            }
        }
    }
    let places = before.iter().map(|(id, at, ..)| (*id, *at)).collect();
    world
        .run_system_cached_with(place, places)
        .expect("a match is running");
}
