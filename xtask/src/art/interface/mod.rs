//! The font, panels, icons and logo of `assets/ui/`.

mod font;
mod icons;
mod logo;
mod panels;
mod portraits;
mod truetype;

use std::path::Path;

use anyhow::Result;

use super::canvas::write;

pub fn draw(assets: &Path) -> Result<()> {
    let folder = assets.join("ui");
    write(
        &folder.join("font.ttf"),
        truetype::encode("Ochre", &font::glyphs()),
    )?;
    for (kind, pictures) in [
        ("panels", panels::all()),
        ("icons", icons::all()),
        ("portraits", portraits::all()),
    ] {
        for (name, picture) in pictures {
            picture.save(&folder.join(kind).join(name).with_extension("png"))?;
        }
    }
    logo::draw().save(&folder.join("logo.png"))
}
