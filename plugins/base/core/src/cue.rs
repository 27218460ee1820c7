//! The names of the moments that effects and sounds are made for.

use derive_more::{Deref, Display};

use crate::Name;

/// What kind of thing has happened. Sounds, effects and lines of the feed are found by this name.
///
/// Each plugin defines and registers its own. Those here also move or colour a sprite, so the front
/// has to know them.
#[derive(Clone, Copy, Debug, Deref, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[deref(forward)]
pub struct CueKind(pub Name);

impl CueKind {
    /// A player left the ground.
    pub const JUMP: CueKind = CueKind::named("jump");
    /// A player came down.
    pub const LAND: CueKind = CueKind::named("land");
    /// A spring threw a player.
    pub const SPRING: CueKind = CueKind::named("spring");
    /// At the gun of its source, who fired.
    pub const SHOT: CueKind = CueKind::named("shot");
    /// Its source was hurt.
    pub const HIT: CueKind = CueKind::named("hit");
    /// At the feet of a player, an enemy, a block or a barrel.
    pub const DIED: CueKind = CueKind::named("died");
    /// A player or an enemy came into the world.
    pub const RESPAWN: CueKind = CueKind::named("respawn");
    /// An enemy went on to its next phase.
    pub const BOSS_PHASE: CueKind = CueKind::named("boss_phase");

    /// A kind of cue, in lower case.
    pub const fn named(name: &'static str) -> Self {
        Self(Name::known(name))
    }
}
