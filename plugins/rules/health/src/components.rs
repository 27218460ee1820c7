//! What can be hurt, and what protects it.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use ochre_core::{Angle, LevelPhase, SimId, Ticks};
use ochre_scene::{Marks, Thing};
use ochre_sim::{Describe, DescribeSet, Draft, RollbackApp, Section};
use serde::{Deserialize, Serialize};

/// A body without it cannot be hurt.
#[derive(Component, Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Health {
    /// What is left. At zero it is dead or broken.
    pub points: u16,
    /// Its points when full.
    pub max: u16,
    /// What it turns aside. Players have [`Wards`] instead.
    pub guard: Guard,
    /// Knockback does not move it.
    pub heavy: bool,
    /// The ticks of flashing left after a hit.
    pub(crate) flash: u8,
}

/// Which hits are turned aside. A fatal one never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Guard {
    /// Deflects nothing.
    Open,
    /// Deflects shots that come from this direction.
    Shield(Angle),
    /// Deflects everything.
    Shut,
}

/// What only players have.
#[derive(Component, Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub struct Wards {
    /// How much more damage it can absorb. It takes a share of each hit.
    pub armour: u16,
    /// Until each runs out, they cannot be hurt at all, by touch, or by a hazard.
    pub protection: Ticks,
    /// The time until an enemy's touch can hurt again.
    pub touch: Ticks,
    /// The time until a hazard can hurt again.
    pub hazard: Ticks,
    /// The time for which killing them still scores, should they go away now.
    pub fair_game: Ticks,
}

impl Health {
    /// Full and unguarded.
    pub fn new(max: u16) -> Self {
        Self {
            points: max,
            max,
            guard: Guard::Open,
            heavy: false,
            flash: 0,
        }
    }

    /// Sets whether it ignores knockback.
    pub fn heavy(self, heavy: bool) -> Self {
        Self { heavy, ..self }
    }

    /// Whether it has any points left.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.points > 0
    }

    /// Adds the health, and any flash, to its owner's thing.
    #[inline]
    pub fn show(&self, thing: &mut Thing, phase: LevelPhase) {
        thing.health = self.points;
        thing.max_health = self.max;
        thing
            .marks
            .set(Marks::FLASH, self.flash > 0 && phase == LevelPhase::Playing);
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.rollback_component::<Health>(Section::Health)
        .rollback_component::<Wards>(Section::Health)
        .add_systems(
            Describe,
            (
                describe_status.in_set(DescribeSet::Status),
                describe_players.in_set(DescribeSet::Players),
            ),
        );
}

fn describe_status(players: Query<(&SimId, &Health, &Wards)>, mut draft: ResMut<Draft>) {
    for (id, health, wards) in &players {
        if let Some(view) = draft.player_mut(*id) {
            view.health = health.points;
            view.max_health = health.max;
            view.armour = wards.armour;
        }
    }
}

fn describe_players(players: Query<(&SimId, &Health, &Wards)>, mut draft: ResMut<Draft>) {
    let phase = draft.phase;
    for (id, health, wards) in &players {
        if let Some(thing) = draft.thing_mut(*id) {
            health.show(thing, phase);
            let immune = !wards.protection.max(wards.touch).is_zero();
            thing.marks.set(
                Marks::BLINK,
                immune && health.is_alive() && phase == LevelPhase::Playing,
            );
        }
    }
}
