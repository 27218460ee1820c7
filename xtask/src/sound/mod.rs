//! Synthesises every effect and every piece of music. The game only reads the finished files.

mod effects;
mod master;
mod music;
mod signal;

use std::path::Path;

use anyhow::Result;

/// Writes `assets/sounds` and `assets/music`.
pub fn synthesise(assets: &Path) -> Result<()> {
    for (name, effect) in effects::all() {
        master::effect(effect, &assets.join(format!("sounds/{name}.ogg")))?;
    }
    for (name, piece) in music::pieces() {
        master::music(piece.render(), &assets.join(format!("music/{name}.ogg")))?;
    }
    Ok(())
}
