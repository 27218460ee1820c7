//! Flattens groups into one list of layers, each with all that it inherits.

use crate::node::XmlNode;

#[derive(Clone, Copy)]
pub struct FlatLayer<'a> {
    pub node: &'a XmlNode,
    pub offset: [f64; 2],
    pub parallax: [f32; 2],
    pub opacity: f32,
    pub visible: bool,
    pub foreground: bool,
}

impl<'a> FlatLayer<'a> {
    /// The layers of `map` from back to front.
    pub fn all(map: &'a XmlNode) -> Result<Vec<Self>, String> {
        let top = Self {
            node: map,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            opacity: 1.0,
            visible: true,
            foreground: false,
        };
        let mut layers = Vec::new();
        top.flatten(&mut layers)?;
        Ok(layers)
    }

    pub fn name(&self) -> &str {
        self.node.get("name").unwrap_or_default().trim()
    }

    pub fn is_solid(&self) -> bool {
        self.node.tag == "layer" && self.name().eq_ignore_ascii_case("solid")
    }

    fn flatten(&self, layers: &mut Vec<Self>) -> Result<(), String> {
        for node in &self.node.children {
            match node.tag.as_str() {
                "group" => self.inner(node)?.flatten(layers)?,
                "layer" | "objectgroup" | "imagelayer" => layers.push(self.inner(node)?),
                _ => {}
            }
        }
        Ok(())
    }

    fn inner(&self, node: &'a XmlNode) -> Result<Self, String> {
        let factor = |name| node.number(name, 1.0).map(|factor| factor as f32);
        let depth = node.properties().remove("layer");
        Ok(Self {
            node,
            offset: [
                self.offset[0] + node.number("offsetx", 0.0)?,
                self.offset[1] + node.number("offsety", 0.0)?,
            ],
            parallax: [
                self.parallax[0] * factor("parallaxx")?,
                self.parallax[1] * factor("parallaxy")?,
            ],
            opacity: self.opacity * factor("opacity")?,
            visible: self.visible && !matches!(node.get("visible"), Some("0" | "false")),
            foreground: depth.map_or(self.foreground, |depth| {
                depth.eq_ignore_ascii_case("foreground")
            }),
        })
    }
}
