//! Reshapes Tiled's JSON into the tree of its XML, so that one reader serves both.

use serde_json::Value;

use crate::node::XmlNode;

pub fn parse(text: &str, tag: &str) -> Result<XmlNode, String> {
    let root: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
    Ok(node(root["type"].as_str().unwrap_or(tag), &root))
}

fn node(tag: &str, value: &Value) -> XmlNode {
    let mut node = XmlNode::new(tag);
    for (key, field) in value.as_object().into_iter().flatten() {
        let items = || field.as_array().into_iter().flatten();
        let each = |tag: &str| {
            items()
                .map(|item| self::node(tag, item))
                .collect::<Vec<_>>()
        };
        match key.as_str() {
            "layers" => node.children.extend(items().map(layer)),
            "tilesets" | "objects" | "tiles" => node.children.extend(each(&key[..key.len() - 1])),
            "object" | "objectgroup" | "text" | "tileset" | "tileoffset" => {
                node.children.push(self::node(key, field))
            }
            "capsule" | "ellipse" | "point" if field == true => {
                node.children.push(XmlNode::new(key))
            }
            "animation" => node.children.push(XmlNode {
                children: each("frame"),
                ..XmlNode::new(key)
            }),
            "properties" => node.children.push(XmlNode {
                children: each("property"),
                ..XmlNode::new(key)
            }),
            "chunks" => node.children.push(XmlNode {
                children: each("chunk"),
                ..data(value)
            }),
            "data" if tag == "chunk" => node.text = cells(field),
            "data" => node.children.push(XmlNode {
                text: cells(field),
                ..data(value)
            }),
            "image" => node.children.push(with(
                "image",
                [("source", field), ("trans", &value["transparentcolor"])],
            )),
            "polyline" | "polygon" => {
                let points: Vec<_> = items()
                    .map(|at| format!("{},{}", at["x"], at["y"]))
                    .collect();
                node.children
                    .push(with(key, [("points", &points.join(" ").into())]));
            }
            _ => node.attributes.push((key.clone(), scalar(field))),
        }
    }
    node
}

fn layer(value: &Value) -> XmlNode {
    match value["type"].as_str().unwrap_or_default() {
        "tilelayer" => node("layer", value),
        tag => node(tag, value),
    }
}

fn data(layer: &Value) -> XmlNode {
    let csv = "csv".into();
    let encoding = layer.get("encoding").unwrap_or(&csv);
    with(
        "data",
        [
            ("encoding", encoding),
            ("compression", &layer["compression"]),
        ],
    )
}

/// An array of tiles is CSV already, but for its brackets.
fn cells(data: &Value) -> String {
    data.as_str()
        .map_or_else(|| data.to_string().replace(['[', ']'], ""), str::to_owned)
}

fn with<const N: usize>(tag: &str, attributes: [(&str, &Value); N]) -> XmlNode {
    let attributes = attributes
        .map(|(key, value)| (key.to_owned(), scalar(value)))
        .into();
    XmlNode {
        attributes,
        ..XmlNode::new(tag)
    }
}

pub fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        Value::Null | Value::Array(_) | Value::Object(_) => String::new(),
    }
}
