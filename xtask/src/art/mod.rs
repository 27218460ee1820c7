//! Draws the game's pictures. The game reads only the files that these tools write.

mod canvas;
mod interface;
mod palette;
mod scenery;
mod sprites;

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

/// A family of pictures.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sheet {
    /// Characters, props, shots and effects
    Sprites,
    /// Tilesets and backdrops
    Scenery,
    /// The font, panels and icons
    Interface,
}

/// Draws one family, or all of them, into `assets`.
pub fn draw(only: Option<Sheet>, assets: &Path) -> Result<()> {
    let sheets = only
        .as_ref()
        .map_or(Sheet::value_variants(), std::slice::from_ref);
    sheets.iter().try_for_each(|sheet| match sheet {
        Sheet::Sprites => sprites::draw(assets),
        Sheet::Scenery => scenery::draw(assets),
        Sheet::Interface => interface::draw(assets),
    })
}
