//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// A wave began.
pub const WAVE: CueKind = CueKind::named("wave");
/// Its last enemy died.
pub const WAVE_CLEARED: CueKind = CueKind::named("wave_cleared");

pub(crate) const ALL: &[CueKind] = &[CueKind::DIED, CueKind::RESPAWN, WAVE, WAVE_CLEARED];
