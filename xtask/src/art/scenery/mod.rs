//! Tilesets and backdrops.

mod backdrop;
mod dunes;
mod fittings;
mod lab;
mod launch;
mod materials;
mod mine;
mod nature;
mod shapes;
mod slopes;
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
    for (name, tileset, backdrop) in areas {
        tileset.save(name, &assets.join("tilesets"))?;
        backdrop.save(name, &assets.join("backdrops"))?;
    }
    lab::glacier().save("glacier", &assets.join("backdrops"))
}
