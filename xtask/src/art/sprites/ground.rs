//! Ground that moves, slips, gives way or is swum in, and the machines that bring things to it.

use std::f32::consts::TAU;

use super::{
    brush::{drawn, stripes},
    sheet::{Origin, SpriteSheetArt},
};
use crate::art::{
    canvas::{Pixmap, noise},
    palette::{CLEAR, Colour, DUSK, FIRE, ICE, INK, OCHRE, STEEL, WHITE},
};

pub fn sheets() -> Vec<SpriteSheetArt> {
    let sliced = |name, margins: (i32, i32, i32, i32)| {
        SpriteSheetArt::new(name, Origin::Feet(0)).with(format!("slice: {margins:?}"))
    };
    let flowing = |name, length, draw: fn(i32) -> Pixmap| {
        let sheet = sliced(name, (0, 0, 0, 0)).with("flows: true");
        let upright = (0..length).map(|step| transposed(&draw(step)));
        sheet
            .looping("idle", 1, (0..length).map(draw))
            .looping("upright", 1, upright)
    };
    let standing = |name| SpriteSheetArt::new(name, Origin::Feet(1));
    vec![
        sliced("conveyor", (8, 5, 8, 3))
            .with("flows: true")
            .looping("idle", 1, (0..8).map(conveyor)),
        flowing("above/conveyor", 16, belt_from_above),
        flowing("wind", 42, wind).still("off", Pixmap::new(42, 42)),
        sliced("ice", (2, 4, 2, 2)).still("idle", ice(true)),
        sliced("above/ice", (2, 2, 2, 2)).still("idle", ice(false)),
        sliced("water", (0, 4, 0, 0))
            .looping("idle", 6, (0..16).map(water))
            .still("off", Pixmap::new(32, 36)),
        sliced("soil", (0, 0, 0, 0)).still("idle", soil()),
        sliced("crumble", (0, 0, 0, 0))
            .still("idle", slab(false, 0))
            .looping("on", 2, [0, 1].map(|shake| slab(true, shake)))
            .still("off", slab_outline()),
        sliced("above/crumble", (0, 0, 0, 0))
            .still("idle", paving(false))
            .still("on", paving(true))
            .still("off", Pixmap::from_fn(16, 16, |_, _| INK)),
        standing("teleporter")
            .with("glow: (radius: 22, colour: \"#6cc9e338\")")
            .looping("on", 5, (0..6).map(|step| teleporter(Some(step))))
            .still("off", teleporter(None)),
        standing("spawner").still("off", hatch(None)).looping(
            "on",
            10,
            [FIRE[1], FIRE[3]].map(|lamp| hatch(Some(lamp))),
        ),
    ]
}

fn transposed(picture: &Pixmap) -> Pixmap {
    Pixmap::from_fn(picture.height, picture.width, |x, y| picture.get(y, x))
}

fn clear([red, green, blue, _]: Colour, alpha: u8) -> Colour {
    [red, green, blue, alpha]
}

fn conveyor(step: i32) -> Pixmap {
    drawn(32, 16, |belt| {
        belt.rect(0, 0, 32, 16, INK);
        belt.rect(1, 4, 30, 8, STEEL[1]);
        for x in 1..31 {
            let tread = |along: i32| along.rem_euclid(8) < 3;
            belt.rect(x, 0, 1, 1, if tread(x - step) { WHITE } else { STEEL[4] });
            belt.rect(x, 1, 1, 2, if tread(x - step) { FIRE[3] } else { STEEL[2] });
            belt.rect(
                x,
                13,
                1,
                2,
                if tread(x + step) { OCHRE[2] } else { STEEL[1] },
            );
        }
        let (sin, cos) = (step as f32 / 8.0 * TAU / 2.0).sin_cos();
        let spoke = ((cos * 2.4).round() as i32, (sin * 2.4).round() as i32);
        for x in [4, 12, 20, 27] {
            belt.disc(x, 8, 3, STEEL[3]);
            belt.line(
                (x - spoke.0, 8 - spoke.1),
                (x + spoke.0, 8 + spoke.1),
                STEEL[0],
            );
        }
    })
}

fn belt_from_above(step: i32) -> Pixmap {
    Pixmap::from_fn(16, 16, |x, y| match ((x - step).rem_euclid(16), y) {
        (_, 0) => INK,
        (0, _) => STEEL[0],
        (1, _) => STEEL[2],
        (7 | 8, 5..=11) => OCHRE[3],
        _ => STEEL[1],
    })
}

fn wind(step: i32) -> Pixmap {
    Pixmap::from_fn(42, 42, |x, y| {
        let along = (x - step - noise(0, y, 11) as i32 % 42).rem_euclid(42);
        match y % 7 == 3 && along < 14 {
            true => clear(WHITE, 30 + along as u8 * 7),
            false => CLEAR,
        }
    })
}

