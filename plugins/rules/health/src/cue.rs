//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// A shield or shutters turned a blow away.
pub const DEFLECT: CueKind = CueKind::named("deflect");

pub(crate) const ALL: &[CueKind] = &[CueKind::HIT, DEFLECT];
