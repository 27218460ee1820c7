//! A Tiled template for each class of object, showing its sprite where it has one size.

use std::{fmt::Write, path::Path};

use anyhow::{Context, Result};

use crate::art::canvas::{Pixmap, write};

const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

#[derive(Clone, Copy)]
enum TemplateShape {
    /// The sprite of the same name as the class.
    Own,
    /// The same, flipped to face left.
    Enemy,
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
const FLAG: &str = r#"type="bool""#;
const SECOND_TARGET: Property = ("target2", TARGET.1, "0");
const NEEDS: Property = ("needs", TEXT, "any");
const INVERTED: Property = ("inverted", FLAG, "false");
const DIRECTION: Property = ("direction", TEXT, "right");
/// Added to a tile's id, it flips the tile to face left.
const FLIPPED: usize = 1 << 31;
const ROUTE: &[Property] = &[
    ("speed", WHOLE, "48"),
    ("wait_seconds", NUMBER, "1"),
    ("width", WHOLE, "48"),
];
/// Text, since no number means "never locked".
const LOCK: &[Property] = &[("enemies_allowed", TEXT, "")];

const CLASSES: &[(&[&str], TemplateShape, &[Property])] = &[
    (&["start", "spawn"], TemplateShape::Sprite("player"), &[]),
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
        TemplateShape::Enemy,
        &[("skills", TEXT, "easy normal hard"), TARGET],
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
        TemplateShape::Own,
        &[],
    ),
    (&["exit", "orb"], TemplateShape::Own, LOCK),
    (&["gate"], TemplateShape::Own, &[("level", TEXT, "dock")]),
    (&["key"], TemplateShape::Own, &[("color", TEXT, "red")]),
    (
        &["switch"],
        TemplateShape::Own,
        &[SECONDS, TARGET, ("toggles", FLAG, "false")],
    ),
    (&["spring"], TemplateShape::Own, &[("height", WHOLE, "7")]),
    (
        &["sign"],
        TemplateShape::Own,
        &[("text", TEXT, "{jump} jumps.")],
    ),
    (
        &["weapon"],
        TemplateShape::Sprite("held/shotgun"),
        &[("kind", TEXT, "shotgun")],
    ),
    (
        &["light"],
        TemplateShape::Point,
        &[
            ("color", r#"type="color""#, "#ffeba95c"),
            ("radius", WHOLE, "48"),
            ("style", TEXT, "steady"),
        ],
    ),
    (
        &["door"],
        TemplateShape::Rectangle(16, 48),
        &[
            ("close_seconds", NUMBER, "0"),
            INVERTED,
            ("key", TEXT, ""),
            NEEDS,
        ],
    ),
    (
        &["trigger"],
        TemplateShape::Rectangle(48, 48),
        &[
            INVERTED,
            SECONDS,
            ("secret", FLAG, "false"),
            TARGET,
            SECOND_TARGET,
            ("text", TEXT, ""),
        ],
    ),
    (&["block"], TemplateShape::Rectangle(16, 16), &[]),
    (
        &["hazard"],
        TemplateShape::Rectangle(48, 8),
        &[("damage", WHOLE, "10"), ("look", TEXT, "spikes")],
    ),
    (&["pit"], TemplateShape::Rectangle(64, 16), &[]),
    (&["pad"], TemplateShape::Rectangle(64, 4), &[]),
    (&["lift"], TemplateShape::Line(0, -96), ROUTE),
    (&["platform"], TemplateShape::Line(96, 0), ROUTE),
    (
        &["conveyor"],
        TemplateShape::Rectangle(96, 16),
        &[DIRECTION, ("speed", WHOLE, "60")],
    ),
    (
        &["wind"],
        TemplateShape::Rectangle(96, 64),
        &[DIRECTION, ("speed", WHOLE, "90")],
    ),
    (&["ice", "crumble"], TemplateShape::Rectangle(64, 16), &[]),
    (&["water", "soil"], TemplateShape::Rectangle(64, 48), &[]),
    (&["camera"], TemplateShape::Rectangle(640, 360), &[]),
    (
        &["teleporter"],
        TemplateShape::Own,
        &[("to", TARGET.1, "0")],
    ),
    (
        &["spawner"],
        TemplateShape::Own,
        &[TARGET, ("waves", TEXT, "zombie 3; zombie 3, jumper 2")],
    ),
    (
        &["dialogue"],
        TemplateShape::Rectangle(48, 48),
        &[TARGET, ("text", TEXT, "Radio: Do you read me?")],
    ),
    (
        &["delay"],
        TemplateShape::Point,
        &[
            ("repeats", FLAG, "false"),
            SECONDS,
            TARGET,
            SECOND_TARGET,
            ("wait_seconds", NUMBER, "1"),
        ],
    ),
    (
        &["counter"],
        TemplateShape::Point,
        &[("count", WHOLE, "2"), SECONDS, TARGET, SECOND_TARGET],
    ),
    (&["toggle"], TemplateShape::Point, &[TARGET, SECOND_TARGET]),
];

/// Writes the templates, and the tileset of their pictures.
pub fn write_all(folder: &Path, portrait: impl Fn(&str) -> Option<Pixmap>) -> Result<()> {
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
                let flip = if matches!(shape, TemplateShape::Enemy) {
                    FLIPPED
                } else {
                    0
                };
                Ok((
                    format!(r#" gid="{}" {size}"#, icons.len() + flip),
                    String::new(),
                ))
            };
            let (attributes, outline) = match *shape {
                TemplateShape::Own | TemplateShape::Enemy => icon(class)?,
                TemplateShape::Sprite(sprite) => icon(sprite)?,
                TemplateShape::Point => (String::new(), "  <point/>\n".into()),
                TemplateShape::Rectangle(width, height) => (
                    format!(r#" width="{width}" height="{height}""#),
                    String::new(),
                ),
                TemplateShape::Line(x, y) => (
                    String::new(),
                    format!("  <polyline points=\"0,0 {x},{y}\"/>\n"),
                ),
            };
            let mut xml = format!("{HEADER}\n<template>\n");
            if matches!(
                shape,
                TemplateShape::Own | TemplateShape::Enemy | TemplateShape::Sprite(_)
            ) {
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
