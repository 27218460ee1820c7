//! Draws one thing in layers: legs, body, paint, crest and the gun that follows its aim.

use std::{
    f32::consts::{FRAC_PI_2, TAU},
    sync::Arc,
};

use bevy::prelude::*;
use ochre_core::{Name, Outline};
use ochre_scene::{Marks, Pose, Thing};

use super::{memory::Memory, sliced};
use crate::{
    Comfort, Views,
    art::{Art, Clip, Folder, Part, Sheet},
    colour::tint_colour,
    effects::Effects,
    painter::{Depth, Painter, Placing, heading},
    stage::Placed,
    units::{TICK_RATE, coarse, point},
};

/// Multiplies even an outline up to white.
const WHITE_OUT: LinearRgba = LinearRgba::rgb(300.0, 300.0, 300.0);
const BOSS_HEALTH: u16 = 500;
/// The paint of a thing with no colour of its own.
const PLAIN: LinearRgba = LinearRgba::rgb(0.38, 0.43, 0.49);
const CORRECTED: LinearRgba = LinearRgba::rgb(6.0, 0.2, 6.0);
const RECOIL_PIXELS: f32 = 3.0;

/// What drawing any thing needs.
pub(super) struct FigureContext<'a, 'w> {
    pub art: &'a mut Art<'w>,
    pub painter: &'a mut Painter,
    pub effects: &'a mut Effects,
    pub views: &'a Views,
}

pub(super) struct Figure {
    pub thing: Thing,
    pub memory: Memory,
    pub sheet: Arc<Sheet>,
    pub placed: Placed,
    pub body: Rect,
    /// The part of its body that it fills, if not all.
    pub outline: Option<Outline>,
    pub depth: Depth,
    pub clock: f64,
    pub from_above: bool,
    /// How far it has shrunk into an exit or the rocket, from 0 to 1.
    pub gone: f32,
    pub opacity: f32,
    pub comfort: Comfort,
}

impl Figure {
    /// Draws it, and gives the end of its gun.
    pub fn draw(&self, context: &mut FigureContext) -> Option<Vec2> {
        if let Some(margins) = self.sheet.slice {
            sliced::draw(self, margins, context);
            return None;
        }
        let placing = self.placing();
        if self.thing.marks.contains(Marks::JETPACK)
            && !self.from_above
            && self.thing.pose != Pose::Dead
        {
            self.draw_worn("worn_jetpack", placing, context);
        }
        for (index, part) in self.sheet.parts.iter().enumerate() {
            let (clip, frame) = self.frame(part.is_legs());
            let walks_own_way = part.is_legs() && self.sheet.turns;
            let angle = match self.travel() {
                Some(travel) if walks_own_way => coarse(travel),
                _ => placing.angle,
            };
            let placing = Placing {
                angle,
                colour: self.colour(*part),
                ..placing
            };
            context
                .painter
                .draw(self.sheet.cutout(clip, index, frame), placing);
        }
        let (clip, frame) = self.frame(false);
        if let (Some(crown), Some(slot)) = (clip.crown(frame), self.thing.id.slot()) {
            let placing = Placing {
                at: placing.point(crown),
                ..placing
            };
            self.draw_extra(
                Folder::Looks,
                Name::known("crest"),
                slot.index(),
                placing,
                context,
            );
        }
        self.draw_gun(placing.point(clip.grip(frame)?), placing, context)
    }

    /// The clip and frame of its legs or of the rest of it.
    pub fn frame(&self, of_legs: bool) -> (&Clip, usize) {
        let Self {
            thing,
            memory,
            sheet,
            clock,
            ..
        } = self;
        let answer = memory
            .cue
            .and_then(|(kind, since)| Some((sheet.clip(&format!("on_{kind}"))?, clock - since)));
        if let Some((clip, age)) = answer.filter(|(clip, age)| *age < f64::from(clip.ticks())) {
            return (clip, clip.frame_at(age));
        }
        if sheet.flows && (thing.pose != Pose::Off || sheet.clip("off").is_none()) {
            let way = heading(self.placed.aim).round();
            let clip = sheet
                .clip("upright")
                .filter(|_| way.y != 0.0)
                .unwrap_or(sheet.pose(Pose::Idle));
            let pixels = clock * f64::from(thing.amount.0) / f64::from(TICK_RATE);
            return (clip, clip.frame_at(pixels * f64::from(way.element_sum())));
        }
        let is_fighting = matches!(thing.pose, Pose::Windup | Pose::Attack | Pose::Hurt);
        let is_thrusting = thing.marks.contains(Marks::THRUST) && (of_legs || !is_fighting);
        let clip = match sheet.clip("thrust") {
            Some(thrust) if is_thrusting => thrust,
            _ => sheet.pose(thing.pose),
        };
        let velocity = point(thing.velocity);
        let goes_back = !self.from_above && velocity.x * (thing.facing.sign() as f32) < 0.0;
        // Crowds do not march in step.
        let own_time = clock + f64::from(thing.id.0.wrapping_mul(7) % 64);
        let frame = match thing.pose {
            _ if sheet.worn => {
                clip.frame_by(1.0 - f32::from(thing.health) / f32::from(thing.max_health.max(1)))
            }
            _ if clip.once => clip.frame_at(clock - memory.posed),
            Pose::Climb => clip.frame_at(f64::from(self.placed.foot.y) * -1.2),
            Pose::Run | Pose::Crawl if goes_back => clip.frame_at(-own_time),
            // Neighbouring pools and flames must match at their seams.
            _ if sheet.slice.is_some() => clip.frame_at(*clock),
            _ => clip.frame_at(own_time),
        };
        (clip, frame)
    }

