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
pub enum ArtFamily {
    /// Characters, props, shots and effects
    Sprites,
    /// Tilesets and backdrops
    Scenery,
    /// The font, panels and icons
    Interface,
}

/// Draws one family, or all of them, into `assets`.
pub fn draw(only: Option<ArtFamily>, assets: &Path) -> Result<()> {
    let families = only
        .as_ref()
        .map_or(ArtFamily::value_variants(), std::slice::from_ref);
    families.iter().try_for_each(|family| match family {
        ArtFamily::Sprites => sprites::draw(assets),
        ArtFamily::Scenery => scenery::draw(assets),
        ArtFamily::Interface => interface::draw(assets),
    })
}
