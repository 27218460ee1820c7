//! Blows, and the wounds that they leave. Both last only within a tick, so neither is state.

use bevy_ecs::prelude::*;
use ochre_core::{Angle, Mode, Name, SimId, V2};
use ochre_physics::Side;
use ochre_sim::MatchSettings;

/// Who or what is behind a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    /// Who gets the credit.
    pub attacker: Option<SimId>,
    /// None for what hurts everyone.
    pub side: Option<Side>,
    /// The weapon, or the look of what did it.
    pub by: Name,
}

impl Cause {
    /// The level's own doing.
    pub fn world(by: Name) -> Self {
        Self {
            attacker: None,
            side: None,
            by,
        }
    }

    /// Enemies never hurt each other, and teammates only with friendly fire.
    pub fn harms(&self, target: SimId, side: Option<Side>, settings: &MatchSettings) -> bool {
        match (self.side, side) {
            (Some(Side::Enemies), Some(Side::Enemies)) => false,
            (Some(Side::Players), Some(Side::Players)) => {
                self.attacker == Some(target)
                    || settings.friendly_fire
                    || settings.mode == Mode::Deathmatch
            }
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HitKind {
    /// A shot, which a shield can deflect.
    Shot,
    /// Splash, a beam or a crash, which it cannot.
    Blow,
    Touch,
    Hazard,
    /// Kills through anything.
    Fatal,
}

/// They sort by every field, so the order in which they were added cannot matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    pub target: SimId,
    pub cause: Cause,
    pub kind: HitKind,
    pub damage: u16,
    pub heading: Angle,
    pub push: V2,
    /// Whether it adds to the attacker's count of hits.
    pub scores: bool,
    /// The target's, in this world.
    pub entity: Entity,
}

impl Hit {
    pub fn new(
        (target, entity): (SimId, Entity),
        cause: Cause,
        kind: HitKind,
        damage: u16,
    ) -> Self {
        Self {
            target,
            cause,
            kind,
            damage,
            heading: Angle::UP,
            push: V2::ZERO,
            scores: false,
            entity,
        }
    }
}

#[derive(Resource, Default)]
pub struct Hits(pub Vec<Hit>);

#[derive(Clone, Copy, Debug)]
pub struct Wound {
    pub hit: Hit,
    pub fatal: bool,
}

/// This tick's, from `TickSet::Hurt` on.
#[derive(Resource, Default)]
pub struct Wounds(pub Vec<Wound>);
