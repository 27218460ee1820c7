//! The shape of an object, as corners.

use std::f64::consts::TAU;

use crate::node::XmlNode;

/// The elements that give an object a shape. Without one it is a rectangle.
pub const SHAPE_TAGS: [&str; 6] = ["capsule", "ellipse", "point", "polygon", "polyline", "text"];
const MAX_CORNERS: usize = 10_000;
const CORNERS_OF_A_CIRCLE: u8 = 32;

pub type Point = [f64; 2];

/// Where an object is and how it is turned.
#[derive(Clone, Copy)]
pub struct Transform {
    pub at: Point,
    /// Clockwise, about `at`.
    pub degrees: f64,
}

impl Transform {
    pub fn of(object: &XmlNode, offset: Point) -> Result<Self, String> {
        Ok(Self {
            at: [
                object.number("x", 0.0)? + offset[0],
                object.number("y", 0.0)? + offset[1],
            ],
            degrees: object.number("rotation", 0.0)?.rem_euclid(360.0),
        })
    }

    /// The same, turned to the nearest quarter turn.
    pub fn upright(self) -> Self {
        let degrees = (self.degrees / 90.0).round() * 90.0;
        Self { degrees, ..self }
    }

    /// Whether it is turned by whole quarter turns, give or take a slip of the mouse.
    pub fn is_upright(self) -> bool {
        (self.degrees - self.upright().degrees).abs() < 0.5
    }

    pub fn apply(self, [x, y]: Point) -> Point {
        // The system's own sine may differ in its last bit from one machine to another.
        let (mut sin, mut cos) = libm::sincos(self.degrees.to_radians());
        if self.degrees % 90.0 == 0.0 {
            (sin, cos) = (sin.round(), cos.round());
        }
        [
            self.at[0] + x * cos - y * sin,
            self.at[1] + x * sin + y * cos,
        ]
    }
}

/// The element that gives an object its shape, if it is not a rectangle.
pub fn element(object: &XmlNode) -> Option<&XmlNode> {
    (object.children.iter()).find(|child| SHAPE_TAGS.contains(&child.tag.as_str()))
}

/// The corners of an object of that size, from its position and before it is turned.
pub fn corners(object: &XmlNode, [width, height]: Point) -> Result<Vec<Point>, String> {
    let shape = element(object);
    let radius = width.min(height) / 2.0;
    Ok(match shape.map(|shape| (shape.tag.as_str(), shape)) {
        Some(("point" | "text", _)) => Vec::new(),
        Some(("ellipse", _)) => rounded([width, height], [width / 2.0, height / 2.0]),
        Some(("capsule", _)) => rounded([width, height], [radius; 2]),
        Some((_, line)) => listed(line)?,
        None => vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
    })
}

fn rounded(size: Point, radius: Point) -> Vec<Point> {
    let corner = |step: u8| {
        let turn = (f64::from(step) + 0.5) / f64::from(CORNERS_OF_A_CIRCLE);
        let (sin, cos) = libm::sincos(turn * TAU);
        [(0, cos), (1, sin)].map(|(axis, part)| {
            let half = size[axis] / 2.0;
            half + (half - radius[axis]).copysign(part) + radius[axis] * part
        })
    };
    (0..CORNERS_OF_A_CIRCLE).map(corner).collect()
}

fn listed(line: &XmlNode) -> Result<Vec<Point>, String> {
    let points = line.get("points").unwrap_or_default().split_whitespace();
    if points.clone().nth(MAX_CORNERS).is_some() {
        return Err(format!("it has more than {MAX_CORNERS} corners"));
    }
    let parse = |point: &str| {
        let pair = point
            .split_once(',')
            .and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
        pair.ok_or_else(|| format!("`{point:.20}` is not a point"))
    };
    points.map(parse).collect()
}
