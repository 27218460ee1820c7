//! Fills a box of any size from one frame: its corners as they are, and its middle repeated.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::figure::{Figure, FigureContext};
use crate::{
    painter::Placing,
    units::{area, exact},
};

/// How far an opening door shows beyond its doorway, where a wall is expected to hide it.
const POCKET: f32 = 16.0;
/// An outline is filled in upright strips of this width.
const STRIP: f32 = 2.0;

pub(super) fn draw(
    figure: &Figure,
    (left, top, right, bottom): (u16, u16, u16, u16),
    context: &mut FigureContext,
) {
    let Figure { sheet, body, .. } = figure;
    let (clip, frame) = figure.frame(false);
    // A wide door is a tall one on its side.
    let is_lying = sheet.slides && body.width() > body.height();
    let (corner, size, angle) = match is_lying {
        true => (body.min.with_y(body.max.y), body.size().yx(), FRAC_PI_2),
        false => (body.min, body.size(), 0.0),
    };
    let slide = if sheet.slides {
        (figure.placed.amount * size.y).round()
    } else {
        0.0
    };
    let upright = Placing {
        angle,
        ..Placing::new(corner.round(), figure.depth)
    };
    let local = |at: Vec2| Vec2::from_angle(angle).rotate(at - upright.at) + Vec2::Y * slide;

    for (view, shown) in context.views.iter().map(|view| view.area()).enumerate() {
        let mut shown = Rect::from_corners(local(shown.min), local(shown.max)).inflate(1.0);
        shown.min.y = shown.min.y.max(slide - POCKET);
        let columns = spans(
            size.x,
            sheet.cell().x,
            [left, right],
            [shown.min.x, shown.max.x],
        );
        let rows = spans(
            size.y,
            sheet.cell().y,
            [top, bottom],
            [shown.min.y, shown.max.y],
        );
        let mut cells = Vec::new();
        match &figure.outline {
            None => cells.extend(
                rows.iter()
                    .flat_map(|row| columns.iter().map(|column| (*row, *column))),
            ),
            Some(outline) => {
                for column in columns.iter().flat_map(Span::strips) {
                    let [left, right] = [column.place, column.place + column.length]
                        .map(|x| exact(Vec2::X * (body.min.x + x)).x);
                    for part in outline.strip(left, right).into_iter().map(area) {
                        let from = (part.min.y - body.min.y).round();
                        let rows = spans(
                            part.height(),
                            sheet.cell().y,
                            [top, bottom],
                            [shown.min.y - from, shown.max.y - from],
                        );
                        cells.extend(rows.into_iter().map(|row| {
                            (
                                Span {
                                    place: row.place + from,
                                    ..row
                                },
                                column,
                            )
                        }));
                    }
                }
            }
        }
        for (index, part) in sheet.parts.iter().enumerate() {
            let cutout = sheet.cutout(clip, index, frame);
            for (row, column) in &cells {
                let source = Rect::new(
                    column.source,
                    row.source,
                    column.source + column.length,
                    row.source + row.length,
                );
                let at = upright.point(Vec2::new(column.place, row.place - slide));
                let placing = Placing {
                    at,
                    colour: figure.colour(*part),
                    view: Some(view),
                    ..upright
                };
                context.painter.draw(cutout.part(source), placing);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Span {
    place: f32,
    source: f32,
    length: f32,
}

impl Span {
    fn strips(&self) -> impl Iterator<Item = Span> {
        let starts = (0..(self.length / STRIP).ceil() as u32).map(|strip| strip as f32 * STRIP);
        starts.map(|start| Span {
            place: self.place + start,
            source: self.source + start,
            length: STRIP.min(self.length - start),
        })
    }
}

/// Covers the `shown` part of a `length` from a cell with these `margins`. Where there is no room
/// for both margins, the far one is kept.
fn spans(length: f32, cell: f32, margins: [u16; 2], shown: [f32; 2]) -> Vec<Span> {
    let length = length.round();
    let [near, far] = margins.map(|margin| f32::from(margin).min(cell));
    let middle = (cell - near - far).max(0.0);
    let far = far.min(length);
    let near = near.min(length - far);
    let mut spans = vec![
        Span {
            place: 0.0,
            source: 0.0,
            length: near,
        },
        Span {
            place: length - far,
            source: cell - far,
            length: far,
        },
    ];
    let mut place = near + ((shown[0] - near) / middle).floor().max(0.0) * middle;
    while middle > 0.0 && place < shown[1].min(length - far) {
        spans.push(Span {
            place,
            source: near,
            length: middle.min(length - far - place),
        });
        place += middle;
    }
    spans.retain_mut(|span| {
        let hidden = (shown[0] - span.place).floor().max(0.0);
        *span = Span {
            place: span.place + hidden,
            source: span.source + hidden,
            length: span.length - hidden,
        };
        span.length > 0.0 && span.place < shown[1]
    });
    spans
}
