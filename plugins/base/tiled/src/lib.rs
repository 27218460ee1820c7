//! Reads Tiled's files, as XML or JSON, however they were saved.
//!
//! The `tiled` crate is not used: it cannot read JSON, and files from a peer or half-saved by an
//! editor make it panic, overflow the stack or unpack without limit.

mod anonymise;
mod cells;
mod collision;
mod decals;
mod grid;
mod json;
mod layers;
mod map;
mod node;
mod objects;
mod project;
mod shape;
mod tileset;

use ochre_core::ObjectId;
use ochre_files::{AssetPath, FileReader, LoadError};

use layers::FlatLayer;
use node::XmlNode;
use project::ClassDefaults;
use tileset::Tilesets;

pub use map::{Counts, Decal, Flips, Map, Picture, PlacedTile, Rgba, Scenery, TileArt, TileLayer};
pub use node::RawProperties;
pub use objects::RawObject;

const MAX_SIDE_TILES: i32 = 4096;
/// Across all the tile layers of a map.
const MAX_CELLS: usize = 1 << 26;
const MAX_COORDINATE: f64 = 131_072.0;
const MAX_OBJECTS: usize = 100_000;
const MAX_IMAGE_SIDE: u32 = 8192;
const MAX_NESTING: usize = 64;
/// The attribute by which a map in a bundle names the mod that it came from.
const MOD_ATTRIBUTE: &str = "ochremod";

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
    if anonymise::hide_paths(&mut root, path, files)? {
        rewrite(files, path, &root);
    }
    Ok(root)
}

/// Puts a changed tree in the bundle, in place of its file.
fn rewrite(files: &mut FileReader, path: &AssetPath, root: &XmlNode) {
    let bytes = anonymise::to_xml(root).into_bytes();
    files.read.insert(path.clone(), bytes.into());
}

/// A map's tree, with all that it takes from where it is: its project's classes and its mod.
fn read_map_tree(
    files: &mut FileReader,
    path: &AssetPath,
    warnings: &mut Vec<String>,
) -> Result<XmlNode, LoadError> {
    let mut root = read_tree(files, path, "map")?;
    let classes = project::classes(files, path).unwrap_or_else(|error| {
        warnings.push(format!("its project's classes are not used: {error}"));
        Vec::new()
    });
    let mod_id = files.mod_that_adds(path);
    if !classes.is_empty() || mod_id.is_some() {
        root.children.extend(classes);
        root.attributes
            .splice(..0, mod_id.map(|id| (MOD_ATTRIBUTE.into(), id)));
        anonymise::hide_paths(&mut root, path, files)?;
        rewrite(files, path, &root);
    }
    Ok(root)
}

/// Reads a map, with the tilesets, templates and pictures that it refers to.
pub fn read(files: &mut FileReader, path: &AssetPath) -> Result<Document, LoadError> {
    let mut warnings = Vec::new();
    let root = read_map_tree(files, path, &mut warnings)?;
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
    let defaults = ClassDefaults::of(&root);
    let layers = FlatLayer::all(&root, &defaults).map_err(in_map)?;
    warnings.extend(layers.iter().flat_map(FlatLayer::unsupported));
    let mut grid = grid::read(&root, &layers, &tilesets).map_err(in_map)?;

    let mut objects = decals::read(files, path, &layers, (&tilesets, &defaults), &mut grid)?;
    objects.sort_by_key(|object| object.id);
    let outline = |(id, object): (u32, &RawObject)| {
        Some((ObjectId(id), object.outline.as_ref()?.shifted(-grid.origin)))
    };
    grid.scenery.outlines = (0..).zip(&objects).filter_map(outline).collect();
    let order = root.get("renderorder").unwrap_or_default();
    grid.scenery.draws_backwards = [order.starts_with("left"), order.ends_with("up")];
    let from_corner = |name, corner: ochre_core::Fx| {
        let pixels = root.number(name, 0.0).map_err(in_map)?;
        Ok::<_, LoadError>(pixels as f32 - corner.to_num::<f32>())
    };
    grid.scenery.parallax_origin = [
        from_corner("parallaxoriginx", grid.origin.x)?,
        from_corner("parallaxoriginy", grid.origin.y)?,
    ];
    grid.warnings.sort();
    grid.warnings.dedup();
    warnings.extend(grid.warnings);
    grid.counts.objects = objects.len();

    let mut properties = defaults.properties(&root);
    let mut take = |name| properties.remove(name).filter(|value| !value.is_empty());
    let backdrop = take("backdrop");
    if backdrop.is_none() {
        grid.scenery.background = root.get("backgroundcolor").and_then(parse_rgba);
    }
    let backdrop = backdrop.map_or("dunes".into(), |name| name.to_lowercase());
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
        mod_id: root
            .get(MOD_ATTRIBUTE)
            .map(|id| id.chars().take(64).collect()),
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
        warnings,
    })
}

/// The map properties that [`read`] takes for itself.
pub const MAP_PROPERTIES: [&str; 4] = ["title", "backdrop", "music", "gravity"];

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

fn parse_rgba(text: &str) -> Option<Rgba> {
    let [red, green, blue] = parse_colour(text)?;
    let digits = text.trim_start_matches('#');
    let alpha = u8::from_str_radix(&digits[..digits.len() - 6], 16).unwrap_or(u8::MAX);
    Some([red, green, blue, alpha].map(|channel| f32::from(channel) / 255.0))
}
