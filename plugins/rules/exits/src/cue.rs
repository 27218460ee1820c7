//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// Enough enemies have died to unlock an exit.
pub const EXIT_OPEN: CueKind = CueKind::named("exit_open");
/// A player reached the exit.
pub const EXIT_TOUCHED: CueKind = CueKind::named("exit_touched");

pub(crate) const ALL: &[CueKind] = &[EXIT_OPEN, EXIT_TOUCHED];
