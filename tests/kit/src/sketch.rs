//! Turns rows of text into a real Tiled map.

use std::{
    collections::BTreeMap,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use ochre_core::{Mode, ObjectId, SimId};
use ochre_sim::MatchSettings;

const TILES: &str = r"#-H/\_|";
/// Neighbouring marks of these classes make one rectangle.
const AREAS: [&str; 14] = [
    "door", "hazard", "pit", "block", "trigger", "pad", "conveyor", "ice", "water", "wind", "soil",
    "crumble", "camera", "dialogue",
];
/// The collision shapes of the last four of [`TILES`].
const POLYGONS: [&str; 4] = [
    "0,16 16,16 16,0",
    "0,0 0,16 16,16",
    "0,8 0,16 16,16 16,8",
    "7,0 7,16 9,16 9,0",
];
const LEGEND: [(char, &str); 11] = [
    ('P', "start"),
    ('0', "start slot=0"),
    ('1', "start slot=1"),
    ('2', "start slot=2"),
    ('g', "green_soldier"),
    ('b', "blue_soldier"),
    ('z', "zombie"),
    ('D', "door"),
    ('E', "exit"),
    ('C', "checkpoint"),
    ('X', "pit"),
];

/// Each character is a 16 px tile: `#` wall, `-` one-way, `H` ladder, `/` and `\` slopes, `_` a half
/// tile, `|` a thin wall and `.` nothing. Any other is an object that stands on that tile's bottom centre, and is named after its character.
#[derive(Clone)]
pub struct Sketch {
    rows: Vec<Vec<char>>,
    legend: BTreeMap<char, String>,
    properties: Vec<(String, String)>,
    /// Those of the match that it is played in.
    pub settings: MatchSettings,
    /// How many play it: one at first.
    pub players: usize,
    /// Further levels, by the names that `next` and gates know them by.
    others: Vec<(String, Sketch)>,
}

struct SketchObject {
    mark: char,
    /// Its first column and row, and how many it spans.
    cells: [usize; 4],
}

impl Sketch {
    /// Whitespace parts the rows, so they may be indented.
    pub fn new(rows: &str) -> Self {
        Self {
            rows: rows
                .split_whitespace()
                .map(|row| row.chars().collect())
                .collect(),
            legend: LEGEND
                .map(|(mark, object)| (mark, object.to_owned()))
                .into(),
            properties: Vec::new(),
            settings: MatchSettings::default(),
            players: 1,
            others: Vec::new(),
        }
    }

    /// Says what a character is: a class, then `name=value` properties. `@c` refers to the object
    /// drawn as `c`, `~` stands for a space, `route=0,0~32,0` makes it a polyline, and `polygon=` a
    /// polygon from its tile's top left corner.
    pub fn with(mut self, mark: char, object: &str) -> Self {
        self.legend.insert(mark, object.into());
        self
    }

    /// Gives the map a property.
    pub fn set(mut self, property: &str, value: &str) -> Self {
        self.properties.push((property.into(), value.into()));
        self
    }

    /// Turns gravity off, so that it is seen from above.
    pub fn top_down(self) -> Self {
        self.set("gravity", "false")
    }

    /// Seats that many players.
    pub fn players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Has it played in that mode.
    pub fn mode(self, mode: Mode) -> Self {
        self.settings(|settings| settings.mode = mode)
    }

    /// Changes the settings of its match.
    pub fn settings(mut self, change: impl FnOnce(&mut MatchSettings)) -> Self {
        change(&mut self.settings);
        self
    }

    /// Adds a further level, which `next` and gates know as `name`.
    pub fn beside(mut self, name: &str, other: Sketch) -> Self {
        self.others.push((name.into(), other));
        self
    }

    /// The ids of the objects drawn as `mark`, in reading order.
    pub fn ids(&self, mark: char) -> Vec<SimId> {
        let marks = (0..).zip(self.marks());
        marks
            .filter(|(_, found)| found.mark == mark)
            .map(|(index, _)| ObjectId(index).into())
            .collect()
    }

    /// Writes it as `level.tmx`, with the levels beside it and a tileset.
    pub fn save(&self, folder: &Path) -> PathBuf {
        image::RgbaImage::new(112, 16)
            .save(folder.join("tiles.png"))
            .unwrap();
        for (name, other) in &self.others {
            fs::write(folder.join(format!("{name}.tmx")), other.tmx()).unwrap();
        }
        fs::write(folder.join("level.tmx"), self.tmx()).unwrap();
        folder.join("level.tmx")
    }

    /// The text of its Tiled map.
    pub fn tmx(&self) -> String {
        let (width, height) = (self.rows[0].len(), self.rows.len());
        assert!(
            self.rows.iter().all(|row| row.len() == width),
            "the rows differ in length"
        );
        let gids = self
            .rows
            .iter()
            .flatten()
            .map(|mark| TILES.find(*mark).map_or(0, |tile| tile + 1).to_string());
        let gids = gids.collect::<Vec<_>>().join(",");
        let properties = properties(self.properties.iter().cloned());
        let shaped = |(id, points)| {
            format!(
                r#"<tile id="{id}"><objectgroup><object x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>"#
            )
        };
        let is_used = |(id, _): &(usize, _)| {
            self.rows
                .iter()
                .flatten()
                .any(|mark| TILES.find(*mark) == Some(*id))
        };
        let shapes: String = (3..).zip(POLYGONS).filter(is_used).map(shaped).collect();
        let marks = self.marks();
        let objects: String = (1..)
            .zip(&marks)
            .map(|(id, mark)| self.object(id, mark, &marks))
            .collect();
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
{properties}
<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="3" columns="3">
<image source="tiles.png" width="48" height="16"/><tile id="1" type="one_way"/><tile id="2" type="ladder"/>{shapes}
</tileset>
<layer name="solid" width="{width}" height="{height}"><data encoding="csv">{gids}</data></layer>
<objectgroup name="objects">
{objects}</objectgroup>
</map>
"#
        )
    }

    fn is_area(&self, mark: char) -> bool {
        self.legend[&mark]
            .split(' ')
            .next()
            .is_some_and(|class| AREAS.contains(&class))
    }

    fn marks(&self) -> Vec<SketchObject> {
        let mut marks = Vec::new();
        for (y, row) in self.rows.iter().enumerate() {
            for (x, &mark) in row
                .iter()
                .enumerate()
                .filter(|(_, mark)| **mark != '.' && !TILES.contains(**mark))
            {
                let continues = x > 0 && row[x - 1] == mark || y > 0 && self.rows[y - 1][x] == mark;
                let columns = row[x..].iter().take_while(|next| **next == mark).count();
                let rows = self.rows[y..]
                    .iter()
                    .take_while(|row| row[x] == mark)
                    .count();
                match self.is_area(mark) {
                    true if continues => {}
                    true => marks.push(SketchObject {
                        mark,
                        cells: [x, y, columns, rows],
                    }),
                    false => marks.push(SketchObject {
                        mark,
                        cells: [x, y, 1, 1],
                    }),
                }
            }
        }
        marks
    }

    fn object(
        &self,
        id: usize,
        SketchObject { mark, cells }: &SketchObject,
        marks: &[SketchObject],
    ) -> String {
        let [x, y, width, height] = cells.map(|tiles| tiles * 16);
        let mut words = self.legend[mark].split(' ');
        let class = words.next().unwrap();
        let mut own: BTreeMap<_, _> = words
            .map(|word| word.split_once('=').unwrap())
            .map(|(name, value)| {
                let referred = |mark: &str| {
                    marks
                        .iter()
                        .position(|other| mark.starts_with(other.mark))
                        .unwrap()
                        + 1
                };
                (
                    name.to_owned(),
                    value
                        .strip_prefix('@')
                        .map_or(value.replace('~', " "), |mark| referred(mark).to_string()),
                )
            })
            .collect();
        let (shape, inside) = match own.remove("route") {
            None if let Some(points) = own.remove("polygon") => (
                format!(r#"x="{x}" y="{y}""#),
                format!(r#"<polygon points="{points}"/>"#),
            ),
            Some(points) => (
                format!(r#"x="{}" y="{y}""#, x + 8),
                format!(r#"<polyline points="{points}"/>"#),
            ),
            None if self.is_area(*mark) => (
                format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#),
                String::new(),
            ),
            None => (
                format!(r#"x="{}" y="{}""#, x + 8, y + 16),
                "<point/>".into(),
            ),
        };
        format!(
            "<object id=\"{id}\" name=\"{mark}\" type=\"{class}\" {shape}>{}{inside}</object>\n",
            properties(own)
        )
    }
}

fn properties(pairs: impl IntoIterator<Item = (String, String)>) -> String {
    let mut xml = String::new();
    for (name, value) in pairs {
        write!(xml, r#"<property name="{name}" value="{value}"/>"#).unwrap();
    }
    format!("<properties>{xml}</properties>")
}
