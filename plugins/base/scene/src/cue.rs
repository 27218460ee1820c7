//! What happened on one tick. The rules write these and never read them back.

use ochre_core::{Angle, Name, PlayerName, SimId, Slot, V2};
use ochre_records::Record;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A moment for effects and sounds. Its tick, kind, subject and source tell it from the others
/// when the tick is run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub kind: CueKind,
    /// The weapon, or the look of whatever it happened to.
    pub subject: Name,
    pub source: SimId,
    pub at: V2,
    /// A beam's far end, or a point on the rim of a blast or pulse. Otherwise it is `at`.
    pub to: V2,
    /// The way that a shot or a blow was going.
    pub angle: Angle,
}

impl Cue {
    pub fn new(kind: CueKind, source: SimId, at: V2) -> Self {
        Self {
            kind,
            subject: Name::default(),
            source,
            at,
            to: at,
            angle: Angle::RIGHT,
        }
    }

    /// Whether a player would be misled if a rollback took it back. Such a cue is shown and heard
    /// only once it is confirmed.
    pub fn is_verdict(&self) -> bool {
        match self.kind {
            CueKind::Died => self.source.slot().is_some(),
            CueKind::ExitOpen | CueKind::ExitTouched | CueKind::WaveCleared => true,
            _ => false,
        }
    }

    pub fn about(self, subject: Name) -> Self {
        Self { subject, ..self }
    }

    pub fn heading(self, angle: Angle) -> Self {
        Self { angle, ..self }
    }

    pub fn reaching(self, to: V2) -> Self {
        Self { to, ..self }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum CueKind {
    Jump,
    Land,
    /// At the gun of its source, who fired.
    Shot,
    Beam,
    /// A shot stopped at a wall.
    Impact,
    Hit,
    Deflect,
    Bounce,
    Blast,
    Pulse,
    Reload,
    Empty,
    SwitchWeapon,
    Windup,
    /// At the feet of a player, an enemy, a block or a barrel.
    Died,
    Respawn,
    DoorOpen,
    DoorClose,
    DoorLocked,
    Switch,
    Pickup,
    Spring,
    Checkpoint,
    Board,
    Alight,
    Crash,
    ExitOpen,
    ExitTouched,
    Ready,
    Wave,
    WaveCleared,
    Secret,
    BossPhase,
    Launch,
}

/// Something to announce or to keep, once its tick is confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Joined(Slot),
    Left(PlayerName),
    /// `by` is the weapon or the look of what did it.
    Killed {
        victim: Slot,
        killer: Option<Slot>,
        by: Name,
    },
    /// What this run of the scene's level achieved.
    Achieved(Record),
}
