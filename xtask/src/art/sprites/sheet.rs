//! Lays frames out as a PNG and describes them in RON.

use std::path::Path;

use anyhow::Result;

use super::brush::{PAINT_ALPHA, Point};
use crate::art::{
    canvas::{Pixmap, write},
    palette::CLEAR,
};

/// One moment of an animation.
#[derive(Clone)]
pub struct SpriteFrame {
    pub legs: Option<Pixmap>,
    pub body: Pixmap,
    /// Where a gun is held, from the sheet's origin.
    pub grip: Option<Point>,
    /// Where a player's crest goes, from the sheet's origin.
    pub crown: Option<Point>,
}

impl From<Pixmap> for SpriteFrame {
    fn from(body: Pixmap) -> Self {
        Self {
            legs: None,
            body,
            grip: None,
            crown: None,
        }
    }
}

struct SpriteAnimation {
    name: &'static str,
    ticks: u32,
    once: bool,
    frames: Vec<SpriteFrame>,
}

/// Where a sheet's cell meets the position of the thing that it shows.
#[derive(Clone, Copy)]
pub enum Origin {
    /// The bottom centre, this many pixels above the cell's lower edge.
    Feet(i32),
    Centre,
    At(Point),
}

pub struct SpriteSheetArt {
    name: String,
    origin: Origin,
    settings: Vec<String>,
    clips: Vec<SpriteAnimation>,
}

impl SpriteSheetArt {
    pub fn new(name: impl Into<String>, origin: Origin) -> Self {
        Self {
            name: name.into(),
            origin,
            settings: Vec::new(),
            clips: Vec::new(),
        }
    }

    /// Adds a line to the description, such as `hover: 2`.
    pub fn with(mut self, setting: impl Into<String>) -> Self {
        self.settings.push(setting.into());
        self
    }

    pub fn still(self, name: &'static str, frame: impl Into<SpriteFrame>) -> Self {
        self.looping(name, 1, [frame])
    }

    pub fn looping(
        mut self,
        name: &'static str,
        ticks: u32,
        frames: impl IntoIterator<Item = impl Into<SpriteFrame>>,
    ) -> Self {
        self.clips.push(SpriteAnimation {
            name,
            ticks,
            once: false,
            frames: frames.into_iter().map(Into::into).collect(),
        });
        self
    }

    /// Adds a clip that stays on its last frame.
    pub fn once(
        self,
        name: &'static str,
        ticks: u32,
        frames: impl IntoIterator<Item = impl Into<SpriteFrame>>,
    ) -> Self {
        let mut sheet = self.looping(name, ticks, frames);
        if let Some(clip) = sheet.clips.last_mut() {
            clip.once = true;
        }
        sheet
    }

    /// The first frame without its margins, if this is the sheet called `name`.
    pub fn portrait(&self, name: &str) -> Option<Pixmap> {
        let frame = &(self.name == name).then_some(&self.clips[0])?.frames[0];
        let mut whole = Pixmap::new(frame.body.width, frame.body.height);
        for part in self.parts() {
            whole.blit(&part.of(frame), 0, 0);
        }
        let pixels = (0..whole.width * whole.height).map(|at| (at % whole.width, at / whole.width));
        let (columns, rows): (Vec<_>, Vec<_>) =
            pixels.filter(|&(x, y)| whole.get(x, y) != CLEAR).unzip();
        let (left, top) = (columns.iter().min()?, rows.first()?);
        let (width, height) = (columns.iter().max()? - left + 1, rows.last()? - top + 1);
        Some(Pixmap::from_fn(width, height, |x, y| {
            whole.get(left + x, top + y)
        }))
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        let Pixmap { width, height, .. } = self.clips[0].frames[0].body;
        let parts = self.parts();
        let columns = self.clips.iter().map(|clip| clip.frames.len()).max();
        let mut picture = Pixmap::new(
            width * columns.unwrap_or(0) as i32,
            height * (self.clips.len() * parts.len()) as i32,
        );
        let rows = self
            .clips
            .iter()
            .flat_map(|clip| parts.iter().map(move |part| (clip, part)));
        for (row, (clip, part)) in (0..).zip(rows) {
            for (column, frame) in (0..).zip(&clip.frames) {
                picture.blit(&part.of(frame), column * width, row * height);
            }
        }
        picture.save(&folder.join(format!("{}.png", self.name)))?;
        let description = self.describe((width, height), &parts);
        write(&folder.join(format!("{}.ron", self.name)), description)
    }

