//! Files for the hosts to play with.

use std::{fmt::Write, fs};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Lab;

/// What a restless player holds on a tick, and their aim in degrees. The aim changes every tick.
pub fn restless(host: u8, tick: u32) -> (&'static str, u32) {
    let moves = [
        "right",
        "right jump",
        "left",
        "left fire",
        "left jump",
        "right fire",
    ];
    let phase = tick + 17 * u32::from(host);
    (moves[phase as usize / 23 % moves.len()], phase * 7 % 360)
}

/// A level that is one bare floor, for objects to stand on. Players start 40 px from its left end.
pub struct Hall {
    width: u32,
    properties: String,
    objects: Vec<String>,
}

impl Hall {
    const HEIGHT: u32 = 12;

    /// A hall of `width` tiles.
    pub fn new(width: u32) -> Self {
        let (properties, objects) = Default::default();
        Self {
            width,
            properties,
            objects,
        }
        .with("start", 40, None)
    }

    /// Names the level that follows it.
    pub fn next(mut self, level: &str) -> Self {
        self.properties = properties(("next", level));
        self
    }

    /// Adds an object `x` px from the left, with or without a property.
    pub fn with(mut self, class: &str, x: u32, property: Option<(&str, &str)>) -> Self {
        let (id, y) = (self.objects.len() + 1, 16 * Self::HEIGHT);
        let inside = property.map(properties).unwrap_or_default();
        let object = format!(
            r#"<object id="{id}" type="{class}" x="{x}" y="{y}">{inside}<point/></object>"#
        );
        self.objects.push(object);
        self
    }

    /// The text of its `.tmx` file.
    pub fn tmx(&self) -> String {
        let size = format!(r#"width="{}" height="{}""#, self.width, Self::HEIGHT);
        let cells = vec!["0"; (self.width * Self::HEIGHT) as usize].join(",");
        let (properties, objects) = (&self.properties, self.objects.concat());
        format!(
            r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">{properties}
                 <layer name="solid" {size}><data encoding="csv">{cells}</data></layer>
                 <objectgroup>{objects}</objectgroup>
               </map>"#
        )
    }
}

fn properties((name, value): (&str, &str)) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

impl Lab {
    /// Writes a file in the lab's folder, where commands run.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let file = self.folder().join(name);
        fs::create_dir_all(file.parent().unwrap_or(self.folder())).expect("the folder is writable");
        fs::write(file, contents).expect("the folder is writable");
    }

    /// Writes `heavy.tmx`, a hall whose tileset is a picture of noise, of about so many bytes.
    pub fn write_heavy_level(&self, bytes: u32) {
        let side = (bytes / 3).isqrt() / 16 * 16;
        let mut noise = vec![0; (3 * side * side) as usize];
        ChaCha8Rng::seed_from_u64(0).fill_bytes(&mut noise);
        let path = self.folder().join("noise.png");
        image::save_buffer(path, &noise, side, side, image::ColorType::Rgb8)
            .expect("the folder is writable");
        let (columns, size) = (side / 16, format!(r#"width="{side}" height="{side}""#));
        let tileset = format!(
            r#"<tileset firstgid="1" name="noise" tilewidth="16" tileheight="16" columns="{columns}" tilecount="{}"><image source="noise.png" {size}/></tileset><layer "#,
            columns * columns
        );
        let map = Hall::new(60).tmx().replacen("<layer ", &tileset, 1);
        self.write("heavy.tmx", map.replacen(r#"csv">0"#, r#"csv">1"#, 1));
    }

    /// The option that has `host` move and aim constantly for five minutes.
    pub fn restless(&self, host: u8) -> String {
        let mut script = String::new();
        for tick in 0..5 * 60 * 60 {
            let (held, aim) = restless(host, tick);
            writeln!(script, "{tick} 0 {held} aim={aim}").expect("a string grows");
        }
        self.write(&format!("script{host}"), script);
        format!("--script script{host}")
    }
}
