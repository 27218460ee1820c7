//! The gaits that the game ships with. `docs/tuning.md` explains their fields.

use bevy_app::App;
use ochre_core::{Accel, Facing, Fx, Length, Speed, Ticks, V2, px};
use ochre_sim::RegisterApp;
use ochre_tuning::{Abilities, Gait, Locomotion, Pounce, Pursuit, Situation};
use serde::Deserialize;

/// How near an advancing enemy comes.
const STANDOFF: Fx = px(40);

pub(crate) fn plugin(app: &mut App) {
    app.add_gait::<FixedGait>("Fixed")
        .add_gait::<GuardGait>("Guard")
        .add_gait::<AdvanceGait>("Advance")
        .add_gait::<HuntGait>("Hunt")
        .add_gait::<LeapGait>("Leap")
        .add_gait::<FlyGait>("Fly");
}

/// Never moves, and needs no floor.
#[derive(Debug, Hash, Deserialize)]
struct FixedGait;

impl Gait for FixedGait {
    fn abilities(&self) -> Abilities {
        Abilities {
            locomotion: Locomotion::Fixed,
            ..Abilities::default()
        }
    }

    fn steer(&self, _: &Situation) -> V2 {
        V2::ZERO
    }
}

/// Holds its post. Once roused, it walks until it sees someone.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields, rename = "Guard")]
struct GuardGait {
    speed: Speed,
}

impl Gait for GuardGait {
    fn steer(&self, situation: &Situation) -> V2 {
        match situation.target {
            Some(_) => V2::ZERO,
            None => situation.seek(self.speed.0),
        }
    }
}

/// Walks at its target, and never off a ledge.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields, rename = "Advance")]
struct AdvanceGait {
    speed: Speed,
}

impl Gait for AdvanceGait {
    fn steer(&self, situation: &Situation) -> V2 {
        // It turns only when it thinks, so a player can get behind it.
        let is_ahead =
            |offset: V2| !situation.gravity || Facing::of(offset.x) == Some(situation.facing);
        match situation.target {
            Some(offset) if !offset.is_within(STANDOFF) && is_ahead(offset) => {
                situation.walk(offset, self.speed.0)
            }
            Some(_) => V2::ZERO,
            None => situation.seek(self.speed.0),
        }
    }
}

/// Runs the players down round any walls, and rouses its pack.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields, rename = "Hunt")]
struct HuntGait {
    speed: Speed,
    jump: Speed,
}

impl Gait for HuntGait {
    fn abilities(&self) -> Abilities {
        Abilities {
            jump: Some(self.jump),
            pursuit: Pursuit::Pack,
            ..Abilities::default()
        }
    }

    fn steer(&self, situation: &Situation) -> V2 {
        match situation.target {
            Some(offset) if offset.is_within(situation.body.size.x) => V2::ZERO,
            Some(offset) => situation.walk(offset, self.speed.0),
            None => situation.seek(self.speed.0),
        }
    }
}

/// Crouches, then leaps at its target.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields, rename = "Leap")]
struct LeapGait {
    speed: Speed,
    jump: Speed,
    windup: Ticks,
}

impl Gait for LeapGait {
    fn abilities(&self) -> Abilities {
        let Self {
            speed,
            jump,
            windup,
        } = *self;
        Abilities {
            pounce: Some(Pounce {
                speed,
                jump,
                windup,
            }),
            ..Abilities::default()
        }
    }

    fn steer(&self, situation: &Situation) -> V2 {
        match situation.target {
            Some(_) => V2::ZERO,
            None => situation.seek(self.speed.0 / 2),
        }
    }
}

/// Flies by thrust, to hover at a distance from its target.
#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields, rename = "Fly")]
struct FlyGait {
    speed: Speed,
    thrust: Accel,
    distance: Length,
}

impl Gait for FlyGait {
    fn abilities(&self) -> Abilities {
        Abilities {
            locomotion: Locomotion::Fly(self.thrust),
            pursuit: Pursuit::Alone,
            ..Abilities::default()
        }
    }

    fn steer(&self, situation: &Situation) -> V2 {
        let Some(offset) = situation.target else {
            return situation
                .way
                .map_or(V2::ZERO, |way| way().with_length(self.speed.0));
        };
        // Above its target and to one side or, from above, straight back from it.
        let side = if offset.x < 0 { 4 } else { -4 };
        let away = if situation.gravity {
            V2::px(side, -3)
        } else {
            -offset
        };
        (offset + away.with_length(self.distance.0))
            .scaled(1, 24)
            .capped(self.speed.0)
    }
}
