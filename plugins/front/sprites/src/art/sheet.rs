//! A sprite sheet: a grid of frames in a PNG, and the RON file beside it that names them; or
//! Aseprite's JSON in place of that.

use std::{collections::BTreeMap, num::NonZeroU16};

use bevy::prelude::*;
use ochre_core::Name;
use ochre_files::LoadError;
use ochre_hot_reload::AssetFile;
use ochre_scene::Pose;
use serde::Deserialize;

use super::{Artwork, aseprite::Export, file_name, read_picture, texture};
use crate::{colour::Hex, painter::Cutout};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Folder {
    Looks,
    Above,
    Held,
    Effects,
}

/// What describes a sheet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    Aseprite,
    Ron,
}

impl Format {
    /// An earlier one wins. The shipped sheets are RON, so an export replaces them.
    pub const ALL: [Format; 2] = [Format::Aseprite, Format::Ron];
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
    pub flows: bool,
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
    /// In place of the other fields, for frames that are in no grid.
    #[serde(skip)]
    listed: Vec<ListedFrame>,
}

pub(super) struct ListedFrame {
    pub source: Rect,
    /// What was cut from the left and the top of its cell.
    pub trimmed: Vec2,
    pub ticks: f32,
    pub grip: Option<Vec2>,
    pub crown: Option<Vec2>,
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
        listed: Vec::new(),
    };

    /// The one with the lowest `rank` stands in for a pose that has no clip.
    pub(super) fn listed(rank: usize, listed: Vec<ListedFrame>, once: bool) -> Self {
        let frames = NonZeroU16::new(listed.len() as u16).unwrap_or(NonZeroU16::MIN);
        Self {
            row: rank as u16,
            frames,
            once,
            listed,
            ..Self::FIRST_CELL
        }
    }

    pub fn ticks(&self) -> f32 {
        match &self.listed[..] {
            [] => f32::from(self.frames.get()) * f32::from(self.ticks.get()),
            listed => listed.iter().map(|frame| frame.ticks).sum(),
        }
    }

    /// The frame that shows `age` ticks in. A loop runs backwards below zero.
    pub fn frame_at(&self, age: f64) -> usize {
        if !self.listed.is_empty() {
            let mut left = if self.once {
                age
            } else {
                age.rem_euclid(self.ticks().into())
            };
            let is_showing = |frame: &ListedFrame| {
                left -= f64::from(frame.ticks);
                left < 0.0
            };
            return self
                .listed
                .iter()
                .position(is_showing)
                .unwrap_or(self.listed.len() - 1);
        }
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
        anchor(&self.grip, frame).or_else(|| self.listed.get(frame)?.grip)
    }

    pub fn crown(&self, frame: usize) -> Option<Vec2> {
        anchor(&self.crown, frame).or_else(|| self.listed.get(frame)?.crown)
    }
}

fn anchor(points: &[(i16, i16)], frame: usize) -> Option<Vec2> {
    let &(x, y) = points.get(frame.checked_rem(points.len())?)?;
    Some(Vec2::new(x.into(), y.into()))
}

impl Sheet {
    /// One of a single part, with no clips yet.
    pub(super) fn bare([width, height]: [u16; 2], origin: Vec2) -> Result<Self, String> {
        let cell = NonZeroU16::new(width).zip(NonZeroU16::new(height));
        Ok(Self {
            image: default(),
            cell: cell.ok_or("its frames have no size")?,
            origin: (origin.x as i16, origin.y as i16),
            parts: vec![Part::Body],
            clips: default(),
            centred: false,
            turns: false,
            slice: None,
            slides: false,
            worn: false,
            flows: false,
            hover: 0,
            glow: None,
            trail: None,
            thrust: None,
            death: None,
        })
    }

    pub(super) fn add_clip(&mut self, name: String, clip: Clip) {
        self.clips.insert(name, clip);
    }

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
        if let Some(ListedFrame {
            source, trimmed, ..
        }) = clip.listed.get(frame)
        {
            return Cutout {
                image: self.image.clone(),
                source: *source,
                origin: self.origin() - *trimmed,
            };
        }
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
    type Key = (Folder, Name, Format);
    fn path((folder, name, format): &Self::Key) -> Option<String> {
        let folder = match folder {
            Folder::Looks => "",
            Folder::Above => "above/",
            Folder::Held => "held/",
            Folder::Effects => "effects/",
        };
        let ending = match format {
            Format::Aseprite => "json",
            Format::Ron => "ron",
        };
        Some(format!("sprites/{folder}{}.{ending}", file_name(name)?))
    }

    fn decode(file: &mut AssetFile, images: &mut Assets<Image>) -> Result<Self, LoadError> {
        let path = file.path;
        let (stem, ending) = path.rsplit_once('.').unwrap_or_default();
        let export = |text: &str| {
            serde_json::from_str::<Export>(text)
                .map_err(|error| error.to_string())?
                .sheet()
        };
        let sheet: Sheet = match ending {
            "json" => ochre_files::text(&file.bytes)
                .and_then(|text| export(&text))
                .map_err(|cause| file.error(cause))?,
            _ => file.ron()?,
        };
        let picture = read_picture(file, &format!("{stem}.png"))?;
        for (name, clip) in &sheet.clips {
            let last = sheet.cutout(
                clip,
                sheet.parts.len().saturating_sub(1),
                clip.frame_by(1.0),
            );
            let needs = clip
                .listed
                .iter()
                .fold(last.source.max, |needs, frame| needs.max(frame.source.max));
            let has = UVec2::from(picture.dimensions());
            if needs.cmpgt(has.as_vec2()).any() {
                let sizes = format!(
                    "{} × {} px, and it is {} × {}",
                    needs.x, needs.y, has.x, has.y
                );
                return Err(file.error(format!("the clip `{name}` needs a picture of {sizes}")));
            }
        }
        Ok(Self {
            image: images.add(texture(picture)),
            ..sheet
        })
    }
}
