//! The defaults that a Tiled project gives each class.
//!
//! They are copied into the map's own tree, so that a guest or a replay needs no project.

use std::collections::BTreeMap;

use ochre_files::{AssetPath, FileReader, LoadError, text};
use serde_json::Value;

use crate::{
    json::scalar,
    node::{RawProperties, XmlNode},
};

const TAG: &str = "objecttype";

/// By the name of the class, in lower case.
pub struct ClassDefaults(BTreeMap<String, RawProperties>);

impl ClassDefaults {
    pub fn of(map: &XmlNode) -> Self {
        let class =
            |node: &XmlNode| Some((node.get("name")?.trim().to_lowercase(), node.properties()));
        Self(map.all(TAG).filter_map(class).collect())
    }

    /// `own`, over the defaults of that class.
    pub fn under(&self, class: Option<&str>, own: RawProperties) -> RawProperties {
        let defaults = class.and_then(|class| self.0.get(class));
        defaults.cloned().into_iter().flatten().chain(own).collect()
    }

    /// The properties of a map or a layer.
    pub fn properties(&self, node: &XmlNode) -> RawProperties {
        let class = node.get("class").map(|class| class.trim().to_lowercase());
        self.under(class.as_deref(), node.properties())
    }
}

/// An element for each class of the project that the map at `map` is in.
pub fn classes(files: &mut FileReader, map: &AssetPath) -> Result<Vec<XmlNode>, LoadError> {
    let Some((path, bytes)) = files.project_of(map) else {
        return Ok(Vec::new());
    };
    let project = text(&bytes)
        .and_then(|text| serde_json::from_str(&text).map_err(|error| error.to_string()));
    let project: Value = project.map_err(|cause| files.error(&path, cause))?;
    let types = items(&project["propertyTypes"]);
    let value = |member: &Value| {
        // An enum may be stored as its index.
        let kind = types
            .iter()
            .find(|kind| kind["name"] == member["propertyType"]);
        let word =
            kind.and_then(|kind| items(&kind["values"]).get(member["value"].as_u64()? as usize));
        scalar(word.unwrap_or(&member["value"]))
    };
    let mut classes = Vec::new();
    for class in types.iter().filter(|kind| kind["type"] == "class") {
        let members = items(&class["members"]).iter();
        let members = members.map(|member| (scalar(&member["name"]), value(member)));
        classes.push(class_node(scalar(&class["name"]), members));
    }
    // Before Tiled 1.9, the classes of objects were in a file of their own.
    if let Some(file) = project["objectTypesFile"]
        .as_str()
        .filter(|file| file.ends_with(".xml"))
        && let path = path.sibling(file)
        && let Ok(bytes) = files.peek(&path)
    {
        let root =
            XmlNode::parse(&bytes, "objecttypes").map_err(|cause| files.error(&path, cause))?;
        let get = |node: &XmlNode, name| node.get(name).unwrap_or_default().to_owned();
        for class in root.all(TAG) {
            let members = class
                .all("property")
                .map(|it| (get(it, "name"), get(it, "default")));
            classes.push(class_node(get(class, "name"), members));
        }
    }
    Ok(classes)
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn class_node(name: String, members: impl Iterator<Item = (String, String)>) -> XmlNode {
    let property = |(name, value)| XmlNode {
        attributes: vec![("name".into(), name), ("value".into(), value)],
        ..XmlNode::new("property")
    };
    let properties = XmlNode {
        children: members.map(property).collect(),
        ..XmlNode::new("properties")
    };
    XmlNode {
        attributes: vec![("name".into(), name)],
        children: vec![properties],
        ..XmlNode::new(TAG)
    }
}
