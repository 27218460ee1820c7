//! The overworld's gates, each of which leads to a level.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Buttons, DrawLayer, Fx, LevelId, LevelPhase, Mode, Name, SimId, Ticks};
use ochre_level::{Class, Item, Object};
use ochre_level_done::Finisher;
use ochre_physics::{Body, Presence};
use ochre_props::{Onlookers, label, spawner};
use ochre_scene::{GateStatus, LabelKind, Pose, Thing};
use ochre_sim::{
    Controls, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Scores, Section, Space,
    SpawnLevel, SpawnSet,
};
use serde::{Deserialize, Serialize};

use crate::Campaign;

/// Players come back at the gate that they took. For this long it needs a fresh press, so that a
/// key held through the last level's end does not send them straight back in.
const GRACE: Ticks = Ticks(60);

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Gate(LevelId);

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component::<Gate>(Section::Props)
        .add_systems(SpawnLevel, spawner(make).in_set(SpawnSet::Props))
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

fn make(object: &Object, context: &MatchContext) -> Option<(Presence, Gate)> {
    let (Class::Gate { level: Some(level) }, Mode::Coop) = (&object.class, context.settings.mode)
    else {
        return None;
    };
    Some((
        Presence {
            layer: DrawLayer::Background,
            ..Presence::default()
        },
        Gate(*level),
    ))
}

pub(crate) fn enter(
    context: MatchContext,
    space: Res<Space>,
    controls: Res<Controls>,
    scores: Res<Scores>,
    campaign: Res<Campaign>,
    mut finisher: Finisher,
    gates: Query<(&Body, &Gate)>,
) {
    let asks = |slot| {
        let buttons = if scores.clock < GRACE {
            controls.pressed(slot)
        } else {
            controls.command(slot).held()
        };
        buttons.intersects(Buttons::UP | Buttons::USE)
    };
    let entries = gates.iter().filter_map(|(body, Gate(level))| {
        let (slot, _) = space
            .players_in(body.bounds())
            .find(|(slot, _)| asks(*slot))?;
        (campaign.gate_status(*level, &context) != GateStatus::Locked)
            .then_some((slot, body.at, *level))
    });
    if let Some((slot, at, level)) = entries.min() {
        finisher.finish(LevelPhase::Leaving, Some(slot), at, Some(level));
    }
}

fn describe(
    context: MatchContext,
    campaign: Res<Campaign>,
    onlookers: Onlookers,
    gates: Query<(&SimId, &Body, &Presence, &Gate)>,
    mut draft: ResMut<Draft>,
) {
    for (&id, body, presence, &Gate(target)) in &gates {
        let status = campaign.gate_status(target, &context);
        let pose = match status {
            GateStatus::Locked => Pose::Locked,
            GateStatus::Ready => Pose::Ready,
            GateStatus::Complete => Pose::Complete,
            GateStatus::Perfect => Pose::Perfect,
        };
        draft.things.push(Thing {
            pose,
            ..Thing::new(id, Name::known("gate"), body, presence)
        });
        if onlookers
            .near(&draft, body.bounds(), Fx::ZERO)
            .next()
            .is_some()
        {
            let level = context.content.level(target);
            let is_coin = |object: &Object| {
                object.class == Class::Pickup(Item::Coin)
                    && object.skills.contains(&context.settings.skill)
            };
            let coins = level
                .objects()
                .filter(|(_, object)| is_coin(object))
                .count() as u32;
            let card = LabelKind::Gate {
                map: level.map.clone(),
                status,
                record: campaign.record(target, &context),
                par: level.par,
                coins,
            };
            draft.labels.push(label(id, body.bounds(), card));
        }
    }
}
