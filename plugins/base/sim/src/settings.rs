//! What is fixed for a whole match.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use ochre_core::{Flow, LevelId, Mode, Skill, Ticks};
use ochre_level::Registry;
use ochre_records::Record;
use serde::{Deserialize, Serialize};

/// Raise this whenever the same inputs would give another game. The test of the committed hashes
/// fails until it is.
pub const RULES_VERSION: u32 = 3;

/// A line for each thing that plugins have registered, such as `mode horde` or `state Door`.
/// Machines whose lines differ cannot play together.
pub fn manifest(world: &mut World) -> BTreeSet<String> {
    let types = crate::registered_types(world);
    let state = types.into_iter().map(|(name, _)| format!("state {name}"));
    state
        .chain(world.get_resource_or_init::<Registry>().entries())
        .collect()
}

/// The same on every peer, and never changed once the match has begun.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MatchSettings {
    /// Names the rules that [`MatchContext::rules`](crate::MatchContext::rules) gives.
    pub mode: Mode,
    /// Scales the damage to players, and picks the objects that exist.
    pub skill: Skill,
    /// Where a campaign's exits lead.
    pub flow: Flow,
    /// Every random number of the match follows from it.
    pub seed: u64,
    /// The points that win a round; none for no limit.
    pub point_limit: Option<u16>,
    /// The longest that a round lasts; none for no limit.
    pub time_limit: Option<Ticks>,
    /// Whether teammates' shots hurt.
    pub friendly_fire: bool,
    /// The host's progress when the match began, which decides the gates that are open.
    pub records: BTreeMap<LevelId, Record>,
}
