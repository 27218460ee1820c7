//! Switches and trigger regions, which turn other objects on.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Buttons, Fx, Name, SimId, Ticks, px};
use ochre_level::{Class, Extent, MapSymbol, Object, ObjectReader};
use ochre_scene::{Cue, LabelKind, Tally, Thing};
use ochre_sim::{
    Controls, Cues, Describe, DescribeSet, Draft, MatchContext, RollbackApp, Section, Space,
};
use serde::{Deserialize, Serialize};

use crate::{
    Onlookers, cue, label,
    prop::{IN_FRONT, Props, add_prop, add_prop_class, on_or_off},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Switch;

/// Which of the level's switches and triggers are on, and which secrets have been found.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Switches {
    /// Those that are on, and for how much longer if they are timed.
    on: BTreeMap<SimId, Option<Ticks>>,
    secrets_found: BTreeSet<SimId>,
}

impl Switches {
    /// How far from a switch it can be used.
    pub const REACH: Fx = px(12);

    /// Whether that switch or trigger has been set off, and has not run out.
    pub fn is_on(&self, switch: SimId) -> bool {
        self.on.contains_key(&switch)
    }

    /// Whether any of an object's switches is on; none if it has no switch.
    pub fn power(&self, object: &Object) -> Option<bool> {
        let switches = &object.switched_by;
        (!switches.is_empty()).then(|| switches.iter().any(|switch| self.is_on((*switch).into())))
    }
}

/// A `switch`, which is used by hand.
#[derive(Clone, Copy, Debug, Hash)]
pub struct SwitchClass {
    lasts: Option<Ticks>,
}

impl Class for SwitchClass {
    const NAMES: &[&str] = &["switch"];

    fn read(object: &mut ObjectReader) -> Self {
        let target = object.reference("target").map(|(id, _)| id);
        object.traits.target = target.or_else(|| object.lacks("target"));
        object.traits.symbol = Some(MapSymbol::Lock);
        Self {
            lasts: object.period("seconds"),
        }
    }
}

/// A `trigger`, which is set off by walking into it.
#[derive(Clone, Debug, Hash)]
pub struct TriggerClass {
    lasts: Option<Ticks>,
    text: Option<Arc<str>>,
    /// Whether finding it counts as a secret.
    pub secret: bool,
}

impl Class for TriggerClass {
    const NAMES: &[&str] = &["trigger"];

    fn read(object: &mut ObjectReader) -> Self {
        object.traits.target = object.reference("target").map(|(id, _)| id);
        object.traits.extent = Extent::Drawn(Extent::USUAL);
        object.traits.look = None;
        Self {
            lasts: object.period("seconds"),
            text: object.text("text").map(Arc::from),
            secret: object.flag("secret").unwrap_or(false),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    add_prop::<Switch, _>(app, describe);
    add_prop_class(app, |_: &SwitchClass, _| (IN_FRONT, Switch));
    add_prop_class(app, |_: &TriggerClass, _| (IN_FRONT, Switch));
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
        let (lasts, cue) = match (context.class(id), context.class(id)) {
            (Some(SwitchClass { lasts }), _) => {
                let mut near = space.players().filter(|(_, player)| {
                    player
                        .bounds
                        .gap_to(body.bounds())
                        .is_within(Switches::REACH)
                });
                if !near.any(|(slot, _)| controls.command(slot).holds(Buttons::USE)) {
                    continue;
                }
                (lasts, (!switches.is_on(id)).then_some(cue::SWITCH))
            }
            (_, Some(TriggerClass { lasts, secret, .. }))
                if space.players_in(body.bounds()).next().is_some() =>
            {
                (
                    lasts,
                    (*secret && switches.secrets_found.insert(id)).then_some(cue::SECRET),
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
    let secrets = props
        .iter()
        .filter(|id| matches!(context.class(**id), Some(TriggerClass { secret: true, .. })));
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
        match (context.class(id), context.class(id)) {
            (Some(SwitchClass { .. }), _) => {
                let on = switches.is_on(id);
                draft.things.push(Thing {
                    pose: on_or_off(on),
                    ..Thing::new(id, Name::known("switch"), body, presence)
                });
                if !on {
                    let users = onlookers.near(&draft, bounds, Switches::REACH);
                    draft
                        .labels
                        .extend(users.map(|slot| label(id, bounds, LabelKind::Usable(slot))));
                }
            }
            (
                _,
                Some(TriggerClass {
                    text: Some(text), ..
                }),
            ) if onlookers.near(&draft, bounds, Fx::ZERO).next().is_some() => {
                draft
                    .labels
                    .push(label(id, bounds, LabelKind::Text(text.clone())));
            }
            _ => {}
        }
    }
}
