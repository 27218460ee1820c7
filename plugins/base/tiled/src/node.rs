//! One tree for both of Tiled's syntaxes, shaped like its XML.

use std::{collections::BTreeMap, str::FromStr};

use ochre_files::text;
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use crate::{MAX_NESTING, json};

#[derive(Clone, Debug, Default)]
pub struct XmlNode {
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<XmlNode>,
    pub text: String,
}

/// Custom properties, by lower-case name.
pub type RawProperties = BTreeMap<String, String>;

impl XmlNode {
    pub fn new(tag: &str) -> Self {
        Self {
            tag: tag.into(),
            ..Self::default()
        }
    }

    /// Parses a file whose root should be a `tag`.
    pub fn parse(bytes: &[u8], tag: &str) -> Result<Self, String> {
        let text = text(bytes)?;
        let text = text.trim_start();
        let root = if text.starts_with('{') {
            json::parse(text, tag)?
        } else {
            parse_xml(text)?
        };
        if root.tag == tag {
            Ok(root)
        } else {
            Err(format!("it is not a Tiled {tag}"))
        }
    }

    /// An attribute, unless it is missing or empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        (!value.is_empty()).then_some(value)
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let invalid = |value| format!("`{value}` is not a valid `{name}` for a {}", self.tag);
        self.get(name)
            .map(|value| value.parse().map_err(|_| invalid(value)))
            .transpose()
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T, String> {
        self.parsed(name)?
            .ok_or_else(|| format!("a {} has no `{name}`", self.tag))
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64, String> {
        let number = self.parsed(name)?.unwrap_or(default);
        if number.is_finite() {
            Ok(number)
        } else {
            Err(format!("a {}'s `{name}` is {number}", self.tag))
        }
    }

    /// An attribute that is true or false, which XML writes as 1 or 0.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).and_then(crate::parse_flag)
    }

    /// Tiled 1.9 wrote `class` where other versions write `type`.
    pub fn class(&self) -> Option<String> {
        self.get("type")
            .or(self.get("class"))
            .map(|class| class.trim().to_lowercase())
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a XmlNode> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&XmlNode> {
        self.children.iter().find(|child| child.tag == tag)
    }

    pub fn properties(&self) -> RawProperties {
        let properties = self.all("properties").flat_map(|list| list.all("property"));
        let entry = |property: &XmlNode| {
            let value = property
                .get("value")
                .unwrap_or(&property.text)
                .trim()
                .replace('\r', "");
            Some((property.get("name")?.trim().to_lowercase(), value))
        };
        properties.filter_map(entry).collect()
    }
}

fn parse_xml(text: &str) -> Result<XmlNode, String> {
    let mut reader = Reader::from_str(text);
    read_elements(&mut reader).map_err(|cause| {
        let read = text
            .as_bytes()
            .iter()
            .take(reader.buffer_position() as usize);
        format!(
            "line {}: {cause}",
            1 + read.filter(|byte| **byte == b'\n').count()
        )
    })
}

fn read_elements(reader: &mut Reader<&[u8]>) -> Result<XmlNode, Box<dyn std::error::Error>> {
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<XmlNode> = Vec::new();
    loop {
        let text = match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_NESTING => {
                return Err(format!("it nests deeper than {MAX_NESTING}").into());
            }
            Event::Start(start) => {
                open.push(element(&start)?);
                continue;
            }
            Event::End(_) => {
                let closed = open.pop().ok_or("a tag is closed twice")?;
                let Some(parent) = open.last_mut() else {
                    return Ok(closed);
                };
                parent.children.push(closed);
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(name) => unescape(&format!("&{};", &*name))?.into_owned().into(),
            Event::Eof if open.is_empty() => return Err("it is not a Tiled file".into()),
            Event::Eof => return Err("the file ends early".into()),
            _ => continue,
        };
        if let Some(node) = open.last_mut() {
            node.text += &text;
        }
    }
}

fn element(start: &BytesStart) -> Result<XmlNode, Box<dyn std::error::Error>> {
    let mut node = XmlNode::new(start.name().as_ref());
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        node.attributes
            .push((attribute.key.as_ref().into(), value.into_owned()));
    }
    Ok(node)
}
