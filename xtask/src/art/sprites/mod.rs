//! Draws the sheets of `assets/sprites`, whose format `docs/art.md` describes.

mod brush;
mod craft;
mod effects;
mod enemies;
mod fixtures;
mod goals;
mod ground;
mod pickups;
mod rig;
mod sheet;
mod templates;
mod troops;
mod warden;
mod weapons;

use std::path::Path;

use anyhow::Result;

pub fn draw(assets: &Path) -> Result<()> {
    let families = [
        troops::sheets(),
        enemies::sheets(),
        warden::sheets(),
        craft::sheets(),
        weapons::sheets(),
        fixtures::sheets(),
        goals::sheets(),
        ground::sheets(),
        pickups::sheets(),
        effects::sheets(),
    ];
    templates::write_all(&assets.join("templates"), |name| {
        families
            .iter()
            .flatten()
            .find_map(|sheet| sheet.portrait(name))
    })?;
    let folder = assets.join("sprites");
    families
        .iter()
        .flatten()
        .try_for_each(|sheet| sheet.save(&folder))
}
