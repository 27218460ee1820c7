//! Anything that is drawn in the world.

use ochre_core::{Aabb, Angle, DrawLayer, Facing, Name, SimId, V2};
use ochre_physics::{Body, Presence};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thing {
    /// A player's is their slot.
    pub id: SimId,
    /// Its class, or its kind for an enemy, or its weapon for a shot.
    pub look: Name,
    pub pose: Pose,
    pub layer: DrawLayer,
    /// The bottom centre.
    pub at: V2,
    pub size: V2,
    pub velocity: V2,
    pub facing: Facing,
    /// Where its gun points, or a shot's heading.
    pub aim: Angle,
    /// Where a lander's nose points.
    pub nose: Option<Angle>,
    /// The weapon in its hands, or that a `weapon` pickup gives.
    pub held: Option<Name>,
    pub tint: Option<Tint>,
    pub marks: Marks,
    /// How far a door is open, a windup has come, a light shines, or a boss is through its phases.
    /// A door keeps its full size, and slides up if it is tall or left if it is wide.
    pub amount: Share,
    pub health: u16,
    /// Zero for what cannot be hurt.
    pub max_health: u16,
}

impl Thing {
    #[inline]
    pub fn new(id: SimId, look: Name, body: &Body, presence: &Presence) -> Self {
        let marks = if presence.blocks_sight {
            Marks::BLOCKS_SIGHT
        } else {
            Marks::empty()
        };
        let Body { at, velocity, size } = *body;
        Self {
            id,
            look,
            layer: presence.layer,
            at,
            size,
            velocity,
            marks,
            ..Self::default()
        }
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::standing(self.at, self.size)
    }

    /// Its body, which gives its eye and its gun.
    pub fn body(&self) -> Body {
        Body {
            at: self.at,
            velocity: self.velocity,
            size: self.size,
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Pose {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    Crouch,
    Crawl,
    Climb,
    Fly,
    Hurt,
    Dead,
    Windup,
    Attack,
    /// A switch, checkpoint or hazard; a barrel is on while its fuse burns.
    Off,
    On,
    /// An exit, orb or gate; a door is locked when it cannot be opened by hand.
    Locked,
    Open,
    /// A gate.
    Ready,
    Complete,
    Perfect,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Marks: u16 {
        const ENEMY = 1 << 0;
        const SHOT = 1 << 1;
        const BLOCKS_SIGHT = 1 << 2;
        /// Just hit.
        const FLASH = 1 << 3;
        /// Immune to touch, or to everything after returning.
        const BLINK = 1 << 4;
        const JETPACK = 1 << 5;
        const THRUST = 1 << 6;
        const RELOADING = 1 << 7;
        /// About to fire along its aim, which a laser should show.
        const LASER = 1 << 8;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tint {
    /// The colour of a key or of its door, as the level spells it.
    Named(Name),
    /// A light's colour. Its size is its diameter.
    Rgb([u8; 3]),
    /// A player's choice among the front's colours.
    Player(u8),
}

/// A part of a whole, in 255ths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Share(pub u8);

impl Share {
    pub const WHOLE: Share = Share(u8::MAX);

    pub fn of(part: u32, whole: u32) -> Self {
        Self((u64::from(part.min(whole)) * 255 / u64::from(whole.max(1))) as u8)
    }

    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 255.0
    }
}
