//! Tilesets and backdrops: one of each for every area.

mod backdrop;
mod dunes;
mod fittings;
mod lab;
mod launch;
mod materials;
mod mine;
mod nature;
mod shapes;
mod terrain;
mod tileset;

use std::path::Path;

use anyhow::Result;

pub fn draw(assets: &Path) -> Result<()> {
    let areas = [
        ("dunes", dunes::tileset(), dunes::backdrop()),
        ("mine", mine::tileset(), mine::backdrop()),
        ("lab", lab::tileset(), lab::backdrop()),
        ("launch", launch::tileset(), launch::backdrop()),
    ];
    areas.iter().try_for_each(|(name, tileset, backdrop)| {
        tileset.save(name, &assets.join("tilesets"))?;
        backdrop.save(name, &assets.join("backdrops"))
    })
}
