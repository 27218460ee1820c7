//! Sheets as Aseprite exports them: a picture, and JSON that lists its frames, tags and slices.

use std::fmt;

use bevy::prelude::*;
use ochre_core::TICKS_PER_SECOND;
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};

use super::sheet::{Clip, ListedFrame, Sheet};

const MAX_FRAMES: usize = 10_000;

#[derive(Deserialize)]
pub(super) struct Export {
    #[serde(deserialize_with = "in_order")]
    frames: Vec<ExportedFrame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ExportedFrame {
    frame: Area,
    /// Where what is left after trimming lies in the canvas.
    sprite_source_size: Area,
    source_size: Area,
    duration: u32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Area {
    x: i16,
    y: i16,
    w: u16,
    h: u16,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    direction: String,
    repeat: Option<String>,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Area,
    pivot: Option<Area>,
}

impl Area {
    fn corner(self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into())
    }

    fn size(self) -> Vec2 {
        Vec2::new(self.w.into(), self.h.into())
    }
}

impl Export {
    pub fn sheet(&self) -> Result<Sheet, String> {
        let canvas = self.frames.first().ok_or("it has no frames")?.source_size;
        let centre = self.point("centre", 0).or(self.point("center", 0));
        let foot = (canvas.size() * Vec2::new(0.5, 1.0)).floor();
        let origin = centre.or(self.point("origin", 0)).unwrap_or(foot);
        let whole = [Tag {
            name: "idle".into(),
            to: self.frames.len() - 1,
            ..default()
        }];
        let tags = if self.meta.frame_tags.is_empty() {
            &whole
        } else {
            &self.meta.frame_tags[..]
        };
        let mut sheet = Sheet::bare([canvas.w, canvas.h], origin)?;
        (sheet.centred, sheet.turns) = (centre.is_some(), centre.is_some());
        let mut room = MAX_FRAMES;
        for (row, tag) in tags.iter().enumerate() {
            if tag.from > tag.to || tag.to >= self.frames.len() {
                return Err(format!(
                    "the tag `{:.40}` has frames that were not exported",
                    tag.name
                ));
            }
            room = (room.checked_sub(tag.to - tag.from + 1))
                .ok_or(format!("its tags have over {MAX_FRAMES} frames"))?;
            let name = tag.name.trim().to_lowercase();
            let once = name == "dead" || tag.repeat.as_deref() == Some("1");
            let frames = order(tag)
                .into_iter()
                .map(|index| self.frame(index, origin));
            sheet.add_clip(name, Clip::listed(row, frames.collect(), once));
        }
        Ok(sheet)
    }

    fn frame(&self, index: usize, origin: Vec2) -> ListedFrame {
        let ExportedFrame {
            frame,
            sprite_source_size,
            duration,
            ..
        } = self.frames[index];
        ListedFrame {
            source: Rect::from_corners(frame.corner(), frame.corner() + frame.size()),
            trimmed: sprite_source_size.corner(),
            ticks: duration.max(1) as f32 * TICKS_PER_SECOND as f32 / 1000.0,
            grip: self.point("grip", index).map(|point| point - origin),
            crown: self.point("crown", index).map(|point| point - origin),
        }
    }

    /// Where a slice is on a frame: its pivot, or else its middle.
    fn point(&self, name: &str, frame: usize) -> Option<Vec2> {
        let slice = self
            .meta
            .slices
            .iter()
            .find(|slice| slice.name.trim().eq_ignore_ascii_case(name))?;
        let SliceKey { bounds, pivot, .. } = slice.keys.iter().rfind(|key| key.frame <= frame)?;
        Some(bounds.corner() + pivot.map_or((bounds.size() / 2.0).floor(), Area::corner))
    }
}

fn order(tag: &Tag) -> Vec<usize> {
    let mut frames = Vec::from_iter(tag.from..=tag.to);
    if tag.direction.ends_with("reverse") {
        frames.reverse();
    }
    if tag.direction.starts_with("pingpong")
        && let [_, between @ .., _] = &frames.clone()[..]
    {
        frames.extend(between.iter().rev());
    }
    frames
}

/// Frames are exported as an array, or as an object whose keys do not sort into their order.
fn in_order<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<ExportedFrame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<ExportedFrame>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("the frames of an Aseprite sheet")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut frames: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| frames.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut frames: A) -> Result<Self::Value, A::Error> {
            let entries = std::iter::from_fn(|| frames.next_entry::<String, _>().transpose());
            entries.map(|entry| Ok(entry?.1)).collect()
        }
    }

    from.deserialize_any(Frames)
}
