//! What it is to take up room in a level.

use bevy_ecs::component::Component;
use ochre_core::{Aabb, DrawLayer, Fx, V2, px};
use serde::{Deserialize, Serialize};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Body {
    /// The bottom centre.
    #[serde(deserialize_with = "ochre_core::bounded::place")]
    pub at: V2,
    #[serde(deserialize_with = "ochre_core::bounded::velocity")]
    pub velocity: V2,
    #[serde(deserialize_with = "ochre_core::bounded::size")]
    pub size: V2,
}

impl Body {
    pub fn new(at: V2, size: V2) -> Self {
        Self {
            at,
            velocity: V2::ZERO,
            size,
        }
    }

    pub fn filling(bounds: Aabb) -> Self {
        Self::new(bounds.foot(), bounds.size())
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        Aabb::standing(self.at, self.size)
    }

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
    pub surface: Surface,
    /// Whom it fights for. Shots pass through what has no side, unless it is solid.
    pub side: Option<Side>,
    pub blocks_sight: bool,
    pub layer: DrawLayer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Surface {
    #[default]
    Passable,
    Solid,
    /// Holds from above only.
    OneWay,
    /// Throws whoever steps on it up by that many tiles.
    Spring(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Side {
    Players,
    Enemies,
}
