//! The machinery and dangers of a level.

use std::f32::consts::TAU;

use super::{
    brush::{drawn, shade, spell, stripes},
    sheet::{Origin, SpriteSheetArt},
};
use crate::art::{
    canvas::{Pixmap, noise},
    palette::{CLEAR, FIRE, ICE, INK, MOSS, OCHRE, STEEL, WHITE},
};

pub fn sheets() -> Vec<SpriteSheetArt> {
    let sliced = |name, margins: (i32, i32, i32, i32)| {
        SpriteSheetArt::new(name, Origin::Feet(0)).with(format!("slice: {margins:?}"))
    };
    let standing = |name| SpriteSheetArt::new(name, Origin::Feet(1));
    let glow = |colour| format!("glow: (radius: 20, colour: \"{colour}\")");
    vec![
        sliced("door", (4, 6, 4, 6))
            .with("slides: true")
            .still("idle", door()),
        sliced("block", (0, 0, 0, 0))
            .looping("idle", 1, (0..3).map(block))
            .with("worn: true"),
        sliced("lift", (8, 5, 8, 2)).looping("idle", 20, ['k', 'W'].map(lift)),
        sliced("platform", (8, 0, 8, 0)).looping("idle", 3, [0, 1].map(platform)),
        sliced("pad", (8, 0, 8, 4)).looping("idle", 10, (0..4).map(pad)),
        sliced("spikes", (0, 6, 0, 2))
            .still("idle", spikes(true))
            .still("off", spikes(false)),
        sliced("acid", (0, 8, 0, 0))
            .with(glow("#b9de6b24"))
            .looping("idle", 7, (0..8).map(acid)),
        sliced("flame", (0, 10, 0, 2))
            .with(glow("#ff8a2b30"))
            .looping("idle", 4, (0..8).map(flame))
            .still("off", drawn(16, 28, burners)),
        sliced("sparks", (0, 0, 0, 0))
            .with(glow("#6cc9e324"))
            .looping("idle", 3, (0..6).map(sparks))
            .still("off", Pixmap::new(16, 16)),
        standing("barrel")
            .still("idle", spell(BARREL).inked())
            .looping(
                "on",
                2,
                [
                    spell(BARREL)
                        .recoloured(&FIRE, &[FIRE[2], FIRE[3], WHITE, WHITE])
                        .inked(),
                    spell(BARREL).inked(),
                ],
            ),
        standing("switch")
            .still(
                "off",
                switch("st........ ss4....... ..34...... ...34.....", 's'),
            )
            .still(
                "on",
                switch("........po .......4oo ......43.. .....43...", 'p'),
            ),
        standing("spring").still("idle", spring(3)).once(
            "on_spring",
            2,
            [1, 11, 13, 8, 2, 4, 3].map(spring),
        ),
        standing("checkpoint")
            .still("off", checkpoint(None))
            .looping("on", 6, (0..4).map(|wave| checkpoint(Some(wave)))),
        standing("sign").looping("idle", 30, ['k', 'l'].map(sign)),
        SpriteSheetArt::new("nest", Origin::Centre).looping("idle", 12, [0, 1, 2, 1].map(nest)),
    ]
}

const BARREL: &str = "
    .34555443.
    2233333221
    rstssssrrr
    rstssssrrr
    1344333221
    rstsuusrrr
    rstu##urrr
    rsuu##uurr
    ruuuuuuuur
    ruuu##uutr
    1344333221
    rstssssrrr
    rstssssrrr
    2344333221
    .11111100.";

fn door() -> Pixmap {
    drawn(16, 28, |door| {
        door.rect(0, 0, 16, 28, INK);
        door.plate(1, 0, 14, 28, &STEEL[2..]);
        for y in [6, 14] {
            door.stamp(
                4,
                y,
                "22222222 3ABBBBA3 3BCCCCB3 3BCCCCB3 3ABBBBA3 44444444",
            );
        }
        for y in [1, 23] {
            door.blit(&stripes(12, 4), 2, y);
        }
    })
}

