//! The faces that go with lines of dialogue.

use crate::art::{canvas::Pixmap, palette::*};

const SIDE: i32 = 32;

pub fn all() -> Vec<(&'static str, Pixmap)> {
    vec![
        ("pilot", framed(DUSK[1], pilot)),
        ("radio", framed(ICE[0], radio)),
        ("warden", framed(DUSK[0], warden)),
    ]
}

fn framed(sky: Colour, draw: fn(&mut Pixmap)) -> Pixmap {
    let mut face = Pixmap::new(SIDE, SIDE);
    draw(&mut face);
    let face = face.outlined(INK);
    Pixmap::from_fn(SIDE, SIDE, |x, y| match face.get(x, y) {
        _ if x.min(y) == 0 || x.max(y) == SIDE - 1 => STEEL[2],
        CLEAR => sky,
        colour => colour,
    })
}

fn pilot(face: &mut Pixmap) {
    face.ball(2, 23, 28, 16, &OCHRE[2..5]);
    face.plate(9, 22, 14, 4, &STEEL[2..]);
    face.ball(5, 3, 22, 21, &STEEL[3..]);
    face.ball(10, 8, 17, 12, &[INK, INK]);
    face.ball(11, 9, 15, 10, &ICE[..4]);
    face.stamp(14, 11, "WWl. l...");
    face.stamp(6, 12, ".tt. tuut tutt .tt.");
}

fn radio(face: &mut Pixmap) {
    face.limb(&[(11, 12), (11, 3)], 2, STEEL[2], STEEL[4]);
    face.plate(7, 11, 18, 22, &STEEL[1..]);
    face.plate(10, 14, 12, 6, &MOSS[..3]);
    face.stamp(11, 15, "...p...... pp.pp.p.pp ..p.pp.p..");
    for y in [22, 24, 26, 28] {
        face.rect(10, y, 12, 1, STEEL[0]);
    }
    face.stamp(16, 3, "...k.. .k..k. ..k.k. ..k.k. .k..k. ...k..");
    face.stamp(20, 9, "sss rrr");
}

fn warden(face: &mut Pixmap) {
    face.ball(0, 20, 32, 20, &STEEL[..3]);
    for x in [4, 25] {
        face.plate(x, 3, 3, 14, &FIRE[..3]);
    }
    face.plate(6, 6, 20, 20, &STEEL[1..]);
    face.rect(8, 12, 16, 5, INK);
    face.stamp(9, 13, "rsstuWWutssr.. .rrstuutsrr... ...rrssrr.....");
    for x in (10..23).step_by(3) {
        face.rect(x, 20, 1, 4, INK);
    }
}
