//! What is fixed for a whole match.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use ochre_core::{Flow, LevelId, Mode, Skill, Ticks};
use ochre_scene::Record;
use serde::{Deserialize, Serialize};

/// Raise this whenever the same inputs would give another game. The test of the committed hashes
/// fails until it is.
pub const RULES_VERSION: u32 = 2;

/// The same on every peer, and never changed once the match has begun.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MatchSettings {
    pub mode: Mode,
    pub skill: Skill,
    pub flow: Flow,
    pub seed: u64,
    pub frag_limit: Option<u16>,
    pub time_limit: Option<Ticks>,
    /// Whether teammates' shots hurt.
    pub friendly_fire: bool,
    /// The host's progress when the match began, which decides the gates that are open.
    pub records: BTreeMap<LevelId, Record>,
}
