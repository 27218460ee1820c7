//! Shows bodies and lines of sight, as the rules have them, at the press of a key.

use bevy::prelude::*;
use ochre_scene::{Marks, Tint};

use crate::{
    CameraOptions, Stage, Views,
    painter::{Depth, Painter},
    units::{area, point},
};

const CLEAR_LINE: LinearRgba = LinearRgba::rgb(1.0, 0.05, 0.05);
const BLOCKED_LINE: LinearRgba = LinearRgba::new(1.0, 1.0, 1.0, 0.08);

pub(crate) fn paint(
    options: Res<CameraOptions>,
    stage: Res<Stage>,
    views: Res<Views>,
    mut painter: ResMut<Painter>,
) {
    if !options.hitboxes {
        return;
    }
    let Some(scene) = stage.scene() else {
        return;
    };
    for thing in &scene.things {
        let body = area(thing.bounds());
        let colour = match thing.marks {
            _ if !views.see(body) || matches!(thing.tint, Some(Tint::Rgb(_))) => continue,
            _ if thing.id.slot().is_some() => LinearRgba::GREEN,
            marks if marks.intersects(Marks::ENEMY | Marks::SHOT) => LinearRgba::RED,
            marks if marks.contains(Marks::BLOCKS_SIGHT) => LinearRgba::rgb(1.0, 1.0, 0.0),
            _ => LinearRgba::rgb(0.0, 1.0, 1.0),
        };
        let Rect { min, max } = Rect {
            max: body.max.max(body.min + 1.0),
            ..body
        };
        for edge in [
            Rect::new(min.x, min.y, max.x, min.y + 1.0),
            Rect::new(min.x, max.y - 1.0, max.x, max.y),
            Rect::new(min.x, min.y, min.x + 1.0, max.y),
            Rect::new(max.x - 1.0, min.y, max.x, max.y),
        ] {
            painter.fill(edge, colour, Depth::Overlay);
        }
    }
    for sight in &scene.sight {
        let eye = point(sight.eye);
        for player in &scene.players {
            let is_clear = sight.sees.contains(player.slot);
            if (is_clear || views.see(Rect::from_corners(eye, eye)))
                && let Some(target) = scene.thing(player.slot.into())
            {
                let colour = if is_clear { CLEAR_LINE } else { BLOCKED_LINE };
                painter.line(
                    [eye, point(target.body().eye())],
                    1.0,
                    colour,
                    Depth::Overlay,
                );
            }
        }
    }
}
