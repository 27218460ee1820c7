//! One flying picture.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use bevy::prelude::*;
use ochre_core::SimId;

use ochre_scene::Pose;
use ochre_tiled::Map;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{
    EffectCue,
    recipe::{Burst, Heading, Start},
};
use crate::{
    art::{Part, Sheet},
    colour::faded,
    painter::{Depth, Painter, Placing, heading},
    units::{TICK_RATE, exact},
};

/// How quickly something that would fall slows down when it is seen from above, per second.
const FLOOR_DRAG: f32 = 5.0;

pub(super) struct Particle {
    burst: Burst,
    sheet: Arc<Sheet>,
    pub at: Vec2,
    /// Whose muzzle it stays on.
    pub pinned: Option<SimId>,
    velocity: Vec2,
    angle: f32,
    scale: Vec2,
    /// In seconds, and negative until it appears.
    age: f32,
    life: f32,
}

impl Particle {
    pub fn new(burst: Burst, sheet: Arc<Sheet>, moment: &EffectCue, rng: &mut ChaCha8Rng) -> Self {
        let mut chance = || rng.random::<f32>();
        let mut at = match burst.from {
            Start::Cue => moment.at,
            Start::Muzzle | Start::Line => moment.muzzle,
            Start::Body => moment.body.min + moment.body.size() * Vec2::new(chance(), chance()),
            Start::Along => moment.muzzle.lerp(moment.to, chance()),
            Start::End => moment.to,
        };
        at += heading(chance() * 360.0) * f32::from(burst.scatter) * chance().sqrt();
        let turn = f32::from(burst.turn) + f32::from(burst.spread) * (chance() - 0.5);
        let mut angle = match burst.heading {
            // Mirrored with the gun, so that cases fly up whichever way it points.
            Heading::Cue => moment.angle + turn.to_radians() * moment.angle.cos().signum(),
            Heading::Up => FRAC_PI_2 + turn.to_radians(),
        };
        let mut scale = Vec2::splat(burst.size.unwrap_or(1.0));
        if burst.from == Start::Line {
            (angle, scale.x) = (
                -(moment.to - at).to_angle(),
                at.distance(moment.to) / sheet.cell().x,
            );
        }
        let mut velocity =
            heading(angle) * f32::from(burst.speed.0).lerp(burst.speed.1.into(), chance());
        let life = burst
            .seconds
            .unwrap_or(sheet.pose(Pose::Idle).ticks() / TICK_RATE);
        if burst.reversed {
            (at, velocity) = (at + velocity * life, -velocity);
        }
        let is_pinned = burst.from == Start::Muzzle && burst.speed.1 == 0;
        let pinned = if is_pinned { moment.source } else { None };
        Self {
            burst,
            sheet,
            at,
            pinned,
            velocity,
            angle,
            scale,
            age: -burst.delay * chance(),
            life,
        }
    }

    /// Moves it on, and says whether it is still there.
    pub fn fly(&mut self, seconds: f32, map: &Map) -> bool {
        self.age += seconds;
        let seconds = seconds.min(self.age.max(0.0));
        let mut drag = self.burst.drag;
        if map.gravity {
            self.velocity.y += f32::from(self.burst.gravity) * seconds;
        } else if self.burst.gravity > 0 {
            drag += FLOOR_DRAG;
        }
        self.velocity *= (-drag * seconds).exp();
        for axis in [Vec2::X, Vec2::Y] {
            let next = self.at + self.velocity * axis * seconds;
            if self.burst.bounces && map.terrain.is_wall_at(exact(next)) {
                self.velocity *= 0.6 - axis;
            } else {
                self.at = next;
            }
        }
        self.age < self.life
    }

    pub fn reach(&self) -> Rect {
        Rect::from_center_half_size(
            self.at,
            Vec2::splat(
                (self.sheet.cell() * self.scale)
                    .abs()
                    .max_element()
                    .max(0.0),
            ),
        )
    }

    pub fn draw(&self, painter: &mut Painter) {
        if self.age < 0.0 {
            return;
        }
        let (clip, spent) = (self.sheet.pose(Pose::Idle), self.age / self.life);
        let frame = match clip.once {
            true => clip.frame_by(if self.burst.reversed {
                1.0 - spent
            } else {
                spent
            }),
            false if self.velocity.length() < 12.0 => 0,
            false => clip.frame_at((self.age * TICK_RATE).into()),
        };
        let colour = self
            .burst
            .colour
            .map_or(LinearRgba::WHITE, |colour| *colour);
        let placing = Placing {
            scale: self.scale,
            angle: if self.burst.turns || self.burst.from == Start::Line {
                self.angle
            } else {
                0.0
            },
            // Fire goes before smoke, and the small before the large. That also keeps each sheet in
            // one batch.
            rank: if self.sheet.parts == [Part::Body] {
                120_usize
            } else {
                60
            }
            .saturating_sub(self.sheet.cell().x as usize / 2),
            // Light falls on the map, and leaves the actors clear to see.
            ..Placing::new(
                self.at,
                if self.burst.flash {
                    Depth::Floor
                } else {
                    Depth::Effects
                },
            )
        };
        for (index, part) in self.sheet.parts.iter().enumerate() {
            let colour = if part.is_paint() {
                colour
            } else {
                LinearRgba::WHITE
            };
            let colour = faded(colour, if self.burst.fades { 1.0 - spent } else { 1.0 });
            painter.draw(
                self.sheet.cutout(clip, index, frame),
                Placing { colour, ..placing },
            );
        }
    }
}
