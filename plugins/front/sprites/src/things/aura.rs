//! What surrounds a thing: its light, its shadow, its laser and its trail.

use bevy::prelude::*;
use ochre_core::{Name, Segment};
use ochre_scene::{Marks, Pose};
use ochre_tiled::Map;

use super::figure::{Figure, FigureContext};
use crate::{
    colour::faded,
    effects::EffectCue,
    painter::{Depth, Placing, heading},
    units::{TICK_RATE, exact, point},
};

const LASER_RANGE: f32 = 640.0;
const TRAIL_TICKS: f64 = 2.0;
const STRIDE_TICKS: f64 = 12.0;

/// Stretches a round picture of `effects/` over `area`. Each keeps to one rank, and so one batch.
fn spread(
    name: &'static str,
    rank: usize,
    area: Rect,
    colour: LinearRgba,
    context: &mut FigureContext,
) {
    if let Some(sheet) = context.art.effect(name) {
        let scale = area.size() / sheet.cell();
        let placing = Placing {
            scale,
            colour,
            rank,
            ..Placing::new(area.center(), Depth::Floor)
        };
        context.painter.draw(sheet.still(), placing);
    }
}

pub(super) fn glow(area: Rect, colour: LinearRgba, strength: f32, context: &mut FigureContext) {
    spread("glow", 2, area, faded(colour, strength), context);
}

pub(super) fn draw(figure: &Figure, muzzle: Option<Vec2>, map: &Map, context: &mut FigureContext) {
    let Figure {
        thing, sheet, body, ..
    } = figure;
    if !matches!(thing.pose, Pose::Off | Pose::Locked)
        && let Some(light) = sheet.glow
    {
        let lit = if sheet.slice.is_some() {
            *body
        } else {
            Rect::from_center_size(body.center(), Vec2::ZERO)
        };
        glow(
            lit.inflate(light.radius.into()),
            *light.colour,
            1.0,
            context,
        );
    }
    let is_actor = thing.marks.contains(Marks::ENEMY) || thing.id.slot().is_some();
    if figure.from_above && is_actor && figure.gone == 0.0 {
        spread(
            "shadow",
            1,
            body.inflate(2.0).translate(Vec2::new(1.0, 3.0)),
            LinearRgba::BLACK.with_alpha(0.3),
            context,
        );
    }
    if thing.marks.contains(Marks::LASER) {
        let from = point(thing.body().gun());
        let path = Segment::new(
            exact(from),
            exact(from + heading(figure.placed.aim) * LASER_RANGE),
        );
        let to = map
            .terrain
            .first_wall(path)
            .map_or(path.to, |contact| path.at(contact.along));
        let colour = LinearRgba::new(1.0, 0.03, 0.03, 0.25 + 0.75 * figure.placed.amount);
        context.painter.line(
            [muzzle.unwrap_or(from), point(to)],
            1.0,
            colour,
            Depth::Shots,
        );
    }
}

/// Leaves what it should have left in the last `seconds`, back along its path.
pub(super) fn trail(figure: &Figure, seconds: f32, context: &mut FigureContext) {
    let Figure {
        thing,
        sheet,
        body,
        placed,
        clock,
        ..
    } = figure;
    let is_thrusting = thing.marks.contains(Marks::THRUST);
    let is_running = thing.pose == Pose::Run && thing.id.slot().is_some();
    let (recipe, at, period) = match (sheet.trail, sheet.thrust) {
        (Some(recipe), _) => (recipe, body.center(), TRAIL_TICKS),
        (_, Some((recipe, (x, y)))) if is_thrusting => (
            recipe,
            figure.placing().point(Vec2::new(x.into(), y.into())),
            TRAIL_TICKS,
        ),
        _ if is_running => (Name::known("stride"), placed.foot, STRIDE_TICKS),
        _ => return,
    };
    let since = clock - f64::from(seconds * TICK_RATE).min(4.0 * period);
    for beat in (since / period).floor() as i64..(clock / period).floor() as i64 {
        let ago = (clock - (beat + 1) as f64 * period) as f32;
        context.effects.play(EffectCue::new(
            recipe,
            at - point(thing.velocity) * ago,
            placed.nose.unwrap_or(placed.aim),
        ));
    }
}
