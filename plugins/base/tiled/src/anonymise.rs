//! Takes this machine's paths out of a file before it goes into a replay or to a guest.

use ochre_files::{AssetPath, FileReader, LoadError};
use quick_xml::escape::escape;

use crate::node::XmlNode;

/// Rewrites each reference that names folders of this machine, and says whether there were any.
/// A mod may have none.
pub fn hide_paths(
    node: &mut XmlNode,
    file: &AssetPath,
    files: &mut FileReader,
) -> Result<bool, LoadError> {
    // Where Tiled last exported to.
    let mut changed = node
        .children
        .extract_if(.., |child| child.tag == "editorsettings")
        .count()
        > 0;
    changed |= node
        .attributes
        .extract_if(.., |(key, _)| key == "editorsettings")
        .count()
        > 0;

    let name = node.get("name").unwrap_or_default().trim().to_lowercase();
    let links = node.tag == "property"
        && (node.get("type") == Some("file") || name == "next" || name == "level");
    for (key, value) in &mut node.attributes {
        let is_reference = key == "source" || key == "template" || links && key == "value";
        if is_reference && let Some(anonymous) = files.anonymous(file, value.trim())? {
            *value = anonymous;
            changed = true;
        }
    }
    for child in &mut node.children {
        changed |= hide_paths(child, file, files)?;
    }
    Ok(changed)
}

/// A file that reads back as the same tree. JSON allows names that XML does not, but Tiled gives
/// none of those a meaning.
pub fn to_xml(node: &XmlNode) -> String {
    let is_name =
        |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let XmlNode {
        tag,
        attributes,
        children,
        text,
    } = node;
    if !is_name(tag) {
        return String::new();
    }
    let attributes = attributes
        .iter()
        .filter(|(key, _)| is_name(key))
        .map(|(key, value)| {
            let value = escape(value).replace('\n', "&#10;").replace('\t', "&#9;");
            format!(" {key}=\"{value}\"")
        });
    let attributes: String = attributes.collect();
    let children: String = children.iter().map(to_xml).collect();
    format!("<{tag}{attributes}>{}{children}</{tag}>", escape(text))
}