fn block(wear: i32) -> Pixmap {
    drawn(16, 16, |block| {
        block.rect(0, 0, 16, 16, INK);
        block.plate(0, 0, 15, 15, &OCHRE[2..]);
        block.plate(2, 2, 11, 11, &[OCHRE[4], OCHRE[2], OCHRE[1]]);
        block.limb(&[(4, 4), (11, 11)], 2, OCHRE[1], OCHRE[4]);
        block.limb(&[(11, 4), (4, 11)], 2, OCHRE[1], OCHRE[4]);
        for (x, y) in [(0, 0), (12, 0), (0, 12), (12, 12)] {
            block.stamp(x, y, "454 403 332");
        }
        let cracks = [
            [(7, 0), (6, 3), (8, 5), (7, 8)],
            [(14, 9), (11, 8), (9, 11), (9, 14)],
            [(0, 6), (3, 8), (6, 7), (4, 13)],
        ];
        for pair in cracks
            .iter()
            .take(wear as usize * 3 / 2)
            .flat_map(|crack| crack.windows(2))
        {
            block.line(pair[0], pair[1], INK);
        }
    })
}

fn lift(lamp: char) -> Pixmap {
    drawn(32, 12, |lift| {
        lift.rect(0, 0, 32, 12, INK);
        lift.plate(1, 0, 30, 11, &STEEL[1..]);
        lift.rect(1, 0, 30, 1, STEEL[5]);
        lift.blit(&stripes(30, 3), 1, 1);
        for x in [3, 26] {
            lift.stamp(x, 6, &format!("j{lamp}j"));
        }
        for x in (9..24).step_by(4) {
            lift.rect(x, 6, 2, 3, STEEL[0]);
        }
    })
}

fn platform(burn: i32) -> Pixmap {
    drawn(32, 8, |deck| {
        deck.rect(0, 0, 32, 5, INK);
        deck.plate(1, 0, 30, 4, &STEEL[2..]);
        deck.rect(1, 0, 30, 1, STEEL[5]);
        for x in (2..30).step_by(4) {
            deck.stamp(x + 1, 2, "ut");
        }
        for x in [2, 24] {
            deck.stamp(x, 4, "#2332# .#11#.");
            deck.stamp(x + 2, 6, ["ll jj", "WW kk"][burn as usize]);
        }
    })
}

fn pad(step: i32) -> Pixmap {
    drawn(32, 8, |pad| {
        pad.rect(0, 4, 32, 4, INK);
        pad.rect(1, 5, 30, 1, STEEL[5]);
        pad.blit(&stripes(30, 2), 1, 6);
        for x in [1, 27] {
            let lamp = ["pW", "op", "no", "no"][step as usize];
            pad.stamp(x, 4, &format!("#{lamp}# 2{lamp}2 2332"));
        }
    })
}

fn spikes(is_raised: bool) -> Pixmap {
    let spike = spell("..ss.. ..W4.. .W543. .W543. W54432 W54432 W54432 W54432 W54432");
    drawn(16, 10, |spikes| {
        if is_raised {
            for x in [1, 9] {
                spikes.overlay(&spike, x, 1);
            }
        }
        spikes.blit(&stripes(16, 2), 0, 8);
    })
}

fn acid(step: i32) -> Pixmap {
    Pixmap::from_fn(16, 24, |x, y| {
        let surface = 2 + (((x + step * 2) as f32 / 16.0 * TAU).sin() * 1.2).round() as i32;
        let is_bubble = y > 4 && noise(x, (y + step * 2) % 16, 3).is_multiple_of(29);
        match y - surface {
            ..0 => CLEAR,
            0 => WHITE,
            1 => MOSS[3],
            _ if is_bubble => MOSS[3],
            2..5 => MOSS[2],
            5 if (x + y) % 2 == 0 => MOSS[2],
            _ => MOSS[1],
        }
    })
}

fn burners(canvas: &mut Pixmap) {
    canvas.stamp(0, 26, "#340043##340043# 1222222112222221");
}

fn flame(step: i32) -> Pixmap {
    let mut fire = Pixmap::from_fn(16, 28, |x, y| {
        let tongue = x / 8;
        let phase = (y + step * 2 + tongue * 7) as f32 / 16.0 * TAU;
        let across = ((x % 8) as f32 - 3.5 + phase.sin() * 0.9).abs() / 4.6;
        let tip = (10 - y).max(0) as f32 / 11.0;
        let heat = 0.92 - across - tip * tip + (phase * 2.0).cos() * 0.12;
        if heat > 0.0 {
            shade(&[FIRE[1], FIRE[2], FIRE[3], WHITE], heat)
        } else {
            CLEAR
        }
    });
    burners(&mut fire);
    fire
}

