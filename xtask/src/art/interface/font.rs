//! The pixel font's glyphs: those drawn in `glyphs.txt`, and those put together from them.

use std::collections::BTreeMap;

/// Rows from the top of a capital to the baseline.
const CAP_HEIGHT: i32 = 7;

/// Letters that look like another, and then those others.
const TWINS: (&str, &str) = (
    "АВЕКМНОРСТХЅІЈаеорсухѕіјĐћĸ‘’“”\u{a0}",
    "ABEKMHOPCTXSIJaeopcyxsijÐħк''\"\" ",
);

/// A mark's rows, the letters that carry it, and those letters without it.
type Accent = (&'static [&'static str], &'static str, &'static str);

const ABOVE: [Accent; 10] = [
    (&["#..", ".#."], "ÀÈÌÒÙàèìòùЀЍѐѝ", "AEIOUaeıouЕИеи"),
    (
        &["..#", ".#."],
        "ÁÉÍÓÚÝáéíóúýĆćĹĺŃńŔŕŚśŹźЃѓЌќ",
        "AEIOUYaeıouyCcLlNnRrSsZzГгКк",
    ),
    (
        &[".#.", "#.#"],
        "ÂÊÎÔÛâêîôûĈĉĜĝĤĥĴĵŜŝŴŵŶŷ",
        "AEIOUaeıouCcGgHhJȷSsWwYy",
    ),
    (&[".#.#", "#.#."], "ÃÑÕãñõĨĩŨũ", "ANOanoIıUu"),
    (&["#.#"], "ÄËÏÖÜŸäëïöüÿЁёЇї", "AEIOUYaeıouyEeIı"),
    (&["###", "#.#"], "ÅåŮů", "AaUu"),
    (&["###"], "ĀāĒēĪīŌōŪū", "AaEeIıOoUu"),
    (
        &["#.#", ".#."],
        "ČčĎďĚěĽľŇňŘřŠšŤťŽžĂăĔĕĞğĬĭŎŏŬŭЙйЎў",
        "CcDdEeLlNnRrSsTtZzAaEeGgIıOoUuИиУy",
    ),
    (&["#"], "ĊċĖėĠġİŻżĿŀģ", "CcEeGgIZzLlg"),
    (&[".#.#", "#..#"], "ŐőŰű", "OoUu"),
];

const BELOW: [Accent; 2] = [
    (
        &[".#.", "##."],
        "ÇçŞşŢţȘșȚțĢĶķĻļŅņŖŗ",
        "CcSsTtSsTtGKkLlNnRr",
    ),
    (&["..#.", "..##"], "ĄąĘęĮįŲų", "AaEeIiUu"),
];

/// One character's pixels, with y up from the baseline.
#[derive(Clone)]
pub struct Glyph {
    pub width: i32,
    pub pixels: Vec<(i32, i32)>,
}

impl Glyph {
    /// Reads rows of `#` and `.`, the first of which is at height `top`.
    fn from_rows(rows: &[&str], top: i32) -> Self {
        let pixels = (0..).zip(rows).flat_map(|(down, row)| {
            let inked = (0..).zip(row.chars()).filter(|(_, mark)| *mark == '#');
            inked.map(move |(x, _)| (x, top - down))
        });
        Self {
            width: rows[0].len() as i32,
            pixels: pixels.collect(),
        }
    }

    /// Centres `mark` on this glyph, which widens if it is the narrower.
    fn with(&self, mark: &Glyph) -> Self {
        let width = self.width.max(mark.width);
        let pixels = [self, mark].into_iter().flat_map(|part| {
            let shift = (width - part.width + 1) / 2;
            part.pixels.iter().map(move |(x, y)| (x + shift, *y))
        });
        Self {
            width,
            pixels: pixels.collect(),
        }
    }

    fn top(&self) -> i32 {
        self.pixels.iter().map(|(_, y)| *y).max().unwrap_or(0)
    }
}

/// Every character that the font has.
pub fn glyphs() -> BTreeMap<char, Glyph> {
    let mut glyphs = BTreeMap::from([(' ', Glyph::from_rows(&[".."], 0))]);
    for block in include_str!("glyphs.txt").split("\n\n") {
        let lines: Vec<Vec<&str>> = block.lines().map(|row| row.split(' ').collect()).collect();
        for (column, name) in lines[0].concat().chars().enumerate() {
            let rows: Vec<_> = lines[1..].iter().map(|line| line[column]).collect();
            glyphs.insert(name, Glyph::from_rows(&rows, CAP_HEIGHT - 1));
        }
    }
    let mut derive = |names: &str, bases: &str, change: &dyn Fn(&Glyph) -> Glyph| {
        assert_eq!(names.chars().count(), bases.chars().count(), "{names}");
        for (name, base) in names.chars().zip(bases.chars()) {
            glyphs.insert(name, change(&glyphs[&base]));
        }
    };
    derive(TWINS.0, TWINS.1, &Glyph::clone);
    for (mark, names, bases) in ABOVE {
        let lift = 1 + mark.len() as i32;
        derive(names, bases, &|base| {
            base.with(&Glyph::from_rows(mark, base.top() + lift))
        });
    }
    for (mark, names, bases) in BELOW {
        derive(names, bases, &|base| base.with(&Glyph::from_rows(mark, -1)));
    }
    glyphs
}
