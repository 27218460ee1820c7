//! Shows what the bots are thinking, at the press of a key.

use bevy::{color::palettes::basic::*, prelude::*};
use ochre_scene::{BotDiagram, Stroke};

use crate::{
    painter::{Depth, Painter},
    units::point,
};

pub(crate) fn paint(diagram: Res<BotDiagram>, mut painter: ResMut<Painter>) {
    if !diagram.shown {
        return;
    }
    for (stroke, line) in &diagram.lines {
        let (colour, width) = match stroke {
            Stroke::OpenTile => (WHITE.with_alpha(0.3), 2.0),
            Stroke::TileBesideWall => (RED.with_alpha(0.5), 2.0),
            Stroke::Candidate => (WHITE.with_alpha(0.25), 1.0),
            Stroke::ChosenMove => (WHITE, 1.0),
            Stroke::Path => (AQUA, 1.0),
            Stroke::CurrentSegment => (LIME, 2.0),
            Stroke::Velocity => (YELLOW, 1.0),
            Stroke::HeadingError => (FUCHSIA, 2.0),
        };
        painter.line(
            [line.from, line.to].map(point),
            width,
            colour.into(),
            Depth::Overlay,
        );
    }
}
