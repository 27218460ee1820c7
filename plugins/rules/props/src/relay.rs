//! Logic without code: delays, counters and toggles. Each is a target and a source, and is not drawn.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{SimId, Ticks, V2};
use ochre_level::{Class, Extent, MapSymbol, ObjectReader};
use ochre_sim::{MatchContext, RollbackApp, Section};
use serde::{Deserialize, Serialize};

use crate::{
    Switches,
    prop::{BEHIND, add_prop_class},
};

#[derive(Component, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub(crate) struct Relay {
    was_powered: bool,
    /// What is left of a delay that is running.
    wait: Option<Ticks>,
    counted: u16,
}

#[derive(Hash)]
struct RelayClass {
    kind: RelayKind,
    /// For how long it stays on; none for good.
    lasts: Option<Ticks>,
}

#[derive(Hash)]
enum RelayKind {
    Delay { wait: Ticks, repeats: bool },
    Counter { count: u16 },
    Toggle,
}

impl Class for RelayClass {
    const NAMES: &[&str] = &["delay", "counter", "toggle"];
    const YIELDS: bool = true;

    fn read(object: &mut ObjectReader) -> Self {
        if !object.read_targets() {
            object.lacks::<()>("target");
        }
        object.traits.extent = Extent::Fixed(V2::px(8, 8));
        object.traits.symbol = Some(MapSymbol::Lock);
        object.traits.look = None;
        object.traits.switchable = true;
        let class = object.class;
        let kind = match &*class {
            "delay" => RelayKind::Delay {
                wait: object.seconds("wait_seconds").unwrap_or(Ticks::seconds(1)),
                repeats: object.flag("repeats").unwrap_or(false),
            },
            "counter" => RelayKind::Counter {
                count: object.count("count", 1..=u16::MAX).unwrap_or(2),
            },
            _ => RelayKind::Toggle,
        };
        let lasts = match kind {
            RelayKind::Toggle => None,
            RelayKind::Delay { repeats: true, .. } => {
                object.period("seconds").or(Some(Ticks::seconds(1)))
            }
            _ => object.period("seconds"),
        };
        Self { kind, lasts }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component::<Relay>(Section::Props);
    add_prop_class(app, |_: &RelayClass, _| (BEHIND, Relay::default()));
}

/// Every relay reads before any writes. So their order cannot matter, each link of a chain takes a
/// tick, and a loop of them is a clock and not a hang.
pub(crate) fn pass_on(
    context: MatchContext,
    mut switches: ResMut<Switches>,
    mut relays: Query<(&SimId, &mut Relay)>,
) {
    let fresh = std::mem::take(&mut switches.fresh);
    let mut due = Vec::new();
    for (&id, mut relay) in &mut relays {
        let Some((object, class)) = context.object_of::<RelayClass>(id) else {
            continue;
        };
        let is_powered = switches.enables(object);
        let came_on = is_powered && !relay.was_powered;
        relay.was_powered = is_powered;
        let sources = object.switched_by.iter();
        let pulses = sources
            .filter(|source| is_powered && fresh.contains(&(**source).into()))
            .count();
        let is_due = match class.kind {
            RelayKind::Delay { wait, repeats } => {
                let begins = if repeats {
                    is_powered && !switches.is_on(id)
                } else {
                    came_on
                };
                relay.wait = relay.wait.or(begins.then_some(wait));
                relay.wait.take_if(|left| left.count_down()).is_some()
            }
            RelayKind::Counter { count } => {
                relay.counted = relay
                    .counted
                    .saturating_add(pulses.try_into().unwrap_or(u16::MAX));
                let is_full = relay.counted >= count;
                relay.counted %= count;
                is_full
            }
            RelayKind::Toggle => pulses % 2 == 1,
        };
        due.extend(is_due.then_some((id, class)));
    }
    for (id, class) in due {
        match class.kind {
            RelayKind::Toggle => switches.flip(id),
            _ => switches.turn_on(id, class.lasts),
        }
    }
}
