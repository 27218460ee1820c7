//! What it is to take up room in a level.

use bevy_ecs::component::Component;
use ochre_core::{Aabb, Direction, DrawLayer, Fx, Speed, V2, px};
use serde::{Deserialize, Serialize};

/// An upright box that may move.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Body {
    /// The bottom centre.
    #[serde(deserialize_with = "ochre_core::bounded::place")]
    pub at: V2,
    /// In pixels a tick.
    #[serde(deserialize_with = "ochre_core::bounded::velocity")]
    pub velocity: V2,
    /// Its width and height in pixels.
    #[serde(deserialize_with = "ochre_core::bounded::size")]
    pub size: V2,
}

impl Body {
    /// A body at rest whose bottom centre is `at`.
    pub fn new(at: V2, size: V2) -> Self {
        Self {
            at,
            velocity: V2::ZERO,
            size,
        }
    }

    /// A body at rest that takes up just that box.
    pub fn filling(bounds: Aabb) -> Self {
        Self::new(bounds.foot(), bounds.size())
    }

    /// The box that it takes up.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::standing(self.at, self.size)
    }

    /// The middle of its box.
    #[inline]
    pub fn centre(&self) -> V2 {
        self.bounds().centre()
    }

    /// Where lines of sight begin and end.
    #[inline]
    pub fn eye(&self) -> V2 {
        self.below_top(px(4))
    }

    /// Where shots begin. It is inside the body, so never beyond a wall.
    pub fn gun(&self) -> V2 {
        self.below_top(px(8))
    }

    /// A point of an upright body, or the centre of one that is low or seen from above.
    #[inline]
    fn below_top(&self, depth: Fx) -> V2 {
        let centre = self.centre();
        let upright = self.size.y > self.size.x;
        V2::new(
            centre.x,
            if upright {
                centre.y.min(self.bounds().min.y + depth)
            } else {
                centre.y
            },
        )
    }
}

/// How a body meets the others, and where it is drawn among them.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Presence {
    /// What it does to a body that moves into it.
    pub surface: Surface,
    /// Whom it fights for. Shots pass through what has no side, unless it is solid.
    pub side: Option<Side>,
    /// Whether lines of sight stop at it.
    pub blocks_sight: bool,
    /// Only for drawing.
    pub layer: DrawLayer,
}

/// What a prop does to a body that moves into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Surface {
    /// Stops nothing.
    #[default]
    Passable,
    /// Stops bodies and shots from every side.
    Solid,
    /// Holds from above only.
    OneWay,
    /// Throws whoever steps on it up by that many tiles.
    Spring(u8),
    /// Solid, and a grenade bursts on it.
    Soft,
    /// Solid, and carries what stands on it.
    Belt(Current),
    /// Solid, and gives little grip to what stands on it.
    Ice,
    /// Gives little grip to what is within it: ice as it is seen from above.
    Slick,
    /// Slows what is within it, and can be swum in.
    Water,
    /// Carries what is within it.
    Wind(Current),
}

impl Surface {
    /// Whether it stops bodies and shots from every side.
    #[inline]
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Solid | Self::Soft | Self::Belt(_) | Self::Ice)
    }

    /// Whether it can be stood on.
    #[inline]
    pub fn holds(self) -> bool {
        self.is_solid() || self == Self::OneWay
    }
}

/// How a belt or a wind moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Current {
    /// The way that it goes.
    pub direction: Direction,
    /// In pixels a second.
    pub speed: u8,
}

impl Current {
    /// In pixels a tick.
    pub fn velocity(self) -> V2 {
        let speed = Speed::from(u16::from(self.speed));
        self.direction.angle().vector(speed.0)
    }
}

/// Whom an actor or a shot fights for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    /// Every player, whatever their team.
    Players,
    /// Every enemy. They never hurt each other.
    Enemies,
}
