//! Image files into textures.

use std::io::Cursor;

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use image::{ImageFormat, ImageReader, RgbaImage};
use ochre_files::LoadError;
use ochre_hot_reload::AssetFile;

/// The longest side that every GPU takes.
pub(crate) const MAX_TEXTURE: u32 = 2048;

pub(crate) fn decode(path: &str, bytes: &[u8]) -> Result<RgbaImage, LoadError> {
    // TGA is the one format that cannot be told from its first bytes.
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(path));
    format
        .and_then(|format| ImageReader::with_format(Cursor::new(bytes), format).decode())
        .map(|image| image.into_rgba8())
        .map_err(|cause| LoadError::new(path, cause))
}

/// A picture that `description` needs, which must fit in one texture.
pub(crate) fn read_picture(
    description: &mut AssetFile,
    path: &str,
) -> Result<RgbaImage, LoadError> {
    let picture = decode(path, &description.dependency(path)?)?;
    if picture.width().max(picture.height()) > MAX_TEXTURE {
        let cause = format!("it is over {MAX_TEXTURE} px wide or tall");
        return Err(LoadError::new(path, cause));
    }
    Ok(picture)
}

pub(crate) fn texture(picture: RgbaImage) -> Image {
    let (width, height) = picture.dimensions();
    Image::new(
        Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        },
        TextureDimension::D2,
        picture.into_raw(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
