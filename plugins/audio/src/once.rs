//! Lets each noise through once, however often its tick is run.

use ochre_core::Tick;
use ochre_scene::Scene;

use crate::noise::{self, Identity, Noise};

/// A rollback that moves a noise by up to this many ticks does not make it a new one.
const DRIFT: u32 = 8;

#[derive(Default)]
pub struct Once {
    played: Vec<Played>,
    confirmed: Option<Tick>,
}

struct Played {
    identity: Identity,
    tick: Tick,
    /// Its tick was rolled back, and the new run has not made it yet.
    undone: bool,
}

impl Once {
    /// The noises of `scene` that no earlier run of its tick made.
    pub fn fresh(&mut self, scene: &Scene) -> Vec<Noise> {
        // Only another match, or a replay wound back, goes over confirmed ticks.
        if Some(scene.tick) < self.confirmed {
            *self = Self::default();
        }
        for played in &mut self.played {
            played.undone |= played.tick >= scene.tick;
        }
        noise::immediate(scene)
            .filter(|noise| self.admit(noise))
            .collect()
    }

    pub fn confirm(&mut self, tick: Tick) {
        self.confirmed = Some(tick);
        self.played.retain(|played| (tick - played.tick).0 <= DRIFT);
    }

    fn admit(&mut self, &Noise { identity, tick, .. }: &Noise) -> bool {
        let earlier = self.played.iter().position(|played| {
            played.undone && played.identity == identity && played.tick.0.abs_diff(tick.0) <= DRIFT
        });
        let played = Played {
            identity,
            tick,
            undone: false,
        };
        match earlier {
            Some(index) => self.played[index] = played,
            None => self.played.push(played),
        }
        earlier.is_none()
    }
}
