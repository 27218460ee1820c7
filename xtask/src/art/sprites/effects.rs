//! The pictures of particles. `assets/sprites/effects.ron` says when they fly.

use super::{
    brush::{PAINT, drawn, shade, spell},
    sheet::{Origin, SpriteSheetArt},
};
use crate::art::{
    canvas::{Pixmap, noise},
    palette::{CLEAR, Colour, DUSK, FIRE, WHITE},
};

pub fn sheets() -> Vec<SpriteSheetArt> {
    let effect = |name| SpriteSheetArt::new(format!("effects/{name}"), Origin::Centre);
    let spelt = |frames: &[&str]| frames.iter().map(|rows| spell(rows)).collect::<Vec<_>>();
    let muzzle = [
        "...t........ .tuu..tt.... tuWWuuuuut.. uWWWWWWWWuut uWWWWWWWWuut tuWWuuuuut.. .tuu..tt.... ...t........",
        "............ ....t....... ..tuu.t..... .uWWWuuut.t. .uWWWuuut.t. ..tuu.t..... ....t....... ............",
    ];
    let twinkle = [
        "...C... ...C... ..CCC.. CCCCCCC ..CCC.. ...C... ...C...",
        "....... ...C... ...C... .CCCCC. ...C... ...C... .......",
        "....... ....... ...C... ..CCC.. ...C... ....... .......",
        "....... ....... ....... ...C... ....... ....... .......",
    ];
    vec![
        SpriteSheetArt::new("effects/muzzle", Origin::At((1, 4))).once("idle", 2, spelt(&muzzle)),
        effect("twinkle").once("idle", 4, spelt(&twinkle)),
        effect("spark").once("idle", 4, spelt(&["BCCCC", ".BCC.", "..C.."])),
        effect("speck").once("idle", 8, spelt(&["CC CB", "C. .."])),
        effect("case").looping("idle", 3, spelt(&["ue ..", "u. .d", "u. d.", ".u d."])),
        effect("debris").looping(
            "idle",
            4,
            spelt(&[
                "CCB. BBA. .A.. ....",
                ".CB. .CBA .BA. ....",
                ".... .CC. CBBA .AA.",
            ]),
        ),
        effect("puff").once(
            "idle",
            3,
            (0..6).map(|step| cloud(10, step, 6, &PAINT[1..])),
        ),
        effect("smoke").once("idle", 5, (0..8).map(|step| cloud(20, step, 8, &PAINT))),
        effect("fireball").once("idle", 3, (0..9).map(|step| fireball(28, step))),
        effect("blast").once("idle", 3, (0..9).map(|step| fireball(60, step))),
        effect("ring").once("idle", 2, (0..6).map(|step| ring(28, step))),
        effect("shockwave").once("idle", 2, (0..6).map(|step| ring(96, step))),
        effect("slash").once("idle", 3, (0..3).map(slash)),
        effect("glow").still("idle", glow()),
        effect("ember").once("idle", 3, (0..5).map(ember)),
        SpriteSheetArt::new("effects/ray", Origin::At((0, 4))).once(
            "idle",
            3,
            [7, 5, 3, 1].map(ray),
        ),
        effect("shadow").still("idle", Pixmap::radial(16, 16, |_, _| PAINT[2])),
    ]
}

/// Billows that swell, drift apart and shrink to nothing over `steps`.
fn cloud(size: i32, step: i32, steps: i32, ramp: &[Colour]) -> Pixmap {
    let age = (step as f32 + 0.5) / steps as f32;
    drawn(size, size, |cloud| {
        for billow in 0..8 {
            let chance = |seed| (noise(billow, size, seed) % 100) as f32 / 100.0;
            let (sin, cos) = (billow as f32 * 2.4).sin_cos();
            let away = size as f32 * age.sqrt() * 0.36 * (1.0 - billow as f32 / 10.0);
            let life = (1.0 - age * age * (1.0 + chance(1) * 0.5)).min(0.6 + age * 3.0);
            let across = (size as f32 * (0.36 + chance(2) * 0.14) * life) as i32;
            let place = |along: f32| (size - across) / 2 + (along * away) as i32;
            cloud.ball(place(cos), place(sin), across.max(0), across.max(0), ramp);
        }
    })
}

fn fireball(size: i32, step: i32) -> Pixmap {
    let cooling = [
        WHITE, WHITE, FIRE[3], FIRE[2], FIRE[1], FIRE[0], DUSK[2], DUSK[1], DUSK[1], DUSK[0],
    ];
    if step == 0 {
        return Pixmap::radial(size * 2 / 3, size * 2 / 3, |_, _| WHITE).centred(size, size);
    }
    let hottest = (step as usize - 1).min(6);
    let ramp: Vec<_> = cooling[hottest..hottest + 4]
        .iter()
        .rev()
        .copied()
        .collect();
    cloud(size, step, 9, &ramp)
}

fn ember(step: i32) -> Pixmap {
    let colour = [WHITE, FIRE[3], FIRE[2], FIRE[1], DUSK[2]][step as usize];
    Pixmap::radial(5 - step / 2, 6 - step, |_, _| colour).centred(6, 6)
}

/// A slice across a beam, to be stretched along it.
fn ray(width: i32) -> Pixmap {
    drawn(1, 7, |ray| {
        ray.rect(0, 3 - width / 2, 1, width, PAINT[2]);
        ray.rect(0, 3 - width / 4, 1, width / 2, WHITE);
    })
}

fn ring(size: i32, step: i32) -> Pixmap {
    let age = (step + 1) as f32 / 6.0;
    let (outer, thickness) = (age.sqrt(), (1.0 - age) * 0.14 + 2.0 / size as f32);
    Pixmap::radial(size, size, |x, y| {
        if (outer - thickness..outer).contains(&x.hypot(y)) {
            PAINT[2]
        } else {
            CLEAR
        }
    })
}

/// Light in bands, as pixel art shades.
fn glow() -> Pixmap {
    let bands = [8, 22, 44, 76, 120, 176, 240].map(|alpha| [u8::MAX, u8::MAX, u8::MAX, alpha]);
    Pixmap::radial(96, 96, |x, y| shade(&bands, 1.0 - x.hypot(y)))
}

fn slash(step: i32) -> Pixmap {
    Pixmap::radial(14, 16, |x, y| {
        let inside = (x + 0.55 - 0.17 * step as f32).hypot(y) < 1.0;
        if inside {
            CLEAR
        } else {
            shade(&[FIRE[1], FIRE[2], WHITE], 1.1 - y.abs())
        }
    })
}
