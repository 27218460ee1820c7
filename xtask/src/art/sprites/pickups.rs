//! Things to collect. They hover, and a glint crosses them now and then.

use super::{
    brush::spell,
    sheet::{Origin, SpriteFrame, SpriteSheetArt},
};
use crate::art::{
    canvas::Pixmap,
    palette::{CLEAR, WHITE},
};

const PICKUPS: [(&str, &str); 5] = [
    (
        "health",
        "
        ....3443....
        .5WW3WW3WW5.
        5WWWWooWWWW4
        5WWWWooWWWW4
        5WWooppooWW4
        5WWnooooonW4
        5WWWWooWWWW4
        45555nn55553
        .3444444433.",
    ),
    (
        "armour",
        "
        ....WW....
        WW55555544
        5kllkjjji3
        5klkkjjji3
        5kkkkjjji3
        5jjjjiiih3
        5jjjjiiih3
        44jjjiih33
        .44jjih33.
        ...4433...",
    ),
    (
        "ammo",
        "
        ..f..f..f...
        .ue.ue.ue...
        .ud.ud.ud...
        oppppppppoon
        nooooooooonm
        nouuouuouunm
        nooooooooonm
        nnnnnnnnnnnm
        .mmmmmmmmmm.",
    ),
    (
        "jetpack",
        "
        .st....st.
        rsst..rsst
        45W4224W54
        4554334554
        4554uu4554
        4554334554
        3443223443
        3443..3443
        .11....11.
        2332..2332
        .ut....ut.",
    ),
    (
        "key",
        "
        .CCC........
        CCBCC.......
        CB.BCCCCCCCC
        CB.BCBBBCBCB
        BCCCB...C.C.
        .ABA....B.B.",
    ),
];

const COIN: [&str; 4] = [
    "..uuuu.. .uWWuut. uWuttuut uWtuuWut uutuuWut uuuWWutd .tuuutd. ..tddd..",
    "...uu... ..uWut.. .uWtuut. .uWtWut. .uutWut. .uuuutd. ..tutd.. ...dd...",
    "...Wu... ...Wu... ...ut... ...ut... ...ut... ...ut... ...td... ...td...",
    "...uu... ..tuWu.. .tuutWu. .tuWtWu. .tuWtuu. .dtuuuu. ..dtut.. ...dd...",
];

pub fn sheets() -> Vec<SpriteSheetArt> {
    let hovering = |name, glow| {
        SpriteSheetArt::new(name, Origin::Feet(-1))
            .with("hover: 2")
            .with(format!("glow: (radius: 13, colour: \"{glow}\")"))
    };
    let mut sheets = Vec::from(PICKUPS.map(|(name, rows)| {
        let picture = spell(rows);
        let frames = (0..16).map(|step| glinting(&picture, step * 4));
        hovering(name, "#fff8e820").looping("idle", 5, frames)
    }));
    sheets.push(hovering("coin", "#ffdc4a18").looping(
        "idle",
        7,
        COIN.map(|rows| spell(rows).inked()),
    ));
    let cradle = ["k............k", "l............l"].map(|tips| SpriteFrame {
        grip: Some((-5, -10)),
        ..spell(&format!("{tips} jkllWWWWWWllkj .122333333221."))
            .inked()
            .into()
    });
    sheets.push(hovering("weapon", "#6cc9e338").looping("idle", 10, cradle));
    sheets
}

/// With a bright diagonal at `place`, which may be past the picture's end.
fn glinting(picture: &Pixmap, place: i32) -> Pixmap {
    let lit = Pixmap::from_fn(picture.width, picture.height, |x, y| {
        match picture.get(x, y) {
            CLEAR => CLEAR,
            _ if (place - 3..place - 1).contains(&(x + y)) => WHITE,
            colour => colour,
        }
    });
    lit.inked()
}
