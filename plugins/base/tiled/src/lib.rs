//! Reads Tiled's files, as XML or JSON, however they were saved.
//!
//! The `tiled` crate is not used: it cannot read JSON, and files from a peer or half-saved by an
//! editor make it panic, overflow the stack or unpack without limit.

mod anonymise;
mod cells;
mod grid;
mod json;
mod layers;
mod map;
mod node;
mod objects;
mod tileset;

use ochre_core::{Aabb, V2};
use ochre_files::{AssetPath, FileReader, LoadError};

use layers::FlatLayer;
use node::XmlNode;
use objects::Templates;
use tileset::Tilesets;

pub use map::{Counts, Decal, Flips, Map, Picture, PlacedTile, Scenery, TileArt, TileLayer};
pub use node::RawProperties;
pub use objects::RawObject;

const MAX_SIDE_TILES: i32 = 4096;
/// Across all the tile layers of a map.
const MAX_CELLS: usize = 1 << 26;
const MAX_COORDINATE: f64 = 131_072.0;
const MAX_OBJECTS: usize = 100_000;
const MAX_IMAGE_SIDE: u32 = 8192;
const MAX_NESTING: usize = 64;

/// A map, and the parts of its file that only the rules care about.
pub struct Document {
    /// Its walls and scenery.
    pub map: Map,
    /// The map's custom properties, besides [`MAP_PROPERTIES`].
    pub properties: RawProperties,
    /// In the order of their Tiled ids, which does not change when layers are rearranged.
    pub objects: Vec<RawObject>,
    /// What is amiss but does not stop it from loading.
    pub warnings: Vec<String>,
}

fn read_tree(files: &mut FileReader, path: &AssetPath, tag: &str) -> Result<XmlNode, LoadError> {
    let mut root =
        XmlNode::parse(&files.read(path)?, tag).map_err(|cause| files.error(path, cause))?;
    if anonymise::hide_paths(&mut root, path, files) {
        files
            .read
            .insert(path.clone(), anonymise::to_xml(&root).into_bytes().into());
    }
    Ok(root)
}

/// Reads a map, with the tilesets, templates and pictures that it refers to.
pub fn read(files: &mut FileReader, path: &AssetPath) -> Result<Document, LoadError> {
    let root = read_tree(files, path, "map")?;
    let blank = files.error(path, "");
    let in_map = |cause: String| LoadError {
        cause,
        ..blank.clone()
    };
    let orientation = root.get("orientation").unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(in_map(format!(
            "its orientation is {orientation}, and a level must be orthogonal"
        )));
    }
    let tilesets = Tilesets::read(files, path, &root)?;
    let layers = FlatLayer::all(&root).map_err(in_map)?;
    let mut grid = grid::read(&root, &layers, &tilesets).map_err(in_map)?;

    let mut templates = Templates::default();
    let mut objects = Vec::new();
    let mut layers_behind = 0;
    for layer in &layers {
        layers_behind += usize::from(layer.visible && layer.node.tag == "layer");
        let mut decorate = |art, gid, bounds: Aabb| {
            add_decal(
                &mut grid.scenery,
                layer,
                layers_behind,
                art,
                gid,
                bounds.shifted(-grid.origin),
            );
        };
        if let Some(picture) = tileset::read_picture(files, path, layer.node)? {
            let min = objects::position(layer.offset).map_err(in_map)?;
            let max = min + V2::px(picture.size[0] as i32, picture.size[1] as i32);
            let art = TileArt {
                size: picture.size,
                picture,
                corner: [0; 2],
                offset: [0; 2],
            };
            decorate(art, 0, Aabb { min, max });
        }
        for node in layer.node.all("object") {
            if objects.len() == MAX_OBJECTS {
                return Err(in_map(format!("it has more than {MAX_OBJECTS} objects")));
            }
            let template = templates.of(files, path, node)?;
            let id = node.get("id").unwrap_or("without an id");
            let object = objects::read(node, template, &tilesets, layer.offset);
            let object = object.map_err(|cause| in_map(format!("object {id}: {cause}")))?;
            if let (None, Some((art, gid))) = (&object.class, &object.tile) {
                decorate(art.clone(), *gid, object.bounds);
            }
            objects.push(object);
        }
    }
    objects.sort_by_key(|object| object.id);
    grid.counts.objects = objects.len();

    let mut properties = root.properties();
    let mut take = |name| properties.remove(name).filter(|value| !value.is_empty());
    let backdrop = take("backdrop").map_or("dunes".into(), |name| name.to_lowercase());
    let gravity = take("gravity")
        .map(|value| parse_flag(&value).ok_or(value))
        .transpose();
    let map = Map {
        title: take("title").unwrap_or(path.stem().into()),
        music: take("music").map_or(backdrop.clone(), |name| name.to_lowercase()),
        gravity: gravity
            .map_err(|value| in_map(format!("`gravity` is `{value}`, not true or false")))?
            .unwrap_or(true),
        path: path.clone(),
        backdrop,
        origin: grid.origin,
        terrain: grid.terrain,
        scenery: grid.scenery,
        counts: grid.counts,
    };
    Ok(Document {
        map,
        properties,
        objects,
        warnings: grid.warnings,
    })
}

/// The map properties that [`read`] takes for itself.
pub const MAP_PROPERTIES: [&str; 4] = ["title", "backdrop", "music", "gravity"];

fn add_decal(
    scenery: &mut Scenery,
    layer: &FlatLayer,
    layers_behind: usize,
    art: TileArt,
    gid: u32,
    bounds: Aabb,
) {
    if layer.visible {
        let floats = |pair: V2| [pair.x.to_num(), pair.y.to_num()];
        scenery.decals.push(Decal {
            tile: PlacedTile::new(scenery.art.len(), gid),
            corner: floats(bounds.min),
            size: floats(bounds.size()),
            foreground: layer.foreground,
            layers_behind,
            opacity: layer.opacity,
            parallax: layer.parallax,
        });
        scenery.art.push(art);
    }
}

/// Reads `true`, `yes` or `1`, or `false`, `no` or `0`, in any letter case.
pub fn parse_flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Reads `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim_start_matches('#');
    let [_, colour @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    matches!(digits.len(), 6 | 8).then_some(colour)
}
