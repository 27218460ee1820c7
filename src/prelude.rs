//! What a plugin from outside needs. `docs/extending.md` shows it in use.

pub use ochre_core::{
    Aabb, Angle, Axis, CueKind, Facing, Fx, Length, Mode, Name, Results, SimId, Slot, Speed, Team,
    Tick, Ticks, V2, px,
};
pub use ochre_health::{Cause, Health, Hit, HitKind, Hits, Wounds};
pub use ochre_level::{
    BotAim, Class, Extent, MapSymbol, ModeRules, Object, ObjectReader, Respawn, Restock, StartRule,
    Teams,
};
pub use ochre_level_done::Finisher;
pub use ochre_modes::{Lives, next_round};
pub use ochre_physics::{Body, Presence};
pub use ochre_props::{BEHIND, IN_FRONT, SOLID, spawner};
pub use ochre_scene::{Cue, Pose, Thing, Tint};
pub use ochre_sim::{
    Cues, Describe, DescribeSet, Draft, GgrsSchedule, MatchContext, ModeTick, RegisterApp,
    RollbackApp, Roster, Scores, Section, Space, SpawnLevel, SpawnSet, TickSet, in_mode,
};
pub use ochre_tuning::{Abilities, Gait, Locomotion, Pounce, Pursuit, Situation};

pub use crate::Ochre;
