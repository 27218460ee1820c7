//! Seeded randomness for property tests.

use std::ops::Range;

use ochre_core::{Angle, Buttons, Command, MAX_PLAYERS};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

/// Random numbers for tests, apart from the match's own.
pub struct TestRng(ChaCha8Rng);

impl TestRng {
    /// A seed gives the same numbers on any machine.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number in `range`, which must not be empty.
    pub fn roll(&mut self, range: Range<i32>) -> i32 {
        range.start + (self.0.next_u32() % range.len() as u32) as i32
    }

    /// True once in `odds` calls, on average.
    pub fn one_in(&mut self, odds: i32) -> bool {
        self.roll(0..odds) == 0
    }
}

/// Gives random commands, each held for long enough to get somewhere.
pub struct Monkey {
    /// A test may draw from it too, so that one seed decides everything.
    pub dice: TestRng,
    held: [Command; MAX_PLAYERS],
}

impl Monkey {
    /// It begins with nothing held.
    pub fn new(seed: u64) -> Self {
        Self {
            dice: TestRng::new(seed),
            held: Default::default(),
        }
    }

    /// The next tick's, by slot.
    pub fn commands(&mut self) -> [Command; MAX_PLAYERS] {
        use Buttons as B;
        let odds = [
            (B::LEFT, 4),
            (B::RIGHT, 2),
            (B::UP, 4),
            (B::DOWN, 6),
            (B::JUMP, 2),
            (B::FIRE, 2),
            (B::USE, 3),
            (B::RELOAD, 12),
            (B::SWITCH, 8),
        ];
        for held in &mut self.held {
            if self.dice.one_in(12) {
                let buttons = odds
                    .into_iter()
                    .filter(|(_, odds)| self.dice.one_in(*odds))
                    .map(|(button, _)| button)
                    .collect();
                let aim = self
                    .dice
                    .one_in(2)
                    .then(|| Angle::from_steps(self.dice.roll(0..Angle::STEPS)));
                *held = Command::new(buttons, aim);
            }
        }
        self.held
    }
}
