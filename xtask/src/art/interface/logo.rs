//! The title: the word in slanted slabs, with Mars for its first letter.

use crate::art::{
    canvas::{Pixmap, noise},
    palette::*,
};

const CELL: i32 = 5;
const TALL: i32 = 8 * CELL;
const RADIUS: i32 = 27;
const DEPTH: i32 = 4;

/// Digits are cells with one corner cut: 7 and 9 at the top, 1 and 3 at the bottom.
const LETTERS: [&str; 8] = [
    "7#####.##..##.#####9.######",
    "#####3.##..##.######.#####3",
    "##.....##..##.##..##.##....",
    "##.....######.#####3.#####.",
    "##.....######.####9..####3.",
    "##.....##..##.##.1#9.##....",
    "######.##..##.##..##.######",
    "1####3.##..##.##..##.#####3",
];

fn in_letters(x: i32, y: i32) -> bool {
    let x = x - (TALL - y) / 6;
    if x < 0 || !(0..TALL).contains(&y) {
        return false;
    }
    let (across, down) = (x % CELL, y % CELL);
    match LETTERS[(y / CELL) as usize]
        .as_bytes()
        .get((x / CELL) as usize)
    {
        Some(b'#') => true,
        Some(b'7') => across + down >= CELL - 1,
        Some(b'9') => across <= down,
        Some(b'1') => across >= down,
        Some(b'3') => across + down < CELL,
        _ => false,
    }
}

fn word() -> Pixmap {
    Pixmap::from_fn(29 * CELL, TALL + DEPTH, |x, y| {
        if !in_letters(x, y) {
            let behind = (1..=DEPTH).find(|step| in_letters(x, y - step));
            return behind.map_or(CLEAR, |step| OCHRE[usize::from(step < 3)]);
        }
        // Strata, as in a cliff, with a wandering edge between them.
        let level = y + (noise(x / 9, y / 10, 3) % 3) as i32;
        match level {
            _ if !in_letters(x, y - 1) || !in_letters(x - 1, y) => WHITE,
            ..12 => OCHRE[5],
            12..23 | 25 => OCHRE[4],
            23..33 | 35 => OCHRE[3],
            _ => OCHRE[2],
        }
    })
}

fn planet() -> Pixmap {
    let side = 2 * RADIUS + 1;
    let mut mask = Pixmap::new(side, side);
    mask.disc(RADIUS, RADIUS, RADIUS, WHITE);
    let mut craters = Pixmap::new(side, side);
    for (x, y, radius) in [
        (15, 22, 4),
        (35, 15, 3),
        (30, 31, 6),
        (19, 41, 3),
        (44, 27, 2),
    ] {
        craters.disc(x, y, radius, WHITE);
    }
    Pixmap::from_fn(side, side, |x, y| {
        let from_sun = ((x - 17).pow(2) + (y - 15).pow(2)).isqrt() + (x + y) % 2;
        let sunk = |x, y| i32::from(craters.get(x, y) != CLEAR);
        let relief = sunk(x - 1, y - 1).min(1 - sunk(x, y)) - sunk(x, y);
        match y {
            _ if mask.get(x, y) == CLEAR => CLEAR,
            _ if y < 4 + (noise(x / 3, 0, 7) % 3) as i32 => WHITE,
            _ => OCHRE[(4 - from_sun / 12 + relief).clamp(0, 5) as usize],
        }
    })
}

pub fn draw() -> Pixmap {
    let mut logo = Pixmap::new(224, 62);
    let (x, y) = (8 + RADIUS, 3 + RADIUS);
    // An orbit passes behind the planet and then in front of it.
    let orbit = |logo: &mut Pixmap, degrees: std::ops::Range<i32>| {
        for degree in degrees {
            let (sin, cos) = (degree as f32).to_radians().sin_cos();
            let (across, down) = (cos * 33.0, sin * 8.0 - cos * 11.0);
            logo.rect(x + across as i32, y + down as i32, 1, 2, ICE[3]);
        }
    };
    orbit(&mut logo, 180..360);
    logo.blit(&planet(), x - RADIUS, y - RADIUS);
    orbit(&mut logo, 0..180);
    logo.blit(&word(), x + RADIUS + 6, y - TALL / 2);
    logo.outlined(INK)
}
