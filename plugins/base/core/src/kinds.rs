//! Small enums that levels, the command line and scenes all spell the same way.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray, VariantNames};

use crate::{Angle, Fx};

macro_rules! word_enums {
    ($($item:item)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Display, EnumString, IntoStaticStr, VariantArray, VariantNames)]
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
        $item
    )*};
}

word_enums! {


    /// The difficulty. It scales the damage to players, and a level may vary its objects by it.
    pub enum Skill {
        /// Players take half the damage.
        Easy,
        /// Players take the damage that the tuning gives.
        #[default]
        Normal,
        /// Players take half as much damage again.
        Hard,
    }

    /// Where an exit leads.
    pub enum Flow {
        /// Back to the overworld.
        Story,
        /// To the level's `next`.
        #[default]
        Classic,
    }

    /// The side that a body is turned to.
    pub enum Facing {
        /// Towards negative x.
        Left,
        /// Towards positive x.
        #[default]
        Right,
    }

    /// One of the four ways along the axes.
    pub enum Direction {
        /// Towards negative x.
        Left,
        /// Towards positive x.
        #[default]
        Right,
        /// Towards negative y.
        Up,
        /// Towards positive y.
        Down,
    }

    /// Where a thing is drawn, from back to front. The sky is behind them all, the map is between
    /// `Background` and `Foreground`, and effects and the HUD are in front.
    pub enum DrawLayer {
        /// Behind the map, where a door slides away.
        Background,
        /// In front of the map, with the players and enemies.
        #[default]
        Foreground,
        /// In front of every body.
        Shots,
    }
}

impl Direction {
    /// The same way, as an angle.
    pub fn angle(self) -> Angle {
        match self {
            Direction::Left => Angle::LEFT,
            Direction::Right => Angle::RIGHT,
            Direction::Up => Angle::UP,
            Direction::Down => Angle::DOWN,
        }
    }
}

impl Facing {
    /// The side that a sideways step leads to.
    #[inline]
    pub fn of(step: Fx) -> Option<Self> {
        (step != 0).then_some(if step < 0 {
            Facing::Left
        } else {
            Facing::Right
        })
    }

    /// -1 for left and 1 for right.
    pub fn sign(self) -> i32 {
        match self {
            Facing::Left => -1,
            Facing::Right => 1,
        }
    }

    /// The level aim to that side.
    pub fn angle(self) -> Angle {
        match self {
            Facing::Left => Angle::LEFT,
            Facing::Right => Angle::RIGHT,
        }
    }
}
