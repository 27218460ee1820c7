//! Describes this build, so that machines that would play differently refuse each other.

use bevy::prelude::*;
use ochre_core::stable_hash;
use ochre_sim::rules_hash;

use crate::wire::PROTOCOL;

/// Names this build's rules and protocol. Only machines of one version can play together.
pub fn version(world: &mut World) -> String {
    let hash = stable_hash(&(PROTOCOL, rules_hash(world))) as u32;
    format!("{} ({hash:08x})", env!("CARGO_PKG_VERSION"))
}
