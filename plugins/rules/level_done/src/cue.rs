//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// A player has read the results.
pub const READY: CueKind = CueKind::named("ready");
/// The rocket's engines started.
pub const LAUNCH: CueKind = CueKind::named("launch");

pub(crate) const ALL: &[CueKind] = &[READY, LAUNCH];
