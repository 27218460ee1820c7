//! Blows, and the wounds that they leave. Both last only within a tick, so neither is state.

use bevy_ecs::prelude::*;
use ochre_core::{Angle, Name, SimId, V2};
use ochre_physics::Side;
use ochre_sim::MatchContext;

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
    pub fn harms(&self, target: SimId, side: Option<Side>, context: &MatchContext) -> bool {
        match (self.side, side) {
            (Some(Side::Enemies), Some(Side::Enemies)) => false,
            (Some(Side::Players), Some(Side::Players)) => {
                let is_hurt_by =
                    |attacker| attacker == target || context.are_rivals(attacker, target);
                context.settings.friendly_fire || self.attacker.is_some_and(is_hurt_by)
            }
            _ => true,
        }
    }
}

/// Decides what can stop a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HitKind {
    /// A shot, which a shield can deflect.
    Shot,
    /// Splash, a beam or a crash, which it cannot.
    Blow,
    /// Contact with an enemy. A player is then immune to it for a while.
    Touch,
    /// From a hazard of the level. A player is then immune to it for a while.
    Hazard,
    /// Kills through anything.
    Fatal,
}

/// They sort by every field, so the order in which they were added cannot matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hit {
    /// Who or what is hit.
    pub target: SimId,
    /// Decides whether it harms the target, and who gets the credit.
    pub cause: Cause,
    /// Decides what can stop it.
    pub kind: HitKind,
    /// Before the skill and any armour are allowed for.
    pub damage: u16,
    /// The way that it was going, for shields and effects.
    pub heading: Angle,
    /// Added to the target's velocity, unless that is heavy.
    pub push: V2,
    /// Whether it adds to the attacker's count of hits.
    pub scores: bool,
    /// The target's, in this world.
    pub entity: Entity,
}

impl Hit {
    /// A hit that heads up, pushes nothing and does not score.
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

/// The hits that `TickSet::Hurt` is yet to apply.
#[derive(Resource, Default)]
pub struct Hits(pub Vec<Hit>);

/// A hit that got through.
#[derive(Clone, Copy, Debug)]
pub struct Wound {
    /// As it was dealt, before the skill and any armour.
    pub hit: Hit,
    /// It took the last of the target's health.
    pub fatal: bool,
}

/// This tick's, from `TickSet::Hurt` on.
#[derive(Resource, Default)]
pub struct Wounds(pub Vec<Wound>);
