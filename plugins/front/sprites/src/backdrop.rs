//! The sky: parallax layers, and the dust, drips, snow or steam that drift before them.

use bevy::prelude::*;
use ochre_core::{Name, stable_hash};
use ochre_files::LoadError;
use ochre_hot_reload::AssetFile;
use serde::Deserialize;

use crate::{
    Stage, Views,
    art::{Art, Artwork, file_name, read_picture, texture},
    camera::altitude,
    colour::{Hex, faded},
    painter::{Cutout, Depth, Painter, Placing},
    units::{TICK_RATE, area},
};

/// How fast the backdrop pans while there is no match, in pixels a second.
const IDLE_PAN: f64 = 14.0;
/// The ambient motes repeat over cells of this size.
const MOTE_CELL: Vec2 = Vec2::new(704.0, 416.0);

/// In the ending, the backdrop drops by this share of the rocket's climb.
const SINK: f32 = 0.4;
/// The height in pixels at which the rocket is among the stars.
const SPACE: f32 = 300.0;

/// The backdrop that is drawn while there is no match.
#[derive(Resource, Clone, Copy, Debug)]
pub struct IdleBackdrop(pub Name);

impl Default for IdleBackdrop {
    fn default() -> Self {
        Self(Name::known("dunes"))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Backdrop {
    sky: Hex,
    ambient: Option<Ambient>,
    layers: Vec<BackdropLayer>,
}

#[derive(Clone, Copy, Deserialize)]
enum Ambient {
    Dust,
    Drips,
    Snow,
    Steam,
    Stars,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BackdropLayer {
    image: String,
    parallax: Vec2,
    #[serde(default)]
    drift: f32,
    #[serde(skip)]
    texture: Handle<Image>,
    #[serde(skip)]
    size: Vec2,
    /// The rows from the first that has anything in it to the last, and the row from which all are
    /// opaque. Leaving out the rest saves most of the cost of drawing in software.
    #[serde(skip)]
    rows: [f32; 3],
}

impl Artwork for Backdrop {
    type Key = Name;

    fn path(name: &Name) -> Option<String> {
        Some(format!("backdrops/{}.ron", file_name(name)?))
    }

    fn decode(file: &mut AssetFile, images: &mut Assets<Image>) -> Result<Self, LoadError> {
        let mut backdrop: Backdrop = file.ron()?;
        for layer in &mut backdrop.layers {
            let picture = read_picture(file, &format!("backdrops/{}", layer.image))?;
            if picture.width() < 16 || !(layer.parallax + layer.drift).is_finite() {
                let cause = "needs an image at least 16 px wide, and finite numbers";
                return Err(LoadError::new(
                    file.path,
                    format!("the layer `{}` {cause}", layer.image),
                ));
            }
            let rows_with = |test: fn(u8) -> bool| {
                let rows = picture
                    .rows()
                    .map(move |mut row| row.any(|pixel| test(pixel[3])));
                (0..)
                    .zip(rows)
                    .filter(|(_, has)| *has)
                    .map(|(y, _)| y as f32)
            };
            layer.size = UVec2::from(picture.dimensions()).as_vec2();
            // The first and last rows go on for ever.
            let unbounded = |y: f32| match y {
                0.0 => f32::NEG_INFINITY,
                _ if y == layer.size.y => f32::INFINITY,
                _ => y,
            };
            layer.rows = [
                rows_with(|alpha| alpha > 0).next().unwrap_or(layer.size.y),
                rows_with(|alpha| alpha > 0).last().map_or(0.0, |y| y + 1.0),
                rows_with(|alpha| alpha < u8::MAX)
                    .last()
                    .map_or(0.0, |y| y + 1.0),
            ]
            .map(unbounded);
            layer.texture = images.add(texture(picture));
        }
        Ok(backdrop)
    }
}

pub(crate) fn paint(
    stage: Res<Stage>,
    views: Res<Views>,
    idle: Res<IdleBackdrop>,
    mut art: Art,
    mut painter: ResMut<Painter>,
) {
    let map = stage.scene().map(|scene| &scene.map);
    let named = map.and_then(|map| art.backdrop(map.backdrop.parse().ok()?));
    let Some(backdrop) = named.or_else(|| art.backdrop(idle.0)) else {
        return;
    };
    let climb = altitude(&stage).unwrap_or(0.0).max(0.0);
    let seconds = stage.clock() / f64::from(TICK_RATE);
    for (index, view) in views.iter().enumerate() {
        let shown = Rect {
            min: view.area().min.floor(),
            max: view.area().max.ceil(),
        };
        let camera = match map {
            Some(map) => view.area().center() - Vec2::Y * area(map.terrain.bounds()).center().y,
            None => Vec2::X * (seconds * IDLE_PAN) as f32,
        };
        let mut pane = BackdropPane {
            painter: &mut painter,
            index,
            shown,
            camera,
            sunk: climb * SINK,
            seconds,
        };
        let mut uncovered = shown;
        for (rank, layer) in backdrop.layers.iter().enumerate().rev() {
            uncovered.max.y = uncovered.max.y.min(pane.layer(layer, 1 + rank, uncovered));
        }
        pane.fill(uncovered, *backdrop.sky, Depth::Sky);
        if let Some(ambient) = if climb > SPACE {
            Some(Ambient::Stars)
        } else {
            backdrop.ambient
        } {
            pane.motes(ambient, art.effect("glow").map(|sheet| sheet.still()));
        }
    }
}

struct BackdropPane<'a> {
    painter: &'a mut Painter,
    index: usize,
    shown: Rect,
    /// Zero at the level's left edge and middle height.
    camera: Vec2,
    /// How far the layers have dropped beneath the rocket.
    sunk: f32,
    seconds: f64,
}

impl BackdropPane<'_> {
    fn fill(&mut self, area: Rect, colour: LinearRgba, depth: Depth) {
        if !area.is_empty() {
            let placing = Placing {
                colour,
                view: Some(self.index),
                ..Placing::over(area, depth)
            };
            self.painter.draw(Cutout::pixel(), placing);
        }
    }

    /// Draws what shows of a layer within `uncovered`, and gives the y below which it hides all.
    fn layer(&mut self, layer: &BackdropLayer, rank: usize, uncovered: Rect) -> f32 {
        let Vec2 {
            x: width,
            y: height,
        } = layer.size;
        let drift = (self.seconds * f64::from(layer.drift)).rem_euclid(width.into()) as f32;
        let shift =
            (Vec2::new(drift, self.sunk) - self.camera * layer.parallax - layer.size / 2.0).round();
        let corner = self.shown.min + self.shown.half_size().floor() + shift;
        let [top, bottom, opaque] = layer.rows.map(|row| corner.y + row);
        let (top, bottom) = (top.max(uncovered.min.y), bottom.min(uncovered.max.y));
        let whole = Cutout {
            image: layer.texture.clone(),
            source: Rect::from_corners(Vec2::ZERO, layer.size),
            origin: Vec2::ZERO,
        };

        let first = uncovered.min.x - (uncovered.min.x - corner.x).rem_euclid(width);
        let repeats = ((uncovered.max.x - first) / width).ceil() as u32;
        let bands = [
            (top, corner.y),
            (corner.y, corner.y + height),
            (corner.y + height, bottom),
        ];
        for (from, to) in bands.map(|(from, to)| (from.max(top), to.min(bottom))) {
            if from >= to {
                continue;
            }
            let row = (from - corner.y).clamp(0.0, height - 1.0);
            let rows = (to - corner.y).clamp(row + 1.0, height) - row;
            for repeat in 0..repeats {
                let placing = Placing {
                    scale: Vec2::new(1.0, (to - from) / rows),
                    rank,
                    view: Some(self.index),
                    ..Placing::new(Vec2::new(first + repeat as f32 * width, from), Depth::Sky)
                };
                self.painter
                    .draw(whole.part(Rect::new(0.0, row, width, row + rows)), placing);
            }
        }
        opaque
    }

    /// Each mote's place is a function of the time, so they need no state and any frame of a
    /// replay has them.
    fn motes(&mut self, ambient: Ambient, glow: Option<Cutout>) {
        let (count, velocity, sway, size, colour) = match ambient {
            Ambient::Dust => (60, [-46.0, 5.0], 6.0, [2.0, 1.0], [0xfa, 0xd7, 0x9a, 0x70]),
            Ambient::Drips => (22, [0.0, 170.0], 0.0, [1.0, 3.0], [0x6c, 0xc9, 0xe3, 0x78]),
            Ambient::Snow => (
                110,
                [-12.0, 26.0],
                9.0,
                [1.6, 1.6],
                [0xff, 0xf8, 0xe8, 0x98],
            ),
            Ambient::Stars => (120, [0.0, 4.0], 0.0, [1.3, 1.3], [0xff, 0xf8, 0xe8, 0xc0]),
            Ambient::Steam => (
                18,
                [9.0, -14.0],
                12.0,
                [150.0, 50.0],
                [0xfa, 0xd7, 0x9a, 0x1a],
            ),
        };
        let cells = (self.shown.size() / MOTE_CELL).ceil().as_uvec2() + 1;
        for mote in 0..count {
            let [x, y, near, phase] =
                [0, 16, 32, 48].map(|bit| f32::from((stable_hash(&mote) >> bit) as u16) / 65536.0);
            let nearness = 0.6 + 0.6 * near;
            let travel = Vec2::from(velocity).as_dvec2() * self.seconds * f64::from(nearness);
            let wander = (self.seconds * 1.3 + f64::from(phase) * 7.0).sin() as f32 * sway;
            let at =
                Vec2::new(x, y) * MOTE_CELL + travel.rem_euclid(MOTE_CELL.as_dvec2()).as_vec2();
            let at = (at + wander - self.camera * nearness).rem_euclid(MOTE_CELL) - MOTE_CELL;
            let size = (Vec2::from(size) * nearness).round().max(Vec2::ONE);
            let colour = faded(Srgba::from_u8_array(colour).into(), nearness);
            let cutout = match (ambient, &glow) {
                (Ambient::Steam, Some(glow)) => glow.clone(),
                _ => Cutout::pixel(),
            };
            for cell in 0..(cells + 1).element_product() {
                let cell = UVec2::new(cell % (cells.x + 1), cell / (cells.x + 1)).as_vec2();
                let at = self.shown.min + at + cell * MOTE_CELL;
                if self.shown.inflate(size.x).contains(at) {
                    let scale = size / cutout.source.size();
                    let placing = Placing {
                        scale,
                        colour,
                        view: Some(self.index),
                        ..Placing::new(at, Depth::Background)
                    };
                    self.painter.draw(cutout.clone(), placing);
                }
            }
        }
    }
}
