//! Reads the object and image layers: the objects, and the pictures that are off the grid.

use ochre_files::{AssetPath, FileReader, LoadError};

use crate::{
    Decal, MAX_OBJECTS, PlacedTile, RawObject, TileArt,
    grid::TileGrid,
    layers::FlatLayer,
    objects::{self, Drawing, Templates, TileDrawing},
    project::ClassDefaults,
    shape::Transform,
    tileset::{Tilesets, read_picture},
};

/// Adds the decals to the grid's scenery, and gives the objects in the order of the file.
pub fn read(
    files: &mut FileReader,
    path: &AssetPath,
    layers: &[FlatLayer],
    shared: (&Tilesets, &ClassDefaults),
    grid: &mut TileGrid,
) -> Result<Vec<RawObject>, LoadError> {
    let mut templates = Templates::default();
    let mut objects = Vec::new();
    let mut layers_behind = 0;
    for layer in layers {
        layers_behind += usize::from(layer.visible && layer.node.tag == "layer");
        let mut drawings = Vec::from_iter(image_of(files, path, layer)?.filter(|_| layer.visible));
        for node in layer.node.all("object") {
            if objects.len() == MAX_OBJECTS {
                return Err(files.error(path, format!("it has more than {MAX_OBJECTS} objects")));
            }
            let template = templates.of(files, path, node)?;
            let about = |note: &str| {
                format!(
                    "object {}: {note}",
                    node.get("id").unwrap_or("without an id")
                )
            };
            let (object, drawing) = objects::read(node, template, shared, layer)
                .map_err(|cause| files.error(path, about(&cause)))?;
            objects.push(object);
            match drawing {
                Drawing::Nothing => {}
                Drawing::Text => grid
                    .warnings
                    .push(about("its text is not drawn; a `sign` shows text")),
                Drawing::Tile(tile) => {
                    let note = || about("it is scenery, so its collision shapes stop nothing");
                    grid.warnings.extend(tile.has_shapes.then(note));
                    drawings.push(tile);
                }
            }
        }
        if layer.node.get("draworder") != Some("index") {
            drawings.sort_by(|one, other| one.transform.at[1].total_cmp(&other.transform.at[1]));
        }
        let origin = [grid.origin.x, grid.origin.y].map(|pixels| pixels.to_num::<f64>());
        for drawing in drawings {
            let mut colour = layer.colour;
            colour[3] *= drawing.opacity;
            grid.scenery.decals.push(Decal {
                tile: PlacedTile::new(grid.scenery.art.len(), drawing.gid),
                pivot: [0, 1].map(|axis| (drawing.transform.at[axis] - origin[axis]) as f32),
                rect: drawing.rect,
                angle: drawing.transform.degrees.to_radians() as f32,
                repeats: ["repeatx", "repeaty"].map(|name| {
                    layer.node.tag == "imagelayer" && layer.node.flag(name) == Some(true)
                }),
                foreground: layer.foreground,
                layers_behind,
                colour,
                parallax: layer.parallax,
            });
            grid.scenery.art.push(drawing.art);
        }
    }
    Ok(objects)
}

fn image_of(
    files: &mut FileReader,
    path: &AssetPath,
    layer: &FlatLayer,
) -> Result<Option<TileDrawing>, LoadError> {
    let Some(picture) = read_picture(files, path, layer.node)? else {
        return Ok(None);
    };
    let transform = Transform::of(layer.node, layer.offset).and_then(|transform| {
        objects::position(transform.at)?;
        Ok(transform)
    });
    Ok(Some(TileDrawing {
        transform: transform.map_err(|cause| files.error(path, cause))?,
        rect: [[0.0; 2], picture.size.map(|side| side as f32)],
        art: TileArt {
            size: picture.size,
            picture,
            corner: [0; 2],
            offset: [0; 2],
            fits_cell: false,
            keeps_aspect: false,
            frames: Default::default(),
        },
        gid: 0,
        opacity: 1.0,
        has_shapes: false,
    }))
}
