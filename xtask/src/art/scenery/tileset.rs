//! Packs terrains, fixtures and props into one picture, and describes it to Tiled.

use std::{fmt::Write, path::Path};

use anyhow::Result;

use super::{
    materials::{self, Material},
    shapes::Tones,
    slopes::{self, ShapedTiles},
    terrain::{TILE, TileOutline},
};
use crate::art::{
    canvas::{Pixmap, write},
    palette::{CLEAR, INK},
};

const COLUMNS: i32 = 16;
const TERRAINS: [&str; 7] = [
    "Rock",
    "Wall",
    "Back rock",
    "Back wall",
    "Top-down wall",
    "Top-down ground",
    "Top-down deck",
];

/// A named picture of whole tiles, to stamp on a scenery layer.
pub type Prop = (&'static str, Pixmap);

/// Terrains and fixtures have the same tile ids in every area, so a map can swap tilesets.
pub struct TilesetArt {
    /// In the order of [`TERRAINS`].
    pub terrains: [Material; 7],
    /// The colours of platforms and ladders.
    pub fixtures: Tones,
    pub props: Vec<Prop>,
}

impl TilesetArt {
    pub fn save(&self, name: &str, folder: &Path) -> Result<()> {
        let mut sheet = TilePacker::default();
        let mut terrains = String::new();
        for (terrain, material) in TERRAINS.iter().zip(&self.terrains) {
            sheet.add_terrain(terrain, material, &mut terrains)?;
        }
        sheet.add_terrain("Deep rock", &materials::depths(), &mut terrains)?;
        for (class, picture) in fixtures(self.fixtures) {
            let id = sheet.add(picture);
            writeln!(sheet.tiles, r#" <tile id="{id}" type="{class}"/>"#)?;
        }
        for (prop, picture) in &self.props {
            let stamp = format!("{prop} {}x{}", picture.width / TILE, picture.height / TILE);
            let id = sheet.add(picture.clone());
            let property = format!(r#"<property name="stamp" value="{stamp}"/>"#);
            writeln!(
                sheet.tiles,
                r#" <tile id="{id}"><properties>{property}</properties></tile>"#
            )?;
        }
        for material in &self.terrains[..2] {
            let ShapedTiles { picture, polygons } = slopes::of(material);
            let first = sheet.add(picture);
            for (column, points) in polygons {
                let shape =
                    format!(r#"<object id="1" x="0" y="0"><polygon points="{points}"/></object>"#);
                writeln!(
                    sheet.tiles,
                    r#" <tile id="{}"><objectgroup draworder="index">{shape}</objectgroup></tile>"#,
                    first + column
                )?;
            }
        }
        let picture = sheet.picture();
        let (width, height, tiles) = (picture.width, picture.height, sheet.tiles);
        let count = COLUMNS * height / TILE;
        picture.save(&folder.join(format!("{name}.png")))?;
        write(
            &folder.join(format!("{name}.tsx")),
            format!(
                r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="{name}" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{count}" columns="{COLUMNS}">
 <image source="{name}.png" width="{width}" height="{height}"/>
{tiles} <wangsets>
{terrains} </wangsets>
</tileset>
"#
            ),
        )
    }
}

#[derive(Default)]
struct TilePacker {
    /// Each picture with the id of its top left tile.
    pictures: Vec<(i32, Pixmap)>,
    taken: std::collections::BTreeSet<i32>,
    /// The `<tile>` elements so far.
    tiles: String,
}

impl TilePacker {
    /// Puts a picture in the first place where it fits, and returns the id of its first tile.
    fn add(&mut self, picture: Pixmap) -> i32 {
        let (columns, rows) = (picture.width / TILE, picture.height / TILE);
        let cells =
            |id: i32| (0..columns * rows).map(move |at| id + at / columns * COLUMNS + at % columns);
        let mut id = 0;
        while id % COLUMNS + columns > COLUMNS || cells(id).any(|cell| self.taken.contains(&cell)) {
            id += 1;
        }
        self.taken.extend(cells(id));
        self.pictures.push((id, picture));
        id
    }

    fn add_terrain(&mut self, name: &str, material: &Material, xml: &mut String) -> Result<()> {
        let icon = self.taken.len() + 46;
        writeln!(
            xml,
            r#"  <wangset name="{name}" type="mixed" tile="{icon}">"#
        )?;
        writeln!(
            xml,
            r##"   <wangcolor name="{name}" color="#d17a3e" tile="{icon}" probability="1"/>"##
        )?;
        for shape in TileOutline::all() {
            let id = self.add(Pixmap::from_fn(TILE, TILE, |x, y| material(shape, x, y)));
            writeln!(
                xml,
                r#"   <wangtile tileid="{id}" wangid="{}"/>"#,
                shape.wang_id()
            )?;
            if shape.probability() < 1.0 {
                writeln!(
                    self.tiles,
                    r#" <tile id="{id}" probability="{}"/>"#,
                    shape.probability()
                )?;
            }
        }
        Ok(writeln!(xml, "  </wangset>")?)
    }

    fn picture(&self) -> Pixmap {
        let rows = self.taken.last().map_or(0, |id| id / COLUMNS + 1);
        let mut sheet = Pixmap::new(COLUMNS * TILE, rows * TILE);
        for (id, picture) in &self.pictures {
            sheet.blit(picture, id % COLUMNS * TILE, id / COLUMNS * TILE);
        }
        sheet
    }
}

/// A platform's left end, middle and right end, then a ladder's top and length.
fn fixtures([dark, mid, light]: Tones) -> [(&'static str, Pixmap); 5] {
    let platform = |end: bool| {
        Pixmap::from_fn(TILE, TILE, |x, y| match y {
            0..=4 if end && x == 0 => INK,
            0 => light,
            2 if x % 4 == 2 => dark,
            1 | 2 => mid,
            3 => dark,
            4 => INK,
            5..=8 if end && x >= 2 && x + y < 12 => {
                if x == 2 || x + y == 11 {
                    INK
                } else {
                    dark
                }
            }
            _ => CLEAR,
        })
    };
    let ladder = Pixmap::from_fn(TILE, TILE, |x, y| match (x, y % 4) {
        (1 | 14, _) | (4..=11, 2) => INK,
        (2 | 12, _) => mid,
        (3 | 13, _) => dark,
        (4..=11, 1) => light,
        _ => CLEAR,
    });
    let mut top = ladder.clone();
    top.blit(&platform(false), 0, 0);
    [
        ("one_way", platform(true)),
        ("one_way", platform(false)),
        ("one_way", platform(true).mirrored()),
        ("ladder", top),
        ("ladder", ladder),
    ]
}
