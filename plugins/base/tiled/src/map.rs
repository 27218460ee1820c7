//! What a level looks like, and where its walls are.

use std::{num::NonZeroU32, sync::Arc};

use ochre_core::V2;
use ochre_files::{AssetPath, Bundle, Bytes, FileReader, FileSource, LoadError};
use ochre_physics::Terrain;

/// All positions in the game are measured from the map's top left corner.
#[derive(Debug)]
pub struct Map {
    pub path: AssetPath,
    pub title: String,
    pub backdrop: String,
    pub music: String,
    pub gravity: bool,
    /// Where Tiled has that corner. It is zero unless the map is infinite or its walls are offset.
    pub origin: V2,
    pub terrain: Terrain,
    pub scenery: Scenery,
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
    pub width: u32,
    pub height: u32,
    pub tile_layers: usize,
    pub tiles: usize,
    pub objects: usize,
}

#[derive(Debug, Default)]
pub struct Scenery {
    /// The tiles that are in use, each once.
    pub art: Vec<TileArt>,
    /// The visible tile layers from back to front, the solid one included.
    pub layers: Vec<TileLayer>,
    /// Image layers, and tile objects without a class.
    pub decals: Vec<Decal>,
}

/// An image file, not yet decoded.
#[derive(Debug)]
pub struct Picture {
    pub path: AssetPath,
    pub bytes: Bytes,
    pub size: [u32; 2],
    /// A colour to draw as clear.
    pub transparent: Option<[u8; 3]>,
}

/// A rectangle that lies within a picture. In a layer it stands on its cell's bottom left corner,
/// whatever its size.
#[derive(Clone, Debug)]
pub struct TileArt {
    pub picture: Arc<Picture>,
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub offset: [i32; 2],
}

#[derive(Debug)]
pub struct TileLayer {
    /// Whether it is the layer that holds the walls.
    pub solid: bool,
    pub foreground: bool,
    pub opacity: f32,
    pub offset: [f32; 2],
    pub parallax: [f32; 2],
    /// One for each cell of the terrain, row by row.
    pub cells: Vec<Option<PlacedTile>>,
}

#[derive(Debug)]
pub struct Decal {
    pub tile: PlacedTile,
    /// The top left corner.
    pub corner: [f32; 2],
    pub size: [f32; 2],
    pub foreground: bool,
    /// How many of the tile layers are behind it.
    pub layers_behind: usize,
    pub opacity: f32,
    pub parallax: [f32; 2],
}

/// A use of one of [`Scenery::art`], with Tiled's flip bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedTile(NonZeroU32);

/// The diagonal flip, which swaps x and y, is applied first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flips {
    pub horizontal: bool,
    pub vertical: bool,
    pub diagonal: bool,
}

impl PlacedTile {
    pub(crate) const FLIP_BITS: u32 = 0xf000_0000;

    pub(crate) fn new(art: usize, gid: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(art as u32) | (gid & Self::FLIP_BITS))
    }

    pub fn art(self) -> usize {
        (self.0.get() & !Self::FLIP_BITS) as usize - 1
    }

    pub fn flips(self) -> Flips {
        let bit = |index: u32| self.0.get() >> index & 1 == 1;
        Flips {
            horizontal: bit(31),
            vertical: bit(30),
            diagonal: bit(29),
        }
    }
}