    /// The parts that have anything in them, back to front.
    fn parts(&self) -> Vec<SpritePart> {
        let is_used = |part: &SpritePart| {
            let mut frames = self.clips.iter().flat_map(|clip| &clip.frames);
            frames.any(|frame| {
                let canvas = part.of(frame);
                (0..canvas.width * canvas.height)
                    .any(|at| canvas.get(at % canvas.width, at / canvas.width) != CLEAR)
            })
        };
        [
            SpritePart::Legs,
            SpritePart::LegPaint,
            SpritePart::Body,
            SpritePart::Paint,
        ]
        .into_iter()
        .filter(is_used)
        .collect()
    }

    fn describe(&self, cell: Point, parts: &[SpritePart]) -> String {
        let origin = match self.origin {
            Origin::Feet(above) => (cell.0 / 2, cell.1 - above),
            Origin::Centre => (cell.0 / 2, cell.1 / 2),
            Origin::At(point) => point,
        };
        let mut lines = vec![
            format!("cell: {cell:?},"),
            format!("origin: {origin:?},"),
            format!("parts: {parts:?},"),
        ];
        if matches!(self.origin, Origin::Centre) {
            lines.push("centred: true,".into());
        }
        lines.extend(self.settings.iter().map(|setting| format!("{setting},")));
        lines.push("clips: {".into());
        for (index, clip) in self.clips.iter().enumerate() {
            lines.push(format!("    {},", clip.describe(index * parts.len())));
        }
        lines.push("},".into());
        format!("(\n    {}\n)\n", lines.join("\n    "))
    }
}

impl SpriteAnimation {
    fn describe(&self, row: usize) -> String {
        let mut fields = vec![format!("row: {row}")];
        if self.frames.len() > 1 {
            fields.push(format!("frames: {}", self.frames.len()));
            fields.push(format!("ticks: {}", self.ticks));
        }
        if self.once {
            fields.push("once: true".into());
        }
        let points = |pick: fn(&SpriteFrame) -> Option<Point>| -> Vec<_> {
            self.frames.iter().filter_map(pick).collect()
        };
        for (name, points) in [
            ("grip", points(|frame| frame.grip)),
            ("crown", points(|frame| frame.crown)),
        ] {
            if !points.is_empty() {
                fields.push(format!("{name}: {points:?}"));
            }
        }
        format!("{:?}: ({})", self.name, fields.join(", "))
    }
}

#[derive(Clone, Copy, Debug)]
enum SpritePart {
    Legs,
    LegPaint,
    Body,
    Paint,
}

impl SpritePart {
    fn of(self, frame: &SpriteFrame) -> Pixmap {
        let nothing = Pixmap::new(0, 0);
        let source = match self {
            SpritePart::Legs | SpritePart::LegPaint => frame.legs.as_ref().unwrap_or(&nothing),
            SpritePart::Body | SpritePart::Paint => &frame.body,
        };
        let wants_paint = matches!(self, SpritePart::LegPaint | SpritePart::Paint);
        source.mapped(|[red, green, blue, alpha]| match alpha < u8::MAX {
            is_paint if is_paint != wants_paint => CLEAR,
            _ if alpha == PAINT_ALPHA => [red, green, blue, u8::MAX],
            _ => [red, green, blue, alpha],
        })
    }
}
