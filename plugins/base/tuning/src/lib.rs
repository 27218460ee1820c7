//! The numbers of `assets/tuning/`, which `docs/tuning.md` explains.
//!
//! [`Tuning::load`] reads and checks them all before a match. Weapons and enemies are the entries
//! of a [`Table`], and a plugin adds a way for enemies to move by implementing [`Gait`].

mod enemies;
mod gait;
mod load;
mod table;
mod weapons;
mod world;

pub use enemies::{Aim, Attack, EnemyKind, EnemyPhase, EnemyTuning};
pub use gait::{Abilities, Gait, Gaits, Locomotion, Pounce, Pursuit, Situation, TunedGait};
pub use load::Tuning;
pub use table::Table;
pub use weapons::{Flight, Splash, WeaponKind, WeaponTuning};
pub use world::WorldTuning;