fn ice(has_top: bool) -> Pixmap {
    Pixmap::from_fn(20, if has_top { 22 } else { 20 }, |x, y| match (x, y) {
        (_, 0) if has_top => WHITE,
        (_, 21) => INK,
        (0 | 19, _) | (_, 0 | 20) => ICE[1],
        (_, 19) if !has_top => ICE[1],
        (_, 1 | 2) => ICE[4],
        _ => match (x + y) % 16 {
            0 | 1 | 4 => ICE[4],
            9..=13 => ICE[2],
            _ => ICE[3],
        },
    })
}

fn water(step: i32) -> Pixmap {
    Pixmap::from_fn(32, 36, |x, y| {
        let surface = 1 + ((x + step) as f32 / 16.0 * TAU).sin().round() as i32;
        let glints = y > 4 && noise((x + step * 2) % 32 / 4, y, 4).is_multiple_of(37);
        match y - surface {
            ..0 => CLEAR,
            0 => clear(ICE[4], 220),
            _ if glints => clear(ICE[3], 110),
            _ => clear(ICE[1], 120),
        }
    })
}

fn soil() -> Pixmap {
    Pixmap::from_fn(16, 16, |x, y| {
        let is_pebble = |y: i32| noise(x / 2, y.rem_euclid(16), 21).is_multiple_of(9);
        match noise(x, y, 8) % 7 {
            _ if is_pebble(y) => OCHRE[5],
            _ if is_pebble(y - 1) => OCHRE[2],
            0 => OCHRE[4],
            _ => OCHRE[3],
        }
    })
}

fn cracks(canvas: &mut Pixmap, height: i32) {
    for [from, bend, to] in [
        [(4, 0), (6, 3), (3, height)],
        [(12, 0), (10, 4), (13, height)],
    ] {
        canvas.line(from, bend, INK);
        canvas.line(bend, to, INK);
    }
}

fn slab(is_cracked: bool, shake: i32) -> Pixmap {
    let slab = drawn(16, 16, |slab| {
        slab.rect(0, 0, 16, 8, INK);
        slab.plate(0, 0, 15, 7, &OCHRE[2..]);
        slab.stamp(2, 7, "#cb#...#bb#. .##.....##..");
        slab.line((7, 1), (8, 3), OCHRE[1]);
        slab.line((8, 3), (6, 5), OCHRE[1]);
        if is_cracked {
            cracks(slab, 7);
        }
    });
    slab.shifted(0, shake)
}

fn slab_outline() -> Pixmap {
    Pixmap::from_fn(16, 16, |x, y| {
        if y == 0 && x % 4 < 2 {
            clear(WHITE, 110)
        } else {
            CLEAR
        }
    })
}

fn paving(is_cracked: bool) -> Pixmap {
    drawn(16, 16, |tile| {
        tile.rect(0, 0, 16, 16, INK);
        tile.plate(0, 0, 15, 15, &OCHRE[1..]);
        tile.line((6, 5), (9, 9), OCHRE[0]);
        if is_cracked {
            cracks(tile, 15);
        }
    })
}

fn teleporter(step: Option<i32>) -> Pixmap {
    let booth = drawn(26, 38, |booth| {
        let field = Pixmap::from_fn(16, 27, |x, y| {
            match step.map(|step| (y + step + (x - 8).abs() / 3) % 6) {
                Some(0) => ICE[4],
                Some(1) => ICE[3],
                Some(2 | 5) => ICE[2],
                Some(_) => ICE[1],
                None => STEEL[0],
            }
        });
        booth.blit(&field, 5, 6);
        for x in [3, 20] {
            booth.plate(x, 5, 3, 29, &STEEL[2..]);
        }
        booth.plate(1, 1, 24, 6, &STEEL[2..]);
        booth.plate(1, 33, 24, 4, &STEEL[2..]);
        booth.stamp(10, 3, if step.is_some() { "klWWlk" } else { "011110" });
    });
    booth.outlined(INK)
}

fn hatch(lamp: Option<Colour>) -> Pixmap {
    let hatch = drawn(28, 33, |hatch| {
        hatch.plate(1, 4, 26, 28, &STEEL[1..]);
        hatch.blit(&stripes(22, 3), 3, 6);
        hatch.rect(
            5,
            10,
            18,
            22,
            if lamp.is_some() { DUSK[0] } else { STEEL[0] },
        );
        let shut = if lamp.is_some() { 3 } else { 22 };
        for y in (10..10 + shut).step_by(3) {
            hatch.rect(5, y, 18, 2.min(32 - y), STEEL[2]);
        }
        hatch.rect(11, 1, 6, 3, lamp.unwrap_or(FIRE[0]));
    });
    hatch.outlined(INK)
}
