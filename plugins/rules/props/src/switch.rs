//! Switches and trigger regions, which turn other objects on.

use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Buttons, Name, SimId, Ticks};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader};
use ochre_scene::{Cue, LabelKind, Tally, Thing};
use ochre_sim::{Controls, Cues, Describe, DescribeSet, Draft, MatchContext, Space};
use serde::{Deserialize, Serialize};

use crate::{
    Onlookers, Switches, cue, label,
    prop::{IN_FRONT, Props, add_prop, add_prop_class, on_or_off},
};

#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Switch;

/// A `switch`, which is used by hand.
#[derive(Clone, Copy, Debug, Hash)]
pub struct SwitchClass {
    lasts: Option<Ticks>,
    /// Each use turns it off if it is on.
    pub toggles: bool,
}

impl Class for SwitchClass {
    const NAMES: &[&str] = &["switch"];

    fn read(object: &mut ObjectReader) -> Self {
        if !object.read_targets() {
            object.lacks::<()>("target");
        }
        object.traits.switchable = true;
        object.traits.symbol = Some(MapSymbol::Lock);
        Self {
            lasts: object.period("seconds"),
            toggles: object.flag("toggles").unwrap_or(false),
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
        object.read_targets();
        object.traits.switchable = true;
        object.traits.extent = Extent::Shaped(Extent::USUAL);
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
    app.add_systems(Describe, count_secrets.in_set(DescribeSet::Status));
}

pub(crate) fn operate(
    context: MatchContext,
    space: Res<Space>,
    controls: Res<Controls>,
    props: Query<&SimId, With<Switch>>,
    mut switches: ResMut<Switches>,
    mut cues: ResMut<Cues>,
) {
    // One switch may enable another, so all are judged before any changes.
    let mut set_off = Vec::new();
    for (id, object) in props
        .iter()
        .filter_map(|id| Some((*id, context.object(*id)?)))
    {
        let is_set_off = match object.get::<SwitchClass>() {
            Some(switch) => space.players().any(|(slot, player)| {
                let buttons = if switch.toggles {
                    controls.pressed(slot)
                } else {
                    controls.command(slot).held()
                };
                buttons.contains(Buttons::USE)
                    && player
                        .bounds
                        .gap_to(object.bounds)
                        .is_within(Switches::REACH)
            }),
            None => space
                .players()
                .any(|(_, player)| object.overlaps(player.bounds)),
        };
        set_off.extend((is_set_off && switches.enables(object)).then_some((id, object)));
    }
    for (id, object) in set_off {
        let mut announce = |kind| cues.push(Cue::new(kind, id, object.bounds.centre()));
        if let Some(&SwitchClass { lasts, toggles }) = object.get() {
            if toggles || !switches.is_on(id) {
                announce(cue::SWITCH);
            }
            match toggles && switches.is_on(id) {
                true => switches.flip(id),
                false => switches.turn_on(id, lasts),
            }
        } else if let Some(&TriggerClass { lasts, secret, .. }) = object.get() {
            if secret && switches.secrets_found.insert(id) {
                announce(cue::SECRET);
            }
            switches.turn_on(id, lasts);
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
        let Some(object) = context.object(id) else {
            continue;
        };
        let is_enabled = switches.enables(object);
        match (object.get(), object.get()) {
            (Some(SwitchClass { toggles, .. }), _) => {
                let on = switches.is_on(id);
                draft.things.push(Thing {
                    pose: on_or_off(on),
                    ..Thing::new(id, Name::known("switch"), body, presence)
                });
                if is_enabled && (!on || *toggles) {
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
            ) if is_enabled && onlookers.within(&draft, object).next().is_some() => {
                draft
                    .labels
                    .push(label(id, bounds, LabelKind::Text(text.clone())));
            }
            _ => {}
        }
    }
}
