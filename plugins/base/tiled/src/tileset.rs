//! Tilesets, whether embedded or external, one sheet or a collection of images.

use std::{collections::BTreeMap, io::Cursor, sync::Arc};

use image::{ImageFormat, ImageReader};
use ochre_files::{AssetPath, FileReader, LoadError};

use crate::{MAX_IMAGE_SIDE, Picture, PlacedTile, TileArt, node::XmlNode};

pub struct Tileset {
    node: XmlNode,
    sheet: Option<Arc<Picture>>,
    /// The tiles that have a class, properties or a picture of their own.
    tiles: BTreeMap<u32, (XmlNode, Option<Arc<Picture>>)>,
    animations: BTreeMap<u32, Arc<[(TileArt, u32)]>>,
}

/// The tilesets of one file, by their first tile id.
#[derive(Default)]
pub struct Tilesets(BTreeMap<u32, Arc<Tileset>>);

/// What a tile id stands for.
pub struct TileInfo<'a> {
    pub art: TileArt,
    pub node: Option<&'a XmlNode>,
    /// Which point of the tile an object's position gives, as fractions of its size.
    pub anchor: [f64; 2],
}

impl Tilesets {
    /// Reads the tilesets that `root`, the top of the file at `path`, lists.
    pub fn read(
        files: &mut FileReader,
        path: &AssetPath,
        root: &XmlNode,
    ) -> Result<Self, LoadError> {
        let mut sets = Self::default();
        let mut external: BTreeMap<AssetPath, Arc<Tileset>> = BTreeMap::new();
        for entry in root.all("tileset") {
            let first = entry
                .required("firstgid")
                .map_err(|cause| files.error(path, cause))?;
            let set = match entry.get("source").map(|source| path.sibling(source)) {
                Some(path) if external.contains_key(&path) => external[&path].clone(),
                Some(path) => {
                    let node = crate::read_tree(files, &path, "tileset")?;
                    let set = Arc::new(Tileset::read(files, &path, node)?);
                    external.insert(path, set.clone());
                    set
                }
                None => Arc::new(Tileset::read(files, path, entry.clone())?),
            };
            sets.0.insert(first, set);
        }
        Ok(sets)
    }

    pub fn tile(&self, gid: u32) -> Result<TileInfo<'_>, String> {
        let gid = gid & !PlacedTile::FLIP_BITS;
        let unknown = || format!("tile id {gid} is in none of the tilesets");
        let (first, set) = self.0.range(..=gid).next_back().ok_or_else(unknown)?;
        let art = set.art(gid - first)?.ok_or_else(unknown)?;
        let alignment = set
            .node
            .get("objectalignment")
            .filter(|name| *name != "unspecified");
        let alignment = alignment.unwrap_or("bottomleft");
        let side = |low, high| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let node = set.tiles.get(&(gid - first)).map(|(node, _)| node);
        Ok(TileInfo {
            art,
            node,
            anchor: [side("left", "right"), side("top", "bottom")],
        })
    }
}

impl Tileset {
    fn read(
        files: &mut FileReader,
        path: &AssetPath,
        mut node: XmlNode,
    ) -> Result<Self, LoadError> {
        let sheet = read_picture(files, path, &node)?;
        let mut tiles = BTreeMap::new();
        for tile in node.children.extract_if(.., |child| child.tag == "tile") {
            let id = tile
                .required("id")
                .map_err(|cause| files.error(path, cause))?;
            let picture = read_picture(files, path, &tile)?;
            tiles.insert(id, (tile, picture));
        }
        let mut set = Self {
            node,
            sheet,
            tiles,
            animations: BTreeMap::new(),
        };
        set.animations = set
            .read_animations()
            .map_err(|cause| files.error(path, cause))?;
        Ok(set)
    }

