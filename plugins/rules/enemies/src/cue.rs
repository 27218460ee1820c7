//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// An enemy began to telegraph an attack.
pub const WINDUP: CueKind = CueKind::named("windup");

pub(crate) const ALL: &[CueKind] = &[CueKind::DIED, CueKind::RESPAWN, CueKind::BOSS_PHASE, WINDUP];
