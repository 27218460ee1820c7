//! Where `screenshot` and `check --map` may put their picture.

use std::{
    fs::File,
    io::{BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageFormat, codecs::png::PngEncoder};
use ochre_files::{GameAssets, Replacement};
use ochre_level::{Level, art_files};

/// A path that is free, or holds a PNG which nothing is known to need.
pub struct PngFile<'a>(&'a Path);

impl<'a> PngFile<'a> {
    /// Refuses any other file, and those that are `in_use`.
    pub fn new(path: &'a Path, in_use: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        let name = path.display();
        if path
            .metadata()
            .is_ok_and(|old| old.is_file() && old.len() > 0)
        {
            let mut start = Vec::new();
            File::open(path)
                .and_then(|file| file.take(16).read_to_end(&mut start))
                .with_context(|| name.to_string())?;
            let is_png = image::guess_format(&start).ok() == Some(ImageFormat::Png);
            ensure!(
                is_png,
                "{name}: it exists and is not a PNG, so it is left alone"
            );
            let real = path.canonicalize()?;
            let is_used = in_use
                .into_iter()
                .any(|used| used.canonicalize().is_ok_and(|used| used == real));
            ensure!(!is_used, "{name}: the level uses it, so it is left alone");
        }
        Ok(Self(path))
    }

    pub fn save(&self, picture: impl Into<DynamicImage>) -> Result<()> {
        let write = || -> Result<()> {
            let (file, replacement) = Replacement::begin(self.0)?;
            let mut file = BufWriter::new(file);
            picture
                .into()
                .write_with_encoder(PngEncoder::new(&mut file))?;
            file.flush()?;
            Ok(replacement.commit()?)
        };
        write().with_context(|| format!("cannot write {}", self.0.display()))
    }
}

/// The files among the assets on this machine that drawing `level` reads.
pub fn art_used(level: &Level, assets: &GameAssets) -> Vec<PathBuf> {
    let interface = ["ui", "ui/icons", "ui/panels"]
        .into_iter()
        .flat_map(|folder| {
            assets
                .list(folder)
                .into_iter()
                .map(move |name| format!("{folder}/{name}"))
        });
    let paths = art_files([level], assets).into_iter().chain(interface);
    paths.flat_map(|path| assets.on_disk(&path)).collect()
}
