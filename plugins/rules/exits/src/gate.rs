//! The overworld's gates, each of which leads to a level.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Buttons, Fx, LevelId, LevelPhase, Name, SimId, Ticks, V2};
use ochre_level::{Class, Extent, MapSymbol, Object, ObjectReader};
use ochre_level_done::Finisher;
use ochre_physics::{Body, Presence};
use ochre_props::{BEHIND, Item, Onlookers, label};
use ochre_scene::{GateStatus, LabelKind, Pose, Thing};
use ochre_sim::{
    Controls, Describe, DescribeSet, Draft, MatchContext, RegisterApp, RollbackApp, Scores,
    Section, Space, SpawnLevel, SpawnSet,
};
use serde::{Deserialize, Serialize};

use crate::Campaign;

/// Players come back at the gate that they took. For this long it needs a fresh press, so that a
/// key held through the last level's end does not send them straight back in.
const GRACE: Ticks = Ticks(60);

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Gate(LevelId);

/// A `gate`.
#[derive(Clone, Copy, Debug, Hash)]
pub struct GateClass {
    /// Where it leads.
    pub level: Option<LevelId>,
}

impl Class for GateClass {
    const NAMES: &[&str] = &["gate"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.extent = Extent::Fixed(V2::px(32, 40));
        object.traits.symbol = Some(MapSymbol::Goal);
        object.traits.gate = true;
        Self {
            level: object.level("level").or_else(|| object.lacks("level")),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_class::<GateClass>()
        .rollback_component::<Gate>(Section::Props)
        .add_systems(
            SpawnLevel,
            spawn
                .run_if(crate::campaign::is_campaign)
                .in_set(SpawnSet::Props),
        )
        .add_systems(Describe, describe.in_set(DescribeSet::Things));
}

fn spawn(mut commands: Commands, context: MatchContext) {
    for (id, object, gate) in context.objects_of::<GateClass>() {
        if let Some(level) = gate.level {
            commands.spawn((
                id,
                Body::filling(object.bounds),
                context.presence(id, BEHIND),
                Gate(level),
            ));
        }
    }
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
                object.get() == Some(&Item::Coin) && object.skills.contains(&context.settings.skill)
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
