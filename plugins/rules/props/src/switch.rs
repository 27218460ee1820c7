//! Switches and trigger regions, which turn other objects on.

use std::collections::{BTreeMap, BTreeSet};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Buttons, Fx, Name, SimId, Ticks, px};
use ochre_level::{Class, Object};
use ochre_scene::{Cue, CueKind, LabelKind, Tally, Thing};
use ochre_sim::{
    Controls, Cues, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Section, Space,
};
use serde::{Deserialize, Serialize};

use crate::{
    Onlookers, label,
    prop::{IN_FRONT, Props, add_prop, on_or_off},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Switch;

#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Switches {
    /// Those that are on, and for how much longer if they are timed.
    on: BTreeMap<SimId, Option<Ticks>>,
    secrets_found: BTreeSet<SimId>,
}

impl Switches {
    /// How far from a switch it can be used.
    pub const REACH: Fx = px(12);

    pub fn is_on(&self, switch: SimId) -> bool {
        self.on.contains_key(&switch)
    }

    /// Whether any of an object's switches is on; none if it has no switch.
    pub fn power(&self, object: &Object) -> Option<bool> {
        let switches = &object.switched_by;
        (!switches.is_empty()).then(|| switches.iter().any(|switch| self.is_on((*switch).into())))
    }
}

pub(crate) fn plugin(app: &mut App) {
    let is_switch = |object: &Object, _: &MatchContext| {
        matches!(object.class, Class::Switch { .. } | Class::Trigger { .. })
            .then_some((IN_FRONT, Switch))
    };
    add_prop::<Switch, _, _>(app, is_switch, describe);
    app.rollback_resource::<Switches>(Section::Props)
        .add_systems(Describe, count_secrets.in_set(DescribeSet::Status));
}

pub(crate) fn operate(
    context: MatchContext,
    space: Res<Space>,
    controls: Res<Controls>,
    props: Props<Switch>,
    mut switches: ResMut<Switches>,
    mut cues: ResMut<Cues>,
) {
    switches
        .on
        .retain(|_, left| left.as_mut().is_none_or(|left| !left.count_down()));
    for (&id, body, ..) in &props {
        let (lasts, cue) = match context.class(id) {
            Some(Class::Switch { lasts, .. }) => {
                let mut near = space.players().filter(|(_, player)| {
                    player
                        .bounds
                        .gap_to(body.bounds())
                        .is_within(Switches::REACH)
                });
                if !near.any(|(slot, _)| controls.command(slot).holds(Buttons::USE)) {
                    continue;
                }
                (lasts, (!switches.is_on(id)).then_some(CueKind::Switch))
            }
            Some(Class::Trigger { lasts, secret, .. })
                if space.players_in(body.bounds()).next().is_some() =>
            {
                (
                    lasts,
                    (*secret && switches.secrets_found.insert(id)).then_some(CueKind::Secret),
                )
            }
            _ => continue,
        };
        switches.on.insert(id, *lasts);
        if let Some(kind) = cue {
            cues.push(Cue::new(kind, id, body.centre()));
        }
    }
}

fn count_secrets(
    context: MatchContext,
    switches: Res<Switches>,
    props: Query<&SimId, With<Switch>>,
    mut draft: ResMut<Draft>,
) {
    let secrets = props.iter().filter(|id| {
        matches!(
            context.class(**id),
            Some(Class::Trigger { secret: true, .. })
        )
    });
    draft.status.secrets = Tally {
        found: switches.secrets_found.len() as u32,
        total: secrets.count() as u32,
    };
}

fn describe(
    context: MatchContext,
    switches: Res<Switches>,
    onlookers: Onlookers,
    props: Props<Switch>,
    mut draft: ResMut<Draft>,
) {
    for (&id, body, presence, _) in &props {
        let bounds = body.bounds();
        match context.class(id) {
            Some(Class::Switch { .. }) => {
                let on = switches.is_on(id);
                draft.things.push(Thing {
                    pose: on_or_off(on),
                    ..Thing::new(id, Name::known("switch"), body, presence)
                });
                let users = onlookers
                    .near(&draft, bounds, Switches::REACH)
                    .filter(|_| !on);
                draft
                    .labels
                    .extend(users.map(|slot| label(id, bounds, LabelKind::Usable(slot))));
            }
            Some(Class::Trigger {
                text: Some(text), ..
            }) if onlookers.near(&draft, bounds, Fx::ZERO).next().is_some() => {
                draft
                    .labels
                    .push(label(id, bounds, LabelKind::Text(text.clone())));
            }
            _ => {}
        }
    }
}
