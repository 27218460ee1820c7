//! What a level looks like, and where its walls are.

use std::{collections::BTreeMap, num::NonZeroU32, sync::Arc};

use ochre_core::{ObjectId, Outline, V2};

use ochre_files::{AssetPath, Bundle, Bytes, FileReader, FileSource, LoadError};
use ochre_physics::Terrain;

/// All positions in the game are measured from the map's top left corner.
#[derive(Debug)]
pub struct Map {
    /// The file that it was read from.
    pub path: AssetPath,
    /// The mod that adds it to the game, if one does.
    pub mod_id: Option<String>,
    /// What players see it called. By default it is the file's name.
    pub title: String,
    /// The name of its sky, in lower case. By default it is `dunes`.
    pub backdrop: String,
    /// The name of its music, in lower case. By default it is the backdrop's.
    pub music: String,
    /// False in a top-down level.
    pub gravity: bool,
    /// Where Tiled has that corner. It is zero unless the map is infinite or its walls are offset.
    pub origin: V2,
    /// The tiles that stop things.
    pub terrain: Terrain,
    /// The tiles and pictures that are drawn.
    pub scenery: Scenery,
    /// How much its file holds.
    pub counts: Counts,
}

impl Map {
    /// Reads a map without its objects or any tuning, so whatever the rules are today.
    pub fn load(bundle: &Bundle, path: &AssetPath) -> Result<Self, LoadError> {
        Ok(crate::read(&mut FileReader::new(FileSource::Bundle(bundle)), path)?.map)
    }

    /// The level's name: its file's, without the extension.
    pub fn name(&self) -> &str {
        self.path.stem()
    }
}

/// The sizes of a file as Tiled would give them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
    /// How many layers of tiles it has.
    pub tile_layers: usize,
    /// How many cells hold a tile, over those layers.
    pub tiles: usize,
    /// How many objects it has, with a class or without.
    pub objects: usize,
}

/// All that is drawn of a map. The rules never read it.
#[derive(Debug, Default)]
pub struct Scenery {
    /// The tiles that are in use, each once.
    pub art: Vec<TileArt>,
    /// The visible tile layers from back to front, the solid one included.
    pub layers: Vec<TileLayer>,
    /// Image layers, and tile objects without a class.
    pub decals: Vec<Decal>,
    /// The shapes of the objects that are not upright boxes.
    pub outlines: BTreeMap<ObjectId, Outline>,
    /// The colour behind everything, in a map that has one and names no backdrop.
    pub background: Option<Rgba>,
    /// Where a view is centred when parallax shifts nothing.
    pub parallax_origin: [f32; 2],
    /// Whether tiles that overlap are drawn from the right, and from the bottom.
    pub draws_backwards: [bool; 2],
}

/// Red, green and blue as sRGB has them, and opacity, each from 0 to 1.
pub type Rgba = [f32; 4];

/// An image file, not yet decoded.
#[derive(Debug)]
pub struct Picture {
    /// The file that it was read from.
    pub path: AssetPath,
    /// The file's contents.
    pub bytes: Bytes,
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// A colour to draw as clear.
    pub transparent: Option<[u8; 3]>,
}

/// A rectangle that lies within a picture. In a layer it stands on its cell's bottom left corner,
/// whatever its size.
#[derive(Clone, Debug)]
pub struct TileArt {
    /// The image that it is cut from.
    pub picture: Arc<Picture>,
    /// Its top left corner in the picture, in pixels.
    pub corner: [u32; 2],
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// How far its tileset shifts it when drawn, in pixels right and down.
    pub offset: [i32; 2],
    /// In a layer it is drawn as large as a cell.
    pub fits_cell: bool,
    /// When it is stretched, it keeps its proportions.
    pub keeps_aspect: bool,
    /// What is drawn in its place, if it is animated, and when each ends, in milliseconds.
    pub frames: Arc<[(TileArt, u32)]>,
}

