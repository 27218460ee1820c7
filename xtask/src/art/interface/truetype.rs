//! Packs pixel glyphs into a TrueType file, one square contour to a pixel.
//!
//! The font crates are large, and every task of this tool would wait for them to compile.

use std::collections::BTreeMap;

use super::font::Glyph;

/// Font units to a pixel.
const UNIT: i32 = 64;
/// Pixels above and below the baseline. Together they are the size at which the font is sharp.
const ASCENT: i32 = 10;
const DESCENT: i32 = 2;

fn words(values: &[i32]) -> Vec<u8> {
    let word = |value: &i32| (*value as u16).to_be_bytes();
    values.iter().flat_map(word).collect()
}

fn longs(values: &[usize]) -> Vec<u8> {
    let long = |value: &usize| (*value as u32).to_be_bytes();
    values.iter().flat_map(long).collect()
}

fn outline(glyph: &Glyph) -> Vec<u8> {
    let squares = glyph.pixels.len() as i32;
    if squares == 0 {
        return Vec::new();
    }
    let corners = |&(x, y): &(i32, i32)| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]];
    let points: Vec<_> = glyph.pixels.iter().flat_map(corners).collect();
    let steps = |axis: usize| {
        let before = [[0, 0]].iter().chain(&points);
        let step = |(to, from): (&[i32; 2], &[i32; 2])| (to[axis] - from[axis]) * UNIT;
        words(&points.iter().zip(before).map(step).collect::<Vec<_>>())
    };
    let bounds = [0, -DESCENT, glyph.width, ASCENT].map(|edge| edge * UNIT);
    let ends: Vec<_> = (0..squares).map(|square| 4 * square + 3).collect();
    let (no_instructions, on_curve) = (words(&[0]), vec![1; points.len()]);
    let header = [words(&[squares]), words(&bounds), words(&ends)].concat();
    [header, no_instructions, on_curve, steps(0), steps(1)].concat()
}

/// A format 12 table with a range for each character.
fn character_map(glyphs: &BTreeMap<char, Glyph>) -> Vec<u8> {
    let ranges = (1..)
        .zip(glyphs.keys())
        .flat_map(|(index, name)| longs(&[*name as usize, *name as usize, index]));
    let sizes = longs(&[16 + 12 * glyphs.len(), 0, glyphs.len()]);
    [words(&[0, 1, 3, 10, 0, 12, 12, 0]), sizes, ranges.collect()].concat()
}

/// The family, style, full and PostScript names.
fn names(family: &str) -> Vec<u8> {
    let (mut records, mut text) = (words(&[0, 4, 6 + 4 * 12]), Vec::new());
    for (id, name) in [(1, family), (2, "Regular"), (4, family), (6, family)] {
        let place = [2 * name.len() as i32, text.len() as i32];
        records.extend(words(&[3, 1, 0x409, id, place[0], place[1]]));
        text.extend(name.encode_utf16().flat_map(u16::to_be_bytes));
    }
    [records, text].concat()
}

/// The file. Characters that `glyphs` lacks show as its replacement character.
pub fn encode(family: &str, glyphs: &BTreeMap<char, Glyph>) -> Vec<u8> {
    let (mut outlines, mut offsets, mut metrics) = (Vec::new(), vec![0], Vec::new());
    let placeholder = &glyphs[&char::REPLACEMENT_CHARACTER];
    for glyph in [placeholder].into_iter().chain(glyphs.values()) {
        outlines.extend(outline(glyph));
        offsets.push(outlines.len());
        metrics.extend(words(&[(glyph.width + 1) * UNIT, 0]));
    }
    let count = glyphs.len() as i32 + 1;
    let (up, down, em) = (ASCENT * UNIT, -DESCENT * UNIT, (ASCENT + DESCENT) * UNIT);
    let head = [
        words(&[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, em]),
        vec![0; 16],
        words(&[0, down, em, up, 0, ASCENT + DESCENT, 2, 1, 0]),
    ];
    let horizontal = [
        1, 0, up, down, 0, em, 0, 0, em, 1, 0, 0, 0, 0, 0, 0, 0, count,
    ];
    let limits = [1, 0, count, 256, 64, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0];
    assemble(&[
        (b"cmap", character_map(glyphs)),
        (b"glyf", outlines),
        (b"head", head.concat()),
        (b"hhea", words(&horizontal)),
        (b"hmtx", metrics),
        (b"loca", longs(&offsets)),
        (b"maxp", words(&limits)),
        (b"name", names(family)),
        (b"post", longs(&[0x3_0000, 0, 0, 0, 0, 0, 0, 0])),
    ])
}

fn assemble(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let count = tables.len() as i32;
    let search = 16 << count.ilog2();
    let mut file = words(&[
        1,
        0,
        count,
        search,
        count.ilog2() as i32,
        16 * count - search,
    ]);
    let mut body = Vec::new();
    for (tag, table) in tables {
        let start = body.len();
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
        let sum = (body[start..].as_chunks().0.iter()).fold(0_u32, |sum, long| {
            sum.wrapping_add(u32::from_be_bytes(*long))
        });
        file.extend(*tag);
        file.extend(longs(&[
            sum as usize,
            12 + 16 * tables.len() + start,
            table.len(),
        ]));
    }
    [file, body].concat()
}
