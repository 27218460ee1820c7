//! A sprite sheet: a grid of frames in a PNG, and the RON file beside it that names them.

use std::{collections::BTreeMap, num::NonZeroU16};

use bevy::prelude::*;
use ochre_core::Name;
use ochre_files::LoadError;
use ochre_hot_reload::AssetFile;
use ochre_scene::Pose;
use serde::Deserialize;

use super::{Artwork, file_name, read_picture, texture};
use crate::{colour::Hex, painter::Cutout};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Folder {
    Looks,
    Above,
    Held,
    Effects,
}

/// `docs/art.md` explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sheet {
    #[serde(skip)]
    image: Handle<Image>,
    cell: (NonZeroU16, NonZeroU16),
    origin: (i16, i16),
    pub parts: Vec<Part>,
    clips: BTreeMap<String, Clip>,
    #[serde(default)]
    pub centred: bool,
    #[serde(default)]
    pub turns: bool,
    pub slice: Option<(u16, u16, u16, u16)>,
    #[serde(default)]
    pub slides: bool,
    #[serde(default)]
    pub worn: bool,
    #[serde(default)]
    pub hover: u8,
    pub glow: Option<Glow>,
    pub trail: Option<Name>,
    pub thrust: Option<(Name, (i16, i16))>,
    pub death: Option<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum Part {
    Legs,
    LegPaint,
    Body,
    Paint,
}

impl Part {
    pub fn is_legs(self) -> bool {
        matches!(self, Part::Legs | Part::LegPaint)
    }

    pub fn is_paint(self) -> bool {
        matches!(self, Part::LegPaint | Part::Paint)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Glow {
    pub radius: u16,
    pub colour: Hex,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Clip {
    row: u16,
    frames: NonZeroU16,
    ticks: NonZeroU16,
    pub once: bool,
    grip: Vec<(i16, i16)>,
    crown: Vec<(i16, i16)>,
}

static FIRST_CELL: Clip = Clip::FIRST_CELL;

impl Default for Clip {
    fn default() -> Self {
        Self::FIRST_CELL
    }
}

impl Clip {
    const FIRST_CELL: Clip = Clip {
        row: 0,
        frames: NonZeroU16::MIN,
        ticks: NonZeroU16::MIN,
        once: false,
        grip: Vec::new(),
        crown: Vec::new(),
    };

    pub fn ticks(&self) -> f32 {
        f32::from(self.frames.get()) * f32::from(self.ticks.get())
    }

    /// The frame that shows `age` ticks in. A loop runs backwards below zero.
    pub fn frame_at(&self, age: f64) -> usize {
        let (step, frames) = (
            (age / f64::from(self.ticks.get())).floor() as i64,
            i64::from(self.frames.get()),
        );
        (if self.once {
            step.clamp(0, frames - 1)
        } else {
            step.rem_euclid(frames)
        }) as usize
    }

    /// The frame that is `share` of the way through.
    pub fn frame_by(&self, share: f32) -> usize {
        let frames = usize::from(self.frames.get());
        ((share * frames as f32) as usize).min(frames - 1)
    }

    pub fn grip(&self, frame: usize) -> Option<Vec2> {
        anchor(&self.grip, frame)
    }

    pub fn crown(&self, frame: usize) -> Option<Vec2> {
        anchor(&self.crown, frame)
    }
}

fn anchor(points: &[(i16, i16)], frame: usize) -> Option<Vec2> {
    let &(x, y) = points.get(frame.checked_rem(points.len())?)?;
    Some(Vec2::new(x.into(), y.into()))
}

impl Sheet {
    pub fn cell(&self) -> Vec2 {
        Vec2::new(self.cell.0.get().into(), self.cell.1.get().into())
    }

    pub fn origin(&self) -> Vec2 {
        Vec2::new(self.origin.0.into(), self.origin.1.into())
    }

    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.get(name)
    }

    /// The clip of a pose, or of the nearest one that the sheet has.
    pub fn pose(&self, pose: Pose) -> &Clip {
        let nearest = match pose {
            Pose::Crawl => Pose::Crouch,
            Pose::Fall | Pose::Fly | Pose::Climb => Pose::Jump,
            _ => Pose::Idle,
        };
        let known = [pose, nearest, Pose::Idle]
            .into_iter()
            .find_map(|pose| self.clip(pose.into()));
        known
            .or_else(|| self.clips.values().min_by_key(|clip| clip.row))
            .unwrap_or(&FIRST_CELL)
    }

    /// One frame of one of [`Self::parts`].
    pub fn cutout(&self, clip: &Clip, part: usize, frame: usize) -> Cutout {
        let corner = Vec2::new(frame as f32, f32::from(clip.row) + part as f32) * self.cell();
        Cutout {
            image: self.image.clone(),
            source: Rect::from_corners(corner, corner + self.cell()),
            origin: self.origin(),
        }
    }

    /// The first frame of a sheet that has only one part.
    pub fn still(&self) -> Cutout {
        self.cutout(self.pose(Pose::Idle), 0, 0)
    }
}

impl Artwork for Sheet {
    type Key = (Folder, Name);

    fn path((folder, name): &Self::Key) -> Option<String> {
        let folder = match folder {
            Folder::Looks => "",
            Folder::Above => "above/",
            Folder::Held => "held/",
            Folder::Effects => "effects/",
        };
        Some(format!("sprites/{folder}{}.ron", file_name(name)?))
    }

    fn decode(file: &mut AssetFile, images: &mut Assets<Image>) -> Result<Self, LoadError> {
        let (path, sheet): (_, Sheet) = (file.path, file.ron()?);
        let picture = read_picture(file, &format!("{}png", path.trim_end_matches("ron")))?;
        for (name, clip) in &sheet.clips {
            let last = sheet.cutout(
                clip,
                sheet.parts.len().saturating_sub(1),
                clip.frame_by(1.0),
            );
            let (needs, has) = (last.source.max, UVec2::from(picture.dimensions()));
            if needs.cmpgt(has.as_vec2()).any() {
                let sizes = format!(
                    "{} × {} px, and it is {} × {}",
                    needs.x, needs.y, has.x, has.y
                );
                return Err(LoadError::new(
                    path,
                    format!("the clip `{name}` needs a picture of {sizes}"),
                ));
            }
        }
        Ok(Self {
            image: images.add(texture(picture)),
            ..sheet
        })
    }
}
