//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// A lander hit something too hard.
pub const CRASH: CueKind = CueKind::named("crash");

/// A player fell into water.
pub const SPLASH: CueKind = CueKind::named("splash");

pub(crate) const ALL: &[CueKind] = &[CueKind::JUMP, CueKind::LAND, CueKind::SPRING, CRASH, SPLASH];
