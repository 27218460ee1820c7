//! Which sources are on, and so which of their targets are.

use std::collections::{BTreeMap, BTreeSet};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Fx, SimId, Ticks, px};
use ochre_level::{Needs, Object};
use ochre_sim::{MatchContext, RollbackApp, Section, SpawnLevel, SpawnSet};
use serde::{Deserialize, Serialize};

/// The state of the level's sources: its switches, triggers, relays, spawners and dead enemies.
#[derive(Resource, Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Switches {
    /// Those that are on, and for how much longer if they are timed.
    on: BTreeMap<SimId, Option<Ticks>>,
    /// Those that have come on since the relays last looked.
    pub(crate) fresh: BTreeSet<SimId>,
    /// Those that do not exist at this skill, and so are not waited for.
    absent: BTreeSet<SimId>,
    pub(crate) secrets_found: BTreeSet<SimId>,
}

impl Switches {
    /// How far from a switch it can be used.
    pub const REACH: Fx = px(12);

    /// Whether that source has been set off, and has not run out.
    pub fn is_on(&self, source: SimId) -> bool {
        self.on.contains_key(&source)
    }

    /// Sets a source off: for that long, or for good.
    pub fn turn_on(&mut self, source: SimId, lasts: Option<Ticks>) {
        if self.on.insert(source, lasts).is_none() {
            self.fresh.insert(source);
        }
    }

    /// Turns a source off if it is on, and otherwise on for good.
    pub fn flip(&mut self, source: SimId) {
        if self.on.remove(&source).is_none() {
            self.turn_on(source, None);
        }
    }

    /// Whether an object's sources have it on; none if it is no target.
    #[inline]
    pub fn power(&self, object: &Object) -> Option<bool> {
        if object.switched_by.is_empty() {
            return None;
        }
        let sources = object.switched_by.iter().map(|source| SimId::from(*source));
        let present = sources
            .clone()
            .filter(|id| !self.absent.contains(id))
            .count();
        let needed = match object.needs {
            Needs::Count(count) => present.min(count.get().into()),
            Needs::All => present,
        };
        let on = sources.filter(|id| self.is_on(*id)).count();
        Some((on >= needed.max(1)) != object.inverted)
    }

    /// Whether an object that works only while it is on does so. One that is no target always does.
    #[inline]
    pub fn enables(&self, object: &Object) -> bool {
        self.power(object) != Some(false)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_resource::<Switches>(Section::Props)
        .add_systems(SpawnLevel, note_absent.in_set(SpawnSet::Enemies));
}

fn note_absent(context: MatchContext, mut switches: ResMut<Switches>) {
    let is_absent = |object: &Object| {
        !object.targets.is_empty() && !object.skills.contains(&context.settings.skill)
    };
    let absent = context
        .level()
        .objects()
        .filter(|(_, object)| is_absent(object));
    switches.absent = absent.map(|(id, _)| id.into()).collect();
}

pub(crate) fn run_down(mut switches: ResMut<Switches>) {
    switches
        .on
        .retain(|_, left| left.as_mut().is_none_or(|left| !left.count_down()));
}
