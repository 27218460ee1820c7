//! Noticing opponents, and shooting at them.

mod gunner;
mod senses;

pub use gunner::Gunner;
use ochre_core::{Angle, Skill, Ticks};
pub use senses::{Foe, Senses, Threat};

/// All that differs between skills.
#[derive(Clone, Copy, Debug)]
pub struct Reflexes {
    /// How long it takes to answer an opponent or a shot that it has noticed.
    pub reaction: Ticks,
    /// The most that its aim strays, in steps of an angle.
    pub aim_error: i32,
}

impl From<Skill> for Reflexes {
    fn from(skill: Skill) -> Self {
        let (reaction, degrees) = match skill {
            Skill::Easy => (32, 18),
            Skill::Normal => (18, 8),
            Skill::Hard => (7, 1),
        };
        Self {
            reaction: Ticks(reaction),
            aim_error: Angle::steps_in(degrees),
        }
    }
}
