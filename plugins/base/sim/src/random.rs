//! The match's one stream of random numbers.

use std::hash::{Hash, Hasher};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{SimId, StableHasher, Ticks};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng as _, SeedableRng},
};
use serde::{Deserialize, Serialize};

use crate::{GgrsSchedule, RollbackApp, Section, TickSet};

/// One number is drawn from the stream each tick, and each entity's [`Dice`] come from it. So what
/// an entity rolls does not depend on the order in which a query visits them.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Rng {
    stream: ChaCha8Rng,
    drawn: u64,
}

impl Rng {
    pub(crate) fn seeded(seed: u64) -> Self {
        let mut stream = ChaCha8Rng::seed_from_u64(seed);
        Self {
            drawn: stream.next_u64(),
            stream,
        }
    }

    /// This tick's dice for one entity and one purpose.
    pub fn dice(&self, id: SimId, purpose: &'static str) -> Dice {
        let mut hasher = StableHasher::default();
        hasher.write_u64(self.drawn);
        hasher.write_u32(id.0);
        hasher.write(purpose.as_bytes());
        hasher.write_u8(0xff);
        Dice(hasher.finish())
    }
}

impl Default for Rng {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Hash for Rng {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (
            self.stream.get_seed(),
            self.stream.get_word_pos() as u64,
            self.drawn,
        )
            .hash(state);
    }
}

/// A short run of random numbers that is the same on every peer, from [`Rng::dice`].
pub struct Dice(u64);

impl Dice {
    /// From zero up to, but not including, `bound`; zero if that is zero.
    pub fn below(&mut self, bound: usize) -> usize {
        let mut hasher = StableHasher::default();
        hasher.write_u64(self.0);
        self.0 = hasher.finish();
        ((u128::from(self.0) * bound as u128) >> 64) as usize
    }

    /// From `-reach` to `reach`.
    pub fn within(&mut self, reach: i32) -> i32 {
        self.below(2 * reach.unsigned_abs() as usize + 1) as i32 - reach.abs()
    }

    /// From the first time to the second, both included.
    pub fn between(&mut self, (least, most): (Ticks, Ticks)) -> Ticks {
        Ticks(least.0 + self.below(most.0.saturating_sub(least.0) as usize + 1) as u32)
    }

    /// Any one of `choices`; none if there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_resource::<Rng>(Section::Match)
        .add_systems(GgrsSchedule, draw.in_set(TickSet::Dice));
}

fn draw(mut rng: ResMut<Rng>) {
    rng.drawn = rng.stream.next_u64();
}