impl TileArt {
    /// The room that it takes in a layer whose cells measure `cell`.
    pub fn size_in(&self, cell: [f32; 2]) -> [f32; 2] {
        if self.fits_cell {
            cell
        } else {
            self.size.map(|side| side as f32)
        }
    }

    /// The corners of what it covers when drawn in `room`, from the bottom left corner of that.
    pub fn rect(&self, mut room: [f32; 2], flips: Flips) -> [[f32; 2]; 2] {
        let mut scale = [0, 1].map(|axis| room[axis] / self.size[axis] as f32);
        if self.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let mut size = [0, 1].map(|axis| self.size[axis] as f32 * scale[axis]);
        if flips.diagonal {
            room.reverse();
            size.reverse();
        }
        let middle = [room[0] / 2.0, -room[1] / 2.0];
        [-0.5, 0.5].map(|side| {
            [0, 1].map(|axis| {
                middle[axis] + self.offset[axis] as f32 * scale[axis] + size[axis] * side
            })
        })
    }

    /// What shows at that time.
    pub fn frame_at(&self, milliseconds: u64) -> &TileArt {
        let Some((_, length)) = self.frames.last() else {
            return self;
        };
        let time = (milliseconds % u64::from(*length).max(1)) as u32;
        let index = self.frames.partition_point(|(_, end)| *end <= time);
        self.frames.get(index).map_or(self, |(frame, _)| frame)
    }
}

/// A grid of tiles to draw.
#[derive(Debug)]
pub struct TileLayer {
    /// Whether it is the layer that holds the walls.
    pub solid: bool,
    /// Whether it, or a group that it is in, is marked as foreground.
    pub foreground: bool,
    /// What its pictures are multiplied by.
    pub colour: Rgba,
    /// How far it is shifted when drawn, in pixels right and down.
    pub offset: [f32; 2],
    /// How fast it scrolls on each axis. At 1 it moves with the walls.
    pub parallax: [f32; 2],
    /// One for each cell of the terrain, row by row.
    pub cells: Vec<Option<PlacedTile>>,
}

/// A picture that is placed freely, off the grid.
#[derive(Debug)]
pub struct Decal {
    /// Its art, and how that is flipped.
    pub tile: PlacedTile,
    /// The point that it is placed by and turned about.
    pub pivot: [f32; 2],
    /// The corners of the box that it is stretched over, from the pivot and before it is turned.
    pub rect: [[f32; 2]; 2],
    /// How far it is turned, in radians clockwise.
    pub angle: f32,
    /// Whether it repeats for ever, on each axis.
    pub repeats: [bool; 2],
    /// Whether it is in a layer or a group that is marked as foreground.
    pub foreground: bool,
    /// How many of the tile layers are behind it.
    pub layers_behind: usize,
    /// What its picture is multiplied by.
    pub colour: Rgba,
    /// How fast it scrolls on each axis. At 1 it moves with the walls.
    pub parallax: [f32; 2],
}

/// A use of one of [`Scenery::art`], with Tiled's flip bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedTile(NonZeroU32);

/// The diagonal flip, which swaps x and y, is applied first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    /// Swaps left and right.
    pub horizontal: bool,
    /// Swaps top and bottom.
    pub vertical: bool,
    /// Swaps x and y.
    pub diagonal: bool,
}

impl PlacedTile {
    pub(crate) const FLIP_BITS: u32 = 0xf000_0000;

    pub(crate) fn new(art: usize, gid: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(art as u32) | (gid & Self::FLIP_BITS))
    }

    /// Its index in [`Scenery::art`].
    pub fn art(self) -> usize {
        (self.0.get() & !Self::FLIP_BITS) as usize - 1
    }

    /// How it is mirrored or turned.
    pub fn flips(self) -> Flips {
        Flips::of(self.0.get())
    }
}

impl Flips {
    pub(crate) fn of(gid: u32) -> Self {
        let bit = |index: u32| gid >> index & 1 == 1;
        Flips {
            horizontal: bit(31),
            vertical: bit(30),
            diagonal: bit(29),
        }
    }
}
