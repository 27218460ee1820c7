//! The moves of a bot on foot. Each steers by where the body is, so it also works from a start that
//! is not quite the one it was surveyed from.

use ochre_core::{Buttons, Fx, px};
use ochre_physics::MoveTuning;

use crate::{atlas::AtlasNode, rules::Physics, sim_body::SimBody};

/// How long a move may go on without leaving its node.
const PATIENCE: u16 = 24;
/// The most ticks that it spends on getting to a stride's origin.
const RUN_UP_TICKS: u8 = 30;
/// This near a ladder's middle, it can take hold.
const LADDER_SLACK: Fx = px(6);
/// Bounds a jump under a tuning with next to no gravity.
const MAX_JUMP_TICKS: i32 = 600;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveStyle {
    #[default]
    Wait,
    Duck,
    Walk,
    Crawl,
    Ascend,
    Descend,
    /// Through a platform.
    Drop,
    Hop,
    Jump,
    /// Runs off the edge first, and jumps in coyote time.
    Leap,
}

/// Distances are in tiles, rightwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    pub gait: MoveStyle,
    pub to: i8,
    /// Where it heads at first, and for how many ticks: the way round a ledge.
    pub via: Option<(i8, u8)>,
    /// It catches a ladder at its end.
    pub grabs: bool,
}

impl Stride {
    pub const fn new(gait: MoveStyle, to: i8) -> Self {
        Self {
            gait,
            to,
            via: None,
            grabs: false,
        }
    }

    pub const fn via(self, tiles: i8, ticks: u8) -> Self {
        Self {
            via: Some((tiles, ticks)),
            ..self
        }
    }

    /// It and its mirror image.
    pub fn both_ways(self) -> impl Iterator<Item = Self> {
        let via = self.via.map(|(tiles, ticks)| (-tiles, ticks));
        let mirrored = Self {
            to: -self.to,
            via,
            ..self
        };
        std::iter::once(self).chain((mirrored != self).then_some(mirrored))
    }
}

/// A stride under way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Act {
    pub stride: Stride,
    origin: Fx,
    from: Option<AtlasNode>,
    /// For how long it may still walk to its origin before it begins.
    run_up: u8,
    /// It goes on until steering chooses another.
    endless: bool,
    age: u16,
    aloft: u16,
}

impl Act {
    pub fn new(stride: Stride, origin: Fx, from: Option<AtlasNode>) -> Self {
        Self {
            stride,
            origin,
            from,
            ..Self::default()
        }
    }

    /// Begins from rest at its origin, exactly as it was surveyed.
    pub fn with_care(self) -> Self {
        Self {
            run_up: RUN_UP_TICKS,
            ..self
        }
    }

    pub fn for_good(self) -> Self {
        Self {
            endless: true,
            ..self
        }
    }

    /// Heads somewhere else in mid-air. A jump stays held.
    pub fn swerved(self, towards: Stride, origin: Fx) -> Self {
        let gait = match self.stride.gait {
            jump @ (MoveStyle::Hop | MoveStyle::Jump | MoveStyle::Leap) => jump,
            _ => towards.gait,
        };
        let stride = Stride {
            gait,
            grabs: self.stride.grabs,
            ..towards
        };
        Self {
            stride,
            origin,
            endless: false,
            age: self.age.max(1),
            ..self
        }
    }

    /// `here` is the node at which the body has come to be, if any.
    #[inline]
    pub fn is_over(&self, sim: &SimBody, here: Option<AtlasNode>) -> bool {
        let moved_on = match (here, self.from) {
            (Some(AtlasNode::Riding { lift, .. }), Some(AtlasNode::Riding { lift: from, .. })) => {
                lift != from
            }
            _ => here != self.from,
        };
        let springs_back = sim.sprang && self.age > 1;
        let rests = !sim.sprang && (self.aloft > 0 || self.age >= PATIENCE);
        let begun = self.age > 0 || self.from.is_none() || self.run_up > 0 && moved_on;
        here.is_some() && begun && !self.endless && (moved_on || springs_back || rests)
    }

    #[inline]
    pub fn keys(&mut self, sim: &SimBody, physics: Physics) -> Buttons {
        let (
            Stride {
                gait,
                to,
                via,
                grabs,
            },
            tuning,
        ) = (self.stride, physics.tuning);
        if self.run_up > 0 && sim.motor.grounded {
            let side = sim.towards(self.origin, tuning);
            if !side.is_empty() || sim.body.velocity.x.abs() > tuning.ground_accel.0 {
                self.run_up -= 1;
                return side;
            }
        }
        self.run_up = 0;
        let needs_press =
            matches!(gait, MoveStyle::Drop | MoveStyle::Hop | MoveStyle::Jump) && self.age == 0;
        if needs_press && sim.held.contains(Buttons::JUMP) {
            return Buttons::empty();
        }
        self.age = self.age.saturating_add(1);
        self.aloft = self.aloft.saturating_add((!sim.has_footing()).into());

        let tiles = via
            .filter(|(_, ticks)| self.age <= u16::from(*ticks))
            .map_or(to, |(tiles, _)| tiles);
        let x = self.origin + physics.terrain.tile_size().x * i32::from(tiles);
        let side = sim.towards(x, tuning);
        let aligned = (x - sim.body.at.x).abs() < LADDER_SLACK;
        let when = |wanted: bool, held| if wanted { held } else { Buttons::empty() };
        let held = match gait {
            MoveStyle::Wait => Buttons::empty(),
            MoveStyle::Duck => Buttons::DOWN,
            MoveStyle::Walk => side,
            MoveStyle::Crawl => side | Buttons::DOWN,
            MoveStyle::Ascend => side | Buttons::UP,
            MoveStyle::Descend if aligned || sim.is_climbing() => Buttons::DOWN,
            MoveStyle::Descend => side,
            MoveStyle::Drop => side | when(self.age == 1, Buttons::DOWN | Buttons::JUMP),
            MoveStyle::Hop => side | when(self.age <= full_jump(tuning) / 4, Buttons::JUMP),
            MoveStyle::Jump => side | when(self.age <= full_jump(tuning), Buttons::JUMP),
            MoveStyle::Leap => {
                side | when((1..=full_jump(tuning)).contains(&self.aloft), Buttons::JUMP)
            }
        };
        held | when(grabs && aligned && self.aloft > 0, Buttons::UP)
    }
}

/// For how many ticks holding jump makes a difference: the rise, and the hang at its top.
#[inline]
fn full_jump(tuning: &MoveTuning) -> u16 {
    let change = tuning.jump_speed.0 + tuning.hang_speed.0 * 3;
    (change.to_bits() / tuning.gravity.0.to_bits().max(1)).min(MAX_JUMP_TICKS) as u16
}
