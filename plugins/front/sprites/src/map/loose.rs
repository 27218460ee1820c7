//! Draws what fits no tilemap as sprites: decals, animated tiles and tiles that leave their cells.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use ochre_tiled::{Decal, Flips, Map, TileArt};

use super::{
    LayerInView, colour, depth, each_in, parallax_shift,
    tileset::{LayerDrawing, Piece, TileAtlas},
};
use crate::{
    View,
    painter::{Painter, Placing, heading},
    units::point,
};

/// A repeating picture so small that a view would need more copies shows only this many.
const MAX_COPIES: usize = 20_000;

pub(super) struct LoosePainter<'a> {
    pub painter: &'a mut Painter,
    pub map: &'a Map,
    pub tileset: &'a TileAtlas,
    pub milliseconds: u64,
}

impl LoosePainter<'_> {
    pub fn layer(&mut self, layer: &LayerInView) {
        let drawing = self.tileset.layers[layer.index];
        if drawing == LayerDrawing::Paged {
            return;
        }
        let (scenery, tile_size) = (&self.map.scenery, point(self.map.terrain.tile_size()));
        let cells = layer.squares(1, self.tileset.overhang);
        let backwards = BVec2::from(scenery.draws_backwards);
        for cell in
            each_in(cells).map(|cell| IVec2::select(backwards, cells.min + cells.max - cell, cell))
        {
            let Some(tile) = layer.tile(cell) else {
                continue;
            };
            if drawing == LayerDrawing::Overlapping
                || matches!(self.tileset.pieces[tile.art()], Piece::Loose)
            {
                let art = &scenery.art[tile.art()];
                let at = layer.placing.at + (cell + IVec2::Y).as_vec2() * tile_size;
                let rect = art.rect(art.size_in(tile_size.into()), tile.flips());
                self.draw(
                    art,
                    tile.flips(),
                    rect,
                    Placing {
                        at,
                        ..layer.placing
                    },
                );
            }
        }
    }

    pub fn decal(&mut self, decal: &Decal, view: &View, index: usize) {
        let pivot = Vec2::from(decal.pivot) + parallax_shift(self.map, view, decal.parallax);
        let [min, max] = decal.rect.map(Vec2::from);
        let mut shown = view.area().translate(-pivot);
        if decal.angle != 0.0 {
            shown = shown.inflate(2.0 * min.abs().max(max.abs()).length());
        }
        // The copies that are in view, counted from the one at its own place.
        let size = (max - min).max(Vec2::ONE);
        let copies = |edge: Vec2| {
            Vec2::select(
                decal.repeats.into(),
                ((edge - min) / size).floor(),
                Vec2::ZERO,
            )
        };
        let [first, last] = [shown.min, shown.max].map(|edge| {
            copies(edge)
                .clamp(Vec2::splat(-1e9), Vec2::splat(1e9))
                .as_ivec2()
        });
        for copy in each_in(IRect::from_corners(first, last)).take(MAX_COPIES) {
            let shift = copy.as_vec2() * size;
            if shown
                .intersect(Rect::from_corners(min + shift, max + shift))
                .is_empty()
            {
                continue;
            }
            let placing = Placing {
                colour: colour(decal.colour),
                angle: -decal.angle,
                rank: 2 * decal.layers_behind,
                view: Some(index),
                ..Placing::new(
                    pivot + shift,
                    depth(self.map, decal.layers_behind, decal.foreground),
                )
            };
            self.draw(
                &self.map.scenery.art[decal.tile.art()],
                decal.tile.flips(),
                decal.rect,
                placing,
            );
        }
    }

    /// Fills a box, which is measured from the placing and turns with it, flipped as Tiled flips.
    fn draw(&mut self, art: &TileArt, flips: Flips, rect: [[f32; 2]; 2], placing: Placing) {
        let frame = art.frame_at(self.milliseconds);
        let ([min, max], natural) = (rect.map(Vec2::from), UVec2::from(frame.size).as_vec2());
        let sign = Vec2::select(
            BVec2::new(flips.horizontal, flips.vertical),
            Vec2::NEG_ONE,
            Vec2::ONE,
        );
        let span = (max - min) * sign;
        // Swapping x and y is a mirror and then a quarter turn.
        let (scale, turn) = match flips.diagonal {
            true => (Vec2::new(-span.y, span.x) / natural, FRAC_PI_2),
            false => (span / natural, 0.0),
        };
        let placing = Placing {
            at: placing.at + heading(placing.angle).rotate(min.midpoint(max) - span / 2.0),
            scale,
            angle: placing.angle + turn,
            ..placing
        };
        for cutout in self.tileset.loose(frame) {
            self.painter.draw(cutout.clone(), placing);
        }
    }
}
