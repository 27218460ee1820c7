//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// A lander hit something too hard.
pub const CRASH: CueKind = CueKind::named("crash");

pub(crate) const ALL: &[CueKind] = &[CueKind::JUMP, CueKind::LAND, CueKind::SPRING, CRASH];
