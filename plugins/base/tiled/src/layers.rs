//! Flattens groups into one list of layers, each with all that it inherits.

use crate::{Rgba, node::XmlNode, project::ClassDefaults};

#[derive(Clone, Copy)]
pub struct FlatLayer<'a> {
    pub node: &'a XmlNode,
    pub offset: [f64; 2],
    pub parallax: [f32; 2],
    /// Its tint, with its opacity.
    pub colour: Rgba,
    pub visible: bool,
    pub foreground: bool,
}

impl<'a> FlatLayer<'a> {
    /// The layers of `map` from back to front.
    pub fn all(map: &'a XmlNode, defaults: &ClassDefaults) -> Result<Vec<Self>, String> {
        let top = Self {
            node: map,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            colour: [1.0; 4],
            visible: true,
            foreground: false,
        };
        let mut layers = Vec::new();
        top.flatten(&mut layers, defaults)?;
        Ok(layers)
    }

    pub fn name(&self) -> &str {
        self.node.get("name").unwrap_or_default().trim()
    }

    pub fn is_solid(&self) -> bool {
        self.node.tag == "layer" && self.name().eq_ignore_ascii_case("solid")
    }

    /// What Tiled would show of it that the game does not.
    pub fn unsupported(&self) -> impl Iterator<Item = String> {
        let blends = self.node.get("mode").is_some_and(|mode| mode != "normal");
        let embeds = (self.node.child("image")).is_some_and(|image| image.child("data").is_some());
        let notes = [
            (blends, "its blend mode is not used"),
            (
                embeds,
                "its image is not drawn, as it is not in a file of its own",
            ),
            (
                self.is_solid() && self.parallax != [1.0; 2],
                "it has parallax, and its walls do not",
            ),
        ];
        (notes.into_iter().filter(|(applies, _)| *applies))
            .map(|(_, note)| format!("layer `{}`: {note}", self.name()))
    }

    fn flatten(&self, layers: &mut Vec<Self>, defaults: &ClassDefaults) -> Result<(), String> {
        for node in &self.node.children {
            match node.tag.as_str() {
                "group" => self.inner(node, defaults)?.flatten(layers, defaults)?,
                "layer" | "objectgroup" | "imagelayer" => layers.push(self.inner(node, defaults)?),
                _ => {}
            }
        }
        Ok(())
    }

    fn inner(&self, node: &'a XmlNode, defaults: &ClassDefaults) -> Result<Self, String> {
        let factor = |name| node.number(name, 1.0).map(|factor| factor as f32);
        let depth = defaults.properties(node).remove("layer");
        let mut tint = node
            .get("tintcolor")
            .and_then(crate::parse_rgba)
            .unwrap_or([1.0; 4]);
        tint[3] *= factor("opacity")?;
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
            colour: std::array::from_fn(|channel| self.colour[channel] * tint[channel]),
            visible: self.visible && node.flag("visible") != Some(false),
            foreground: depth.map_or(self.foreground, |depth| {
                depth.eq_ignore_ascii_case("foreground")
            }),
        })
    }
}
