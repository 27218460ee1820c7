//! Describes this build, so that machines that would play differently refuse each other.

use bevy::prelude::*;
use ochre_core::stable_hash;
use ochre_mesh::BuildInfo;
use ochre_sim::{manifest, rules_hash};

use crate::wire::PROTOCOL;

/// The kinds of manifest line that best explain a difference to a player. The rest follow.
const TELLING: [&str; 4] = ["plugin ", "mode ", "class ", "gait "];

/// This build's version, rules and plugins. Only machines that are equal in them play together.
pub fn build_info(world: &mut World) -> BuildInfo {
    let hash = stable_hash(&(PROTOCOL, rules_hash(world))) as u32;
    let mut manifest = Vec::from_iter(manifest(world));
    manifest.sort_by_key(|line| {
        let rank = TELLING.iter().position(|kind| line.starts_with(kind));
        rank.unwrap_or(TELLING.len())
    });
    BuildInfo {
        version: format!("{} ({hash:08x})", env!("CARGO_PKG_VERSION")),
        manifest,
    }
}
