//! What happened on one tick. The rules write these and never read them back.

use ochre_core::{Angle, CueKind, Name, PlayerName, SimId, Slot, V2};
use ochre_records::Record;

/// A moment for effects and sounds. Its tick, kind, subject and source tell it from the others
/// when the tick is run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// What happened, which picks the effect and the sound.
    pub kind: CueKind,
    /// The weapon, or the look of whatever it happened to.
    pub subject: Name,
    /// The entity that did it, or that it happened to.
    pub source: SimId,
    /// Where it happened, in the map's pixels.
    pub at: V2,
    /// A beam's far end, or a point on the rim of a blast or pulse. Otherwise it is `at`.
    pub to: V2,
    /// The way that a shot or a blow was going.
    pub angle: Angle,
    /// A player would be misled if a rollback took it back, so it waits to be confirmed.
    pub is_verdict: bool,
}

impl Cue {
    /// A cue with no subject, which shows without waiting to be confirmed.
    pub fn new(kind: CueKind, source: SimId, at: V2) -> Self {
        Self {
            kind,
            subject: Name::default(),
            source,
            at,
            to: at,
            angle: Angle::RIGHT,
            is_verdict: false,
        }
    }

    /// Has it shown and heard only once its tick is confirmed.
    pub fn verdict(self) -> Self {
        Self {
            is_verdict: true,
            ..self
        }
    }

    /// Sets its [`subject`](Self::subject).
    pub fn about(self, subject: Name) -> Self {
        Self { subject, ..self }
    }

    /// Sets its [`angle`](Self::angle).
    pub fn heading(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    /// Sets its far end, [`to`](Self::to).
    pub fn reaching(self, to: V2) -> Self {
        Self { to, ..self }
    }
}

/// Something to announce or to keep, once its tick is confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// A player has taken this slot.
    Joined(Slot),
    /// A player has gone. The scene no longer lists them, so this has their name.
    Left(PlayerName),
    /// `by` is the weapon or the look of what did it.
    Killed {
        /// The player who died.
        victim: Slot,
        /// The player behind it, perhaps the victim; none for an enemy or the level.
        killer: Option<Slot>,
        /// A weapon or a look.
        by: Name,
    },
    /// What this run of the scene's level achieved.
    Achieved(Record),
}
