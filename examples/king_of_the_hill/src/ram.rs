//! An enemy that stands, and then charges. `assets/tuning/ram.ron` has its numbers.

use bevy::app::App;
use ochre::prelude::*;
use serde::Deserialize;

pub(crate) fn plugin(app: &mut App) {
    app.add_gait::<ChargeGait>("Charge")
        .add_enemies("tuning/ram.ron");
}

#[derive(Debug, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
struct ChargeGait {
    speed: Speed,
    jump: Speed,
    /// How long it runs, and then how long it rests.
    stint: Ticks,
}

impl Gait for ChargeGait {
    fn abilities(&self) -> Abilities {
        Abilities {
            jump: Some(self.jump),
            pursuit: Pursuit::Alone,
            ..Abilities::default()
        }
    }
    fn steer(&self, situation: &Situation) -> V2 {
        let is_running = (situation.now.0 / self.stint.0.max(1)).is_multiple_of(2);
        match situation.target {
            _ if !is_running => V2::ZERO,
            Some(target) => situation.walk(target, self.speed.0),
            None => situation.seek(self.speed.0),
        }
    }
}
