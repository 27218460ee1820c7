//! Objects, with all that they inherit from templates and tiles filled in.

use std::collections::BTreeMap;

use ochre_core::{Aabb, Fx, Outline, V2};
use ochre_files::{AssetPath, FileReader, LoadError};

use crate::{
    Flips, MAX_COORDINATE, TileArt,
    collision::drawn_shapes,
    layers::FlatLayer,
    node::{RawProperties, XmlNode},
    project::ClassDefaults,
    shape::{self, SHAPE_TAGS, Transform},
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
    /// Its shape, if that has an area and is not an upright box.
    pub outline: Option<Outline>,
    /// Its own custom properties, over its template's, its tile's and its class's.
    pub properties: RawProperties,
    /// Its picture is flipped to face left, and it has no `facing` of its own.
    pub faces_left: bool,
    /// It is rotated.
    pub is_turned: bool,
    /// It or its layer is hidden, faded, tinted or has parallax.
    pub is_styled: bool,
}

/// An object without a class, as it is drawn.
pub enum Drawing {
    Nothing,
    Tile(TileDrawing),
    Text,
}

pub struct TileDrawing {
    pub art: TileArt,
    pub gid: u32,
    pub transform: Transform,
    pub rect: [[f32; 2]; 2],
    pub opacity: f32,
    pub has_shapes: bool,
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
    (tilesets, defaults): (&Tilesets, &ClassDefaults),
    layer: &FlatLayer,
) -> Result<(RawObject, Drawing), String> {
    // The first attribute or child of a name is the one found, so the object's own go first.
    let mut node = own.clone();
    let mut properties = RawProperties::new();
    let mut tilesets = tilesets;
    if let Some((base, base_tilesets)) = template {
        node.attributes.retain(|(_, value)| !value.is_empty());
        node.attributes.extend(base.attributes.iter().cloned());
        let has_shape = shape::element(own).is_some();
        let is_inherited =
            |child: &&XmlNode| !has_shape && SHAPE_TAGS.contains(&child.tag.as_str());
        node.children
            .extend(base.children.iter().filter(is_inherited).cloned());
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

    let transform = Transform::of(&node, layer.offset)?;
    let from_anchor = |point: [f64; 2]| [0, 1].map(|axis| point[axis] - anchor[axis] * size[axis]);
    let corner = |point| position(transform.upright().apply(from_anchor(point))).map(Aabb::point);
    let bounds = corner([0.0; 2])?.union(corner(size)?);
    let corners = shape::corners(&node, size)?.into_iter();
    let corners = corners.map(|point| position(transform.apply(from_anchor(point))));
    let corners = corners.collect::<Result<Vec<_>, _>>()?;
    let tag = shape::element(&node).map(|shape| shape.tag.as_str());
    let is_box = tag.is_none() && transform.is_upright();
    let outline =
        Outline::new(corners.iter().copied()).filter(|_| !is_box && tag != Some("polyline"));
    let points = match tag {
        Some("polyline") => corners,
        Some("polygon") => [&corners[..], &corners[..corners.len().min(1)]].concat(),
        _ => Vec::new(),
    };

    let flips = Flips::of(gid.unwrap_or(0));
    let opacity = node.number("opacity", 1.0)? as f32;
    let is_visible = layer.visible && node.flag("visible") != Some(false);
    let drawing = match tile.zip(gid) {
        _ if class.is_some() || !is_visible => Drawing::Nothing,
        Some((tile, gid)) => {
            let foot = from_anchor([0.0, size[1]]).map(|pixels| pixels as f32);
            let rect = tile.art.rect(size.map(|side| side as f32), flips);
            Drawing::Tile(TileDrawing {
                rect: rect.map(|corner| [corner[0] + foot[0], corner[1] + foot[1]]),
                has_shapes: tile
                    .node
                    .is_some_and(|tile| drawn_shapes(tile).next().is_some()),
                art: tile.art,
                gid,
                transform,
                opacity,
            })
        }
        None if tag == Some("text") => Drawing::Text,
        None => Drawing::Nothing,
    };
    let is_plain =
        is_visible && opacity == 1.0 && layer.colour == [1.0; 4] && layer.parallax == [1.0; 2];
    let object = RawObject {
        id: own.parsed("id")?.unwrap_or(0),
        name: node.get("name").unwrap_or_default().into(),
        properties: defaults.under(class.as_deref(), properties),
        faces_left: flips.horizontal && own.properties().get("facing").is_none_or(String::is_empty),
        is_turned: transform.degrees != 0.0,
        is_styled: !is_plain,
        class,
        bounds,
        points,
        outline,
    };
    Ok((object, drawing))
}

pub fn position([x, y]: [f64; 2]) -> Result<V2, String> {
    match x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE {
        true => Ok(V2::new(Fx::from_num(x), Fx::from_num(y))),
        false => Err(format!(
            "({x}, {y}) is further than {MAX_COORDINATE} pixels from the origin"
        )),
    }
}
