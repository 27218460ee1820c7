//! Objects, with all that they inherit from templates and tiles filled in.

use std::collections::BTreeMap;

use ochre_core::{Aabb, Fx, V2};
use ochre_files::{AssetPath, FileReader, LoadError};

use crate::{
    MAX_COORDINATE, TileArt,
    node::{RawProperties, XmlNode},
    tileset::Tilesets,
};

/// An object in Tiled's own coordinates.
pub struct RawObject {
    /// Tiled's id, by which other objects refer to it; 0 if it has none.
    pub id: u32,
    /// What its author called it. It may be empty.
    pub name: String,
    /// Its own, or else its template's or its tile's.
    pub class: Option<String>,
    /// Its box, with any rotation taken to the nearest quarter turn.
    pub bounds: Aabb,
    /// The corners of a polyline, or of a polygon with its first one repeated.
    pub points: Vec<V2>,
    /// Its own custom properties, over its template's, over its tile's.
    pub properties: RawProperties,
    /// The picture and flip bits of a tile object.
    pub tile: Option<(TileArt, u32)>,
}

/// The templates read so far: each one's object and its own tilesets.
#[derive(Default)]
pub struct Templates(BTreeMap<AssetPath, (XmlNode, Tilesets)>);

impl Templates {
    pub fn of(
        &mut self,
        files: &mut FileReader,
        map: &AssetPath,
        object: &XmlNode,
    ) -> Result<Option<&(XmlNode, Tilesets)>, LoadError> {
        let Some(path) = object.get("template").map(|file| map.sibling(file)) else {
            return Ok(None);
        };
        if !self.0.contains_key(&path) {
            let root = crate::read_tree(files, &path, "template")?;
            let object = root
                .child("object")
                .ok_or_else(|| files.error(&path, "it has no object"))?;
            if object.get("template").is_some() {
                return Err(files.error(
                    &path,
                    "a template may not use a template, which could be a cycle",
                ));
            }
            let tilesets = Tilesets::read(files, &path, &root)?;
            self.0.insert(path.clone(), (object.clone(), tilesets));
        }
        Ok(self.0.get(&path))
    }
}

pub fn read(
    own: &XmlNode,
    template: Option<&(XmlNode, Tilesets)>,
    tilesets: &Tilesets,
    offset: [f64; 2],
) -> Result<RawObject, String> {
    // The first attribute or child of a name is the one found, so the object's own go first.
    let mut node = own.clone();
    let mut properties = RawProperties::new();
    let mut tilesets = tilesets;
    if let Some((base, base_tilesets)) = template {
        node.attributes.retain(|(_, value)| !value.is_empty());
        node.attributes.extend(base.attributes.iter().cloned());
        node.children.extend(base.children.iter().cloned());
        properties = base.properties();
        if own.get("gid").is_none() {
            tilesets = base_tilesets;
        }
    }
    properties.extend(own.properties());
    let mut class = own.class().or(node.class());

    let gid = node.parsed::<u32>("gid")?;
    let tile = gid.map(|gid| tilesets.tile(gid)).transpose()?;
    if let Some(tile) = tile.as_ref().and_then(|tile| tile.node) {
        class = class.or(tile.class());
        properties = tile.properties().into_iter().chain(properties).collect();
    }
    let natural = tile
        .as_ref()
        .map_or([0.0; 2], |tile| tile.art.size.map(f64::from));
    let size = [
        node.number("width", natural[0])?,
        node.number("height", natural[1])?,
    ];
    let anchor = tile.as_ref().map_or([0.0; 2], |tile| tile.anchor);

    let at = [
        node.number("x", 0.0)? + offset[0],
        node.number("y", 0.0)? + offset[1],
    ];
    let quarter_turns = (node.number("rotation", 0.0)? / 90.0)
        .round()
        .rem_euclid(4.0) as usize;
    let place = |local: [f64; 2]| {
        let [x, y] = (0..quarter_turns).fold(local, |[x, y], _| [-y, x]);
        position([at[0] + x, at[1] + y])
    };
    let corner =
        |far: f64| place([0, 1].map(|axis| (far - anchor[axis]) * size[axis])).map(Aabb::point);

    let mut points = Vec::new();
    if let Some(line) = node.child("polyline").or(node.child("polygon")) {
        for point in line.get("points").unwrap_or_default().split_whitespace() {
            let pair = point
                .split_once(',')
                .and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
            points.push(place(
                pair.ok_or_else(|| format!("`{point:.20}` is not a point"))?,
            )?);
        }
        if line.tag == "polygon" {
            points.extend(points.first().copied());
        }
    }
    Ok(RawObject {
        id: own.parsed("id")?.unwrap_or(0),
        name: node.get("name").unwrap_or_default().into(),
        class,
        bounds: corner(0.0)?.union(corner(1.0)?),
        points,
        properties,
        tile: tile.map(|tile| tile.art).zip(gid),
    })
}

pub fn position([x, y]: [f64; 2]) -> Result<V2, String> {
    match x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE {
        true => Ok(V2::new(Fx::from_num(x), Fx::from_num(y))),
        false => Err(format!(
            "({x}, {y}) is further than {MAX_COORDINATE} pixels from the origin"
        )),
    }
}
