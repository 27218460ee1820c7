//! The shipped sounds by measurement, and the mixer by what comes out of it.

mod files;
mod mixing;

use std::path::Path;

use ochre_files::GameAssets;

use ochre_testkit::assets;

fn assets_in(folder: &Path) -> GameAssets {
    GameAssets {
        folder: Some(folder.into()),
        ..assets()
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| sample.abs().max(peak))
}