fn sparks(step: i32) -> Pixmap {
    drawn(16, 16, |arcs| {
        let stray = |at: i32, seed| {
            8 + (noise(at, step, seed) % 11) as i32 * (at % 4).signum() - 5 * (at % 4).signum()
        };
        for at in 0..4 {
            let (from, to) = (at * 4, at * 4 + 4);
            arcs.line((from, stray(at, 1)), (to, stray(at + 1, 1)), ICE[3]);
            arcs.line((stray(at, 2), from), (stray(at + 1, 2), to), WHITE);
        }
        *arcs = arcs.outlined(ICE[1]);
    })
}

fn switch(lever: &str, lamp: char) -> Pixmap {
    let base = format!(
        "..344443.. .34555543. .23#{lamp}{lamp}#32. .23#{lamp}{lamp}#32. .23333332. .12222221. ...1221... ...1221... ...1221... .u0uu00uu."
    );
    spell(&format!("{lever} {base}")).inked()
}

fn spring(height: i32) -> Pixmap {
    let spring = drawn(18, 21, |spring| {
        for turn in 0..3 {
            let y = |half: i32| 17 - (turn * 2 + half) * height / 6;
            spring.line((5, y(0)), (12, y(1)), STEEL[3]);
            spring.line((12, y(1)), (5, y(2)), STEEL[5]);
        }
        spring.stamp(2, 18, "23444444444432 11222222222211");
        spring.stamp(
            1,
            15 - height,
            ".tuuuuuuuuuuuut. sssttssttssttsss .rrrrrrrrrrrrrr.",
        );
    });
    spring.outlined(INK)
}

/// A flag that is down and grey, or up and at some point of its `wave`.
fn checkpoint(wave: Option<i32>) -> Pixmap {
    let flag = drawn(28, 32, |flag| {
        flag.limb(&[(14, 4), (14, 28)], 2, STEEL[2], STEEL[4]);
        flag.stamp(10, 28, "..3443.. .234432. 11222211");
        flag.stamp(
            12,
            1,
            if wave.is_some() {
                ".pp. pWWp .oo."
            } else {
                ".ss. sttr .rr."
            },
        );
        let Some(wave) = wave else {
            return flag.stamp(15, 17, "33.. 343. 2343 2333 2232 .22. .2..");
        };
        for x in 0..11 {
            let ripple = (x as f32 * 0.7 - wave as f32 / 4.0 * TAU).sin() * x as f32 / 7.0;
            let colour = if ripple > 0.3 { MOSS[2] } else { MOSS[3] };
            flag.rect(
                15 + x,
                5 + x / 3 + ripple.round() as i32,
                1,
                8 - x / 3 * 2,
                colour,
            );
        }
    });
    flag.outlined(INK)
}

fn sign(text: char) -> Pixmap {
    let rows = "
        .345555555543.
        3hhhhhhhhhhhh2
        3h**h***h**hh2
        3hhhhhhhhhhhh2
        3hjjjhjjhjjjh2
        3hhhhhhhhhhhh2
        3hjjhjjjjhhhh2
        3hhhhhhhhhhhh2
        .222222222221.
        ......32......
        ......32......
        ......32......
        ......32......
        ....233221....";
    spell(&rows.replace('*', &text.to_string())).inked()
}

fn nest(swell: i32) -> Pixmap {
    let nest = drawn(28, 28, |nest| {
        for lump in 0..9 {
            let (sin, cos) = (lump as f32 / 9.0 * TAU).sin_cos();
            let size = 7 + (noise(lump, 0, 5) % 3) as i32;
            nest.ball(
                10 + (cos * 8.0) as i32,
                10 + (sin * 8.0) as i32,
                size,
                size,
                &OCHRE[..3],
            );
        }
        nest.disc(14, 14, 7, MOSS[swell as usize]);
        nest.disc(14, 14, 6, MOSS[0]);
        nest.disc(14, 14, 5 - swell / 2, INK);
    });
    nest.outlined(INK)
}
