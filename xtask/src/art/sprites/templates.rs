//! A Tiled template for each class of object, showing its sprite where it has one size.

use std::{fmt::Write, path::Path};

use anyhow::{Context, Result};

use crate::art::canvas::{Canvas, write};

const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

#[derive(Clone, Copy)]
enum Shape {
    /// The sprite of the same name as the class.
    Own,
    Sprite(&'static str),
    Point,
    Rectangle(i32, i32),
    /// A route to this offset.
    Line(i32, i32),
}

/// A name, Tiled's attributes for its type, and a value to start from.
type Property = (&'static str, &'static str, &'static str);

const TEXT: &str = r#"type="string""#;
const WHOLE: &str = r#"type="int""#;
const NUMBER: &str = r#"type="float""#;

const TARGET: Property = ("target", r#"type="object""#, "0");
const SECONDS: Property = ("seconds", NUMBER, "0");
const ROUTE: &[Property] = &[
    ("speed", WHOLE, "48"),
    ("wait_seconds", NUMBER, "1"),
    ("width", WHOLE, "48"),
];
/// Text, since no number means "never locked".
const LOCK: &[Property] = &[("enemies_allowed", TEXT, "")];

const CLASSES: &[(&[&str], Shape, &[Property])] = &[
    (
        &["start", "spawn"],
        Shape::Sprite("player"),
        &[("facing", TEXT, "right")],
    ),
    (
        &[
            "green_soldier",
            "blue_soldier",
            "sniper",
            "shield_bearer",
            "turret",
            "jumper",
            "zombie",
            "gunship",
            "warden",
        ],
        Shape::Own,
        &[
            ("facing", TEXT, "left"),
            ("skills", TEXT, "easy normal hard"),
        ],
    ),
    (
        &[
            "nest",
            "rocket",
            "checkpoint",
            "barrel",
            "lander",
            "health",
            "armour",
            "ammo",
            "coin",
            "jetpack",
        ],
        Shape::Own,
        &[],
    ),
    (&["exit", "orb"], Shape::Own, LOCK),
    (&["gate"], Shape::Own, &[("level", TEXT, "dock")]),
    (&["key"], Shape::Own, &[("color", TEXT, "red")]),
    (&["switch"], Shape::Own, &[SECONDS, TARGET]),
    (&["spring"], Shape::Own, &[("height", WHOLE, "7")]),
    (&["sign"], Shape::Own, &[("text", TEXT, "{jump} jumps.")]),
    (
        &["weapon"],
        Shape::Sprite("held/shotgun"),
        &[("kind", TEXT, "shotgun")],
    ),
    (
        &["light"],
        Shape::Point,
        &[
            ("color", r#"type="color""#, "#ffeba95c"),
            ("radius", WHOLE, "48"),
            ("style", TEXT, "steady"),
        ],
    ),
    (
        &["door"],
        Shape::Rectangle(16, 48),
        &[("close_seconds", NUMBER, "0"), ("key", TEXT, "")],
    ),
    (
        &["trigger"],
        Shape::Rectangle(48, 48),
        &[
            SECONDS,
            ("secret", r#"type="bool""#, "false"),
            TARGET,
            ("text", TEXT, ""),
        ],
    ),
    (&["block"], Shape::Rectangle(16, 16), &[]),
    (
        &["hazard"],
        Shape::Rectangle(48, 8),
        &[("damage", WHOLE, "10"), ("look", TEXT, "spikes")],
    ),
    (&["pit"], Shape::Rectangle(64, 16), &[]),
    (&["pad"], Shape::Rectangle(64, 4), &[]),
    (&["lift"], Shape::Line(0, -96), ROUTE),
    (&["platform"], Shape::Line(96, 0), ROUTE),
];

/// Writes the templates, and the tileset of their pictures.
pub fn write_all(folder: &Path, portrait: impl Fn(&str) -> Option<Canvas>) -> Result<()> {
    let mut icons = Vec::new();
    for (classes, shape, properties) in CLASSES {
        for class in *classes {
            let mut icon = |sprite: &str| -> Result<_> {
                let picture = portrait(sprite).with_context(|| format!("no sprite `{sprite}`"))?;
                picture.save(&folder.join(format!("icons/{class}.png")))?;
                let size = format!(r#"width="{}" height="{}""#, picture.width, picture.height);
                icons.push(format!(
                    r#" <tile id="{}"><image {size} source="icons/{class}.png"/></tile>"#,
                    icons.len()
                ));
                Ok((format!(r#" gid="{}" {size}"#, icons.len()), String::new()))
            };
            let (attributes, outline) = match *shape {
                Shape::Own => icon(class)?,
                Shape::Sprite(sprite) => icon(sprite)?,
                Shape::Point => (String::new(), "  <point/>\n".into()),
                Shape::Rectangle(width, height) => (
                    format!(r#" width="{width}" height="{height}""#),
                    String::new(),
                ),
                Shape::Line(x, y) => (
                    String::new(),
                    format!("  <polyline points=\"0,0 {x},{y}\"/>\n"),
                ),
            };
            let mut xml = format!("{HEADER}\n<template>\n");
            if matches!(shape, Shape::Own | Shape::Sprite(_)) {
                writeln!(xml, r#" <tileset firstgid="1" source="icons.tsx"/>"#)?;
            }
            writeln!(
                xml,
                " <object type=\"{class}\"{attributes}>\n  <properties>"
            )?;
            for (name, kind, value) in *properties {
                writeln!(
                    xml,
                    r#"   <property name="{name}" {kind} value="{value}"/>"#
                )?;
            }
            writeln!(xml, "  </properties>\n{outline} </object>\n</template>")?;
            write(&folder.join(format!("{class}.tx")), xml)?;
        }
    }
    let (count, tiles) = (icons.len(), icons.join("\n"));
    write(
        &folder.join("icons.tsx"),
        format!(
            r#"{HEADER}
<tileset version="1.8" name="icons" tilewidth="48" tileheight="128" tilecount="{count}" columns="0" objectalignment="bottom">
{tiles}
</tileset>
"#
        ),
    )
}