    pub fn colour(&self, part: Part) -> LinearRgba {
        let Self { thing, comfort, .. } = self;
        let colour = if part.is_paint() {
            thing.tint.map_or(PLAIN, tint_colour)
        } else {
            LinearRgba::WHITE
        };
        let colour = match thing.marks.contains(Marks::FLASH) {
            // A boss is hit so often that it would be white for most of the fight.
            true if comfort.flashes && thing.max_health < BOSS_HEALTH => WHITE_OUT,
            true => LinearRgba::rgb(colour.red, colour.green * 0.4, colour.blue * 0.4),
            false if comfort.corrections && self.placed.is_eased && thing.id.slot().is_some() => {
                CORRECTED
            }
            false => colour,
        };
        let is_faint =
            thing.marks.contains(Marks::BLINK) && (!comfort.flashes || self.clock % 8.0 < 4.0);
        colour.with_alpha(self.opacity * if is_faint { 0.3 } else { 1.0 })
    }

    /// The way that it is moving.
    fn travel(&self) -> Option<f32> {
        let velocity = point(self.thing.velocity);
        (velocity.length() > 0.1 && self.thing.pose == Pose::Run).then(|| -velocity.to_angle())
    }

    pub fn placing(&self) -> Placing {
        let Self {
            thing,
            sheet,
            placed,
            ..
        } = self;
        let anchor = if sheet.centred {
            self.body.center()
        } else {
            placed.foot
        };
        let bob = ((self.clock * 0.06 + f64::from(anchor.x) * 0.05).sin() as f32 + 1.0) * 0.5;
        let mut placing = Placing::new(anchor - Vec2::Y * bob * f32::from(sheet.hover), self.depth);
        if sheet.turns {
            placing.angle = if thing.marks.contains(Marks::SHOT) {
                placed.aim
            } else {
                coarse(placed.aim)
            };
        } else if placed.nose.is_none() {
            placing.scale =
                self.memory.stretch(self.clock) * Vec2::new(thing.facing.sign() as f32, 1.0);
        }
        let tilt = placed.nose.map_or(0.0, |nose| coarse(nose - FRAC_PI_2))
            - self.gone * self.gone * 2.0 * TAU;
        let centre = self.body.center();
        placing.at =
            (centre + heading(tilt).rotate(placing.at - centre) * (1.0 - self.gone)).round();
        placing.angle += tilt;
        placing.scale *= 1.0 - self.gone;
        placing
    }

    /// Draws something on its back, which bobs and crouches with its gun.
    fn draw_worn(&self, name: &'static str, placing: Placing, context: &mut FigureContext) {
        let (clip, frame) = self.frame(false);
        if let Some(grip) = clip.grip(frame) {
            let placing = Placing {
                at: placing.point(grip),
                ..placing
            };
            self.draw_extra(Folder::Looks, Name::known(name), 0, placing, context);
        }
    }

    /// Draws one frame of another sheet in its colours, and gives that sheet.
    fn draw_extra(
        &self,
        folder: Folder,
        name: Name,
        frame: usize,
        placing: Placing,
        context: &mut FigureContext,
    ) -> Option<Arc<Sheet>> {
        let sheet = context.art.sheet(folder, name)?;
        let clip = sheet.pose(Pose::Idle);
        for (index, part) in sheet.parts.iter().enumerate() {
            let placing = Placing {
                colour: self.colour(*part),
                ..placing
            };
            context.painter.draw(
                sheet.cutout(clip, index, clip.frame_at(frame as f64)),
                placing,
            );
        }
        Some(sheet)
    }

    fn draw_gun(&self, grip: Vec2, body: Placing, context: &mut FigureContext) -> Option<Vec2> {
        let is_lowered = self.thing.marks.contains(Marks::RELOADING);
        let side = match self.placed.aim.cos() {
            across if across.abs() < 0.05 => self.thing.facing.sign() as f32,
            across => across.signum(),
        };
        let recoil = self.memory.recoil(self.clock);
        let aim = coarse(self.placed.aim - side * if is_lowered { 0.7 } else { 0.0 });
        let placing = Placing {
            at: grip - heading(aim) * recoil * RECOIL_PIXELS,
            scale: Vec2::new(1.0, side) * (1.0 - self.gone),
            angle: aim + if self.gone > 0.0 { body.angle } else { 0.0 },
            ..body
        };
        // An enemy may fight with its hands, but a new weapon for players needs some look from the start.
        let stand_in = (!self.thing.marks.contains(Marks::ENEMY)).then_some(Name::known("rifle"));
        let gun = [Some(self.thing.held?), stand_in]
            .into_iter()
            .find_map(|name| self.draw_extra(Folder::Held, name?, 0, placing, context))?;
        Some(placing.point(Vec2::new(gun.cell().x - gun.origin().x, -0.5)))
    }
}
