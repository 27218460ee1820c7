//! Guns as they are held, and their shots. All point right.

use super::{
    brush::{drawn, shade, spell},
    sheet::{Origin, SpriteSheetArt},
};
use crate::art::{
    canvas::Pixmap,
    palette::{CLEAR, Colour, DUSK, FIRE, ICE, WHITE},
};

/// Each gun's name, the column of the shoulder, the row of the barrel, and its picture.
const GUNS: [(&str, i32, i32, &str); 12] = [
    (
        "rifle",
        2,
        1,
        "....23..3...... 233344444443345 1221tt22222.... 11.55.1.45..... ...44.1........",
    ),
    (
        "shotgun",
        2,
        1,
        "......344444445 cdd334333333334 bccc22cdddc.... bb.55..455.....",
    ),
    (
        "grenades",
        2,
        2,
        ".....oppo..... 223.nooon34445 1223nonon22223 11.5mnnnm11112 ...44mmm.45...",
    ),
    (
        "rockets",
        6,
        2,
        "........3k......... 43.344444444444.ss. 32233uu333333332sst 21.222222222222.rr. .......55..45......",
    ),
    (
        "beam",
        2,
        2,
        "....5WW5.k.k.k... 344455554l4l4l5.. 2333jkkjjkjkjkklW 22.55333.j.j.j... ...44............",
    ),
    (
        "vortex",
        2,
        2,
        ".....xyyx..455 233.xzWWzx33.. 1223xzWzyx2.zW 11.5wxyyxw22.. ...44wwww..344",
    ),
    (
        "enemy_rifle",
        2,
        1,
        ".....1......2. bcc22333333223 abb1111bccb... aa.23.0.23.... ......0.......",
    ),
    (
        "enemy_blaster",
        2,
        1,
        "...3444443.4. 1223tutut3345 .11222222..3. ...23..23....",
    ),
    (
        "sniper_rifle",
        2,
        2,
        "....1223s........... .....1.1............ bcc22333333333333344 abb11111222......... aa.23...23..........",
    ),
    (
        "turret_gun",
        1,
        1,
        "2344444434455 1222222212233 0111111101122",
    ),
    (
        "gunship_gun",
        2,
        1,
        ".343...... 2344333345 1222111123 .111......",
    ),
    (
        "warden_cannon",
        5,
        4,
        "..34444443.................... .3455555543..............3445. 234444444432344444444443.34553 2334tuut3332233333333332234443 2333stts33322ss22ss22222223332 122333333221111111111111112221 .1222222221..............1111. ..11111111....................",
    ),
];

/// Guns that look like another.
const SAME: [(&str, &str); 2] = [
    ("warden_mortar", "warden_cannon"),
    ("warden_rockets", "warden_cannon"),
];

const FRIENDLY: [Colour; 3] = [FIRE[2], FIRE[3], WHITE];
const HOSTILE: [Colour; 4] = [FIRE[0], FIRE[1], FIRE[2], WHITE];

pub fn sheets() -> Vec<SpriteSheetArt> {
    let mut sheets = Vec::new();
    for (name, shoulder, barrel, rows) in GUNS {
        let gun = spell(rows).inked();
        let twins = SAME.iter().filter(|(_, like)| *like == name);
        for name in twins.map(|(twin, _)| *twin).chain([name]) {
            let sheet = SpriteSheetArt::new(
                format!("held/{name}"),
                Origin::At((shoulder + 1, barrel + 2)),
            );
            sheets.push(sheet.still("idle", gun.clone()));
        }
    }
    let shot = |name, glow: &str| {
        SpriteSheetArt::new(name, Origin::Centre)
            .with("turns: true")
            .with(format!("glow: {glow}"))
    };
    let (warm, red) = (
        "(radius: 9, colour: \"#ffdc4a30\")",
        "(radius: 11, colour: \"#e23d3d58\")",
    );
    for (name, length) in [("rifle", 12), ("shotgun", 7), ("lander_gun", 10)] {
        sheets.push(shot(name, warm).still("idle", tracer(length)));
    }
    for (name, length, girth) in [
        ("enemy_rifle", 8, 4),
        ("enemy_blaster", 6, 6),
        ("turret_gun", 9, 4),
        ("gunship_gun", 7, 4),
        ("warden_cannon", 12, 8),
        ("warden_mortar", 10, 10),
    ] {
        let frames = [0.85, 1.1].map(|heat| bolt(length, girth, heat));
        sheets.push(shot(name, red).looping("idle", 3, frames));
    }
    let grenade = |lamp| spell(&format!(".oppo. nopooo no{lamp}{lamp}on mnnnnn .mmmm.")).inked();
    sheets.push(shot("grenades", warm).looping("idle", 5, ['s', 'W'].map(grenade)));
    for (name, nose) in [
        ("rockets", FIRE),
        ("warden_rockets", [DUSK[3], DUSK[4], FIRE[2], FIRE[3]]),
    ] {
        let frames = [3, 5].map(|burn| missile(burn).recoloured(&FIRE, &nose));
        sheets.push(
            shot(name, warm)
                .with("trail: \"exhaust\"")
                .looping("idle", 2, frames),
        );
    }
    let swirl = shot("vortex", "(radius: 34, colour: \"#c06f8260\")").with("trail: \"suction\"");
    sheets.push(swirl.looping("idle", 2, (0..6).map(vortex)));
    sheets
}

fn tracer(length: i32) -> Pixmap {
    Pixmap::from_fn(length, 2, |x, y| match (x, y) {
        (0..3, 1) => CLEAR,
        _ => shade(&FRIENDLY, (x - y) as f32 / (length - 2) as f32),
    })
}

/// Hostile shots are round, red and outlined, so that they read against any ground.
fn bolt(length: i32, girth: i32, heat: f32) -> Pixmap {
    Pixmap::radial(length, girth, |x, y| {
        shade(&HOSTILE, (1.15 - (x - 0.2).hypot(y)) * heat)
    })
    .inked()
}

fn missile(burn: i32) -> Pixmap {
    drawn(18, 6, |missile| {
        missile.rect(6 - burn, 2, burn, 2, FIRE[2]);
        missile.rect(8 - burn, 2, burn, 2, FIRE[3]);
        missile.overlay(&spell("ss........ .45WWWWsst .344444rss rr........"), 7, 1);
    })
}

fn vortex(step: i32) -> Pixmap {
    let arms = [DUSK[2], DUSK[3], DUSK[4], ICE[4], WHITE];
    Pixmap::radial(22, 22, |x, y| {
        let reach = x.hypot(y);
        let turn = y.atan2(x) / std::f32::consts::TAU * 3.0 + reach * 1.6 + step as f32 / 6.0;
        match turn.rem_euclid(1.0) {
            _ if reach < 0.25 => DUSK[0],
            _ if reach < 0.38 => WHITE,
            arm if arm < 1.15 - reach => shade(&arms, 1.3 - reach - arm * 0.5),
            _ => CLEAR,
        }
    })
}