    fn read_animations(&self) -> Result<BTreeMap<u32, Arc<[(TileArt, u32)]>>, String> {
        let mut animations = BTreeMap::new();
        for (id, (tile, _)) in &self.tiles {
            let (mut frames, mut end) = (Vec::new(), 0_u32);
            for frame in tile.all("animation").flat_map(|list| list.all("frame")) {
                end = end.saturating_add(frame.required("duration")?);
                // Tiled skips a frame whose tile has been removed.
                frames.extend(self.art(frame.required("tileid")?)?.map(|art| (art, end)));
            }
            animations.extend((!frames.is_empty()).then(|| (*id, frames.into())));
        }
        Ok(animations)
    }

    fn art(&self, id: u32) -> Result<Option<TileArt>, String> {
        let shift = |axis| {
            self.node
                .child("tileoffset")
                .map_or(Ok(None), |offset| offset.parsed::<i16>(axis))
        };
        let offset = [shift("x")?, shift("y")?].map(|pixels| pixels.unwrap_or(0).into());
        let pixels = |node: &XmlNode, name, default| {
            Ok::<_, String>(node.parsed::<u16>(name)?.map_or(default, u32::from))
        };
        let (picture, corner, size) = match (self.tiles.get(&id), &self.sheet) {
            (Some((tile, Some(picture))), _) => (
                picture,
                [pixels(tile, "x", 0)?, pixels(tile, "y", 0)?],
                [
                    pixels(tile, "width", picture.size[0])?,
                    pixels(tile, "height", picture.size[1])?,
                ],
            ),
            (_, Some(sheet)) => {
                let size = [
                    pixels(&self.node, "tilewidth", 0)?,
                    pixels(&self.node, "tileheight", 0)?,
                ];
                let (margin, spacing) = (
                    pixels(&self.node, "margin", 0)?,
                    pixels(&self.node, "spacing", 0)?,
                );
                let stride = size.map(|side| (side + spacing).max(1));
                let columns = ((sheet.size[0] + spacing).saturating_sub(margin) / stride[0]).max(1);
                let row = (id / columns).min(MAX_IMAGE_SIDE);
                (
                    sheet,
                    [margin + id % columns * stride[0], margin + row * stride[1]],
                    size,
                )
            }
            _ => return Ok(None),
        };
        let fits =
            (0..2).all(|axis| size[axis] > 0 && corner[axis] + size[axis] <= picture.size[axis]);
        Ok(fits.then(|| TileArt {
            picture: picture.clone(),
            corner,
            size,
            offset,
            fits_cell: self.node.get("tilerendersize") == Some("grid"),
            keeps_aspect: self.node.get("fillmode") == Some("preserve-aspect-fit"),
            frames: self.animations.get(&id).cloned().unwrap_or_default(),
        }))
    }
}

/// Reads the image of `owner`, an element of the file at `path`, if it has one.
pub fn read_picture(
    files: &mut FileReader,
    path: &AssetPath,
    owner: &XmlNode,
) -> Result<Option<Arc<Picture>>, LoadError> {
    let Some((image, source)) = owner
        .child("image")
        .and_then(|image| Some((image, image.get("source")?)))
    else {
        return Ok(None);
    };
    let path = path.sibling(source);
    let bytes = files.read(&path)?;
    // TGA files have no signature to guess from.
    let format = image::guess_format(&bytes).or(ImageFormat::from_path(path.as_str()));
    let size = format
        .and_then(|format| ImageReader::with_format(Cursor::new(&bytes), format).into_dimensions());
    let size: [u32; 2] = size
        .map_err(|cause| {
            files.error(
                &path,
                format!("it is not a PNG, JPEG or TGA image: {cause}"),
            )
        })?
        .into();
    if size.iter().any(|side| *side > MAX_IMAGE_SIDE) {
        return Err(files.error(
            &path,
            format!("it is larger than {MAX_IMAGE_SIDE} pixels a side"),
        ));
    }
    let transparent = image.get("trans").and_then(crate::parse_colour);
    Ok(Some(Arc::new(Picture {
        path,
        bytes,
        size,
        transparent,
    })))
}
