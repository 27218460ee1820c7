//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// A shot covered its range at once.
pub const BEAM: CueKind = CueKind::named("beam");
/// A shot stopped at a wall or a body.
pub const IMPACT: CueKind = CueKind::named("impact");
/// A grenade bounced.
pub const BOUNCE: CueKind = CueKind::named("bounce");
/// Something exploded.
pub const BLAST: CueKind = CueKind::named("blast");
/// A vortex pulled.
pub const PULSE: CueKind = CueKind::named("pulse");
/// A reload began.
pub const RELOAD: CueKind = CueKind::named("reload");
/// A weapon ran out, and the next was drawn.
pub const EMPTY: CueKind = CueKind::named("empty");
/// A player drew another weapon.
pub const SWITCH_WEAPON: CueKind = CueKind::named("switch_weapon");

pub(crate) const ALL: &[CueKind] = &[
    CueKind::SHOT,
    BEAM,
    IMPACT,
    BOUNCE,
    BLAST,
    PULSE,
    RELOAD,
    EMPTY,
    SWITCH_WEAPON,
];
