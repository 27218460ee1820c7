//! Anything that is drawn in the world.

use ochre_core::{Aabb, Angle, DrawLayer, Facing, Name, SimId, V2};
use ochre_physics::{Body, Presence};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A player, enemy, prop or shot, as it is on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thing {
    /// A player's is their slot.
    pub id: SimId,
    /// Its class, or its kind for an enemy, or its weapon for a shot.
    pub look: Name,
    /// Picks the animation.
    pub pose: Pose,
    /// What it is drawn in front of.
    pub layer: DrawLayer,
    /// The bottom centre.
    pub at: V2,
    /// Its body's, in pixels. A shot has none.
    pub size: V2,
    /// In pixels a tick.
    pub velocity: V2,
    /// The side that it is turned to.
    pub facing: Facing,
    /// Where its gun points, or a shot's heading.
    pub aim: Angle,
    /// Where a lander's nose points.
    pub nose: Option<Angle>,
    /// The weapon in its hands, or that a `weapon` pickup gives.
    pub held: Option<Name>,
    /// None for its art's own colours.
    pub tint: Option<Tint>,
    /// Whatever holds besides its pose.
    pub marks: Marks,
    /// How far a door is open, a windup has come, a light shines, or a boss is through its phases.
    /// A door keeps its full size, and slides up if it is tall or left if it is wide. For a belt or a
    /// wind it is the speed along its aim, in pixels a second.
    pub amount: Share,
    /// What it has left, out of `max_health`.
    pub health: u16,
    /// Zero for what cannot be hurt.
    pub max_health: u16,
}

impl Thing {
    /// An idle thing where `body` is, for its owner to fill in further.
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

    /// The box that its body takes up.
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

/// What a thing is doing, which names an animation of its sprite sheet.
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
    /// At rest, or with nothing else to show.
    #[default]
    Idle,
    /// Moving on foot.
    Run,
    /// In the air, and rising.
    Jump,
    /// In the air, and coming down.
    Fall,
    /// Low and still.
    Crouch,
    /// Low and moving.
    Crawl,
    /// On a ladder.
    Climb,
    /// Held up by thrust: a jetpack, a lander or a flying enemy.
    Fly,
    /// Flinching. The shipped rules show a hit with [`Marks::FLASH`] instead.
    Hurt,
    /// Killed, and not yet back.
    Dead,
    /// An enemy telegraphing an attack or a leap.
    Windup,
    /// An enemy firing its burst.
    Attack,
    /// A switch, checkpoint or hazard; a barrel is on while its fuse burns.
    Off,
    /// The opposite of `Off`: switched, reached, harmful or burning.
    On,
    /// An exit, orb or gate; a door is locked when it cannot be opened by hand.
    Locked,
    /// An exit or orb that can be taken, or a door that is open or opening.
    Open,
    /// A gate.
    Ready,
    /// A gate whose level is finished.
    Complete,
    /// A gate whose level has had a perfect run.
    Perfect,
}

bitflags::bitflags! {
    /// What else there is to know of a thing, whatever its pose.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Marks: u16 {
        /// Its look is a kind of enemy.
        const ENEMY = 1 << 0;
        /// Its look is the weapon that fired it.
        const SHOT = 1 << 1;
        /// Lines of sight stop at it.
        const BLOCKS_SIGHT = 1 << 2;
        /// Just hit.
        const FLASH = 1 << 3;
        /// Immune to touch, or to everything after returning.
        const BLINK = 1 << 4;
        /// It wears one, burning or not.
        const JETPACK = 1 << 5;
        /// Its jetpack or its engine is burning.
        const THRUST = 1 << 6;
        /// The weapon in its hands is being reloaded.
        const RELOADING = 1 << 7;
        /// About to fire along its aim, which a laser should show.
        const LASER = 1 << 8;
/// It is not drawn. A view keeps within it while its players are inside.
const CAMERA = 1 << 9;
    }
}

/// A colour to draw a thing in.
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
    /// All of it.
    pub const WHOLE: Share = Share(u8::MAX);

    /// Rounded down, and at most the whole. Any part of nothing is zero.
    pub fn of(part: u32, whole: u32) -> Self {
        Self((u64::from(part.min(whole)) * 255 / u64::from(whole.max(1))) as u8)
    }

    /// From 0 to 1.
    pub fn fraction(self) -> f32 {
        f32::from(self.0) / 255.0
    }
}
