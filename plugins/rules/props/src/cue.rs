//! The kinds of cue that these rules give.

use ochre_core::CueKind;

/// A door began to open.
pub const DOOR_OPEN: CueKind = CueKind::named("door_open");
/// A door began to close.
pub const DOOR_CLOSE: CueKind = CueKind::named("door_close");
/// A player tried a door that stays shut.
pub const DOOR_LOCKED: CueKind = CueKind::named("door_locked");
/// A switch was turned on.
pub const SWITCH: CueKind = CueKind::named("switch");
/// A secret was found.
pub const SECRET: CueKind = CueKind::named("secret");
/// Something was picked up.
pub const PICKUP: CueKind = CueKind::named("pickup");
/// A checkpoint was reached.
pub const CHECKPOINT: CueKind = CueKind::named("checkpoint");
/// A player got into a lander.
pub const BOARD: CueKind = CueKind::named("board");
/// A player got out of one.
pub const ALIGHT: CueKind = CueKind::named("alight");

/// A tile of a crumbling floor was stepped on.
pub const CRACK: CueKind = CueKind::named("crack");
/// A player left by a teleporter, or arrived by one.
pub const TELEPORT: CueKind = CueKind::named("teleport");
/// A line of dialogue began.
pub const SPEECH: CueKind = CueKind::named("speech");

pub(crate) const ALL: &[CueKind] = &[
    CRACK,
    TELEPORT,
    SPEECH,
    CueKind::DIED,
    DOOR_OPEN,
    DOOR_CLOSE,
    DOOR_LOCKED,
    SWITCH,
    SECRET,
    PICKUP,
    CHECKPOINT,
    BOARD,
    ALIGHT,
];
