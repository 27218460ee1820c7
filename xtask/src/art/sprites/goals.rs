//! Where a level leads: exits, gates and the orb.

use std::f32::consts::TAU;

use super::{
    brush::{drawn, shade, spell, stripes},
    sheet::{Origin, SpriteSheetArt},
};
use crate::art::{
    canvas::Pixmap,
    palette::{CLEAR, Colour, FIRE, ICE, INK, MOSS, OCHRE, STEEL, WHITE},
};

const STEPS: i32 = 8;
const GREEN: [Colour; 5] = [MOSS[0], MOSS[1], MOSS[2], MOSS[3], WHITE];
const GOLD: [Colour; 5] = [OCHRE[2], FIRE[2], OCHRE[4], FIRE[3], WHITE];

pub fn sheets() -> Vec<SpriteSheetArt> {
    let gates = |ramp: [Colour; 5], badge: &'static str| {
        (0..STEPS).map(move |step| gate(&swirl(22, 44, step, &ramp), ramp[3], badge))
    };
    vec![
        SpriteSheetArt::new("exit", Origin::Feet(1))
            .looping(
                "open",
                4,
                (0..STEPS).map(|step| exit(&swirl(22, 32, step, &GREEN), "op")),
            )
            .looping(
                "locked",
                30,
                ["rs", "st"].map(|lamp| exit(&shutter(22, 32), lamp)),
            ),
        SpriteSheetArt::new("gate", Origin::Feet(1))
            .looping("ready", 4, gates(ICE, ".kk. kllk kllk .kk."))
            .looping("complete", 6, gates(GREEN, "....p ...pp p.pp. ppp.. .p..."))
            .looping("perfect", 4, gates(GOLD, "..u.. uuWuu .uuu. .u.u."))
            .still(
                "locked",
                gate(&shutter(22, 44), FIRE[0], ".rr. rssr rssr .rr."),
            ),
        SpriteSheetArt::new("orb", Origin::Feet(1))
            .with("hover: 2")
            .with("glow: (radius: 40, colour: \"#ffdc4a48\")")
            .looping("idle", 4, (0..STEPS).map(|step| orb(step, &GOLD)))
            .still("locked", orb(0, &STEEL[..5])),
    ]
}

fn swirl(width: i32, height: i32, step: i32, ramp: &[Colour]) -> Pixmap {
    Pixmap::from_fn(width, height, |x, y| {
        let (across, down) = ((x - width / 2) as f32 + 0.5, (y - height / 2) as f32 * 0.75);
        let reach = across.hypot(down);
        let phase = down.atan2(across) * 2.0 + reach * 0.6 + step as f32 / STEPS as f32 * TAU;
        shade(ramp, 0.95 - reach / 17.0 + phase.sin() * 0.17)
    })
}

fn shutter(width: i32, height: i32) -> Pixmap {
    let mut slats = Pixmap::from_fn(width, height, |_, y| STEEL[[2, 1, 1, 0][y as usize % 4]]);
    let lock = spell("..4554.. .4....4. .3....3. sttttsss sss##ssr sss##ssr ssss#srr rrrrrrrr");
    slats.overlay(&lock, width / 2 - 4, height / 2 - 3);
    slats
}

/// An airlock around `inside`, under a lamp of two letters of `spell`.
fn exit(inside: &Pixmap, lamp: &str) -> Pixmap {
    let exit = drawn(28, 37, |exit| {
        exit.blit(inside, 3, 5);
        exit.plate(1, 4, 4, 32, &STEEL[2..]);
        exit.plate(23, 4, 4, 32, &STEEL[2..]);
        exit.plate(2, 1, 24, 7, &STEEL[2..]);
        exit.rect(5, 8, 18, 1, INK);
        exit.rect(6, 2, 16, 5, INK);
        exit.stamp(7, 3, &format!("{0} {0} {0}", lamp.repeat(7)));
        for x in [2, 24] {
            exit.blit(&stripes(2, 16), x, 14);
        }
        exit.plate(1, 34, 26, 2, &STEEL[2..]);
    });
    exit.outlined(INK)
}

/// An arch around `inside`, with studs of `light` and a `badge` on its keystone.
fn gate(inside: &Pixmap, light: Colour, badge: &str) -> Pixmap {
    let arch = Pixmap::from_fn(32, 40, |x, y| {
        let (across, up) = (x as f32 - 15.5, (15.5 - y as f32).max(0.0));
        match across.hypot(up) {
            16.0.. => CLEAR,
            15.0.. if across < 6.0 => STEEL[5],
            12.0.. if y % 8 == 4 && y > 8 => light,
            12.0.. => STEEL[if across < 6.0 { 4 } else { 3 }],
            11.0.. => STEEL[2],
            10.0.. => INK,
            _ => inside.get(x - 5, y),
        }
    });
    let gate = drawn(38, 45, |gate| {
        gate.blit(&arch, 3, 4);
        gate.plate(1, 41, 36, 3, &STEEL[2..]);
        gate.plate(14, 1, 10, 9, &[STEEL[2], STEEL[0], STEEL[4]]);
        gate.stamp(17, 3, badge);
    });
    gate.outlined(INK)
}

fn orb(step: i32, ramp: &[Colour]) -> Pixmap {
    let mut orb = drawn(24, 18, |orb| orb.ball(5, 2, 14, 14, ramp)).outlined(INK);
    for mote in 0..3 {
        let (sin, cos) = ((step as f32 / STEPS as f32 + mote as f32) / 3.0 * TAU).sin_cos();
        let (x, y) = (11 + (cos * 10.5) as i32, 8 + (sin * 4.0 - cos * 3.0) as i32);
        if sin > 0.0 || orb.get(x, y) == CLEAR {
            orb.rect(x, y, 2, 2, ramp[4]);
        }
    }
    orb
}
