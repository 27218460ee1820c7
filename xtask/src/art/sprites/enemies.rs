//! The jumper and the turret.

use super::{
    brush::{drawn, spell, stripes},
    sheet::{Origin, SpriteFrame, SpriteSheetArt},
};
use crate::art::{
    canvas::Pixmap,
    palette::{DUSK, FIRE, INK, STEEL, WHITE},
};

pub fn sheets() -> Vec<SpriteSheetArt> {
    let side = SpriteSheetArt::new("jumper", Origin::Feet(2))
        .looping("idle", 12, [jumper(3, 0), jumper(2, 0)])
        .looping(
            "run",
            4,
            [jumper(3, 2), jumper(4, 0), jumper(3, -2), jumper(2, 0)],
        )
        .looping("windup", 3, [jumper(0, 1), jumper(0, 1).shifted(1, 0)])
        .still("jump", jumper(7, -3))
        .still("attack", jumper(7, -3))
        .still("fall", jumper(5, 3))
        .once(
            "dead",
            5,
            [45.0, 110.0, 180.0].map(|turn| jumper(2, -2).turned(turn, (14, 17))),
        );
    let above = SpriteSheetArt::new("above/jumper", Origin::Centre)
        .with("turns: true")
        .looping("idle", 14, [0, 1].map(jumper_above))
        .looping("run", 3, [0, 2, 0, -2].map(jumper_above))
        .looping("windup", 2, [2, 3].map(jumper_above))
        .still("attack", jumper_above(-3))
        .still("dead", jumper_above(3).recoloured(&SHELL, &DUSK));
    vec![
        side,
        above,
        turret_sheet("turret", Origin::Feet(1), (0, -9), turret),
        turret_sheet("above/turret", Origin::Centre, (0, 0), turret_above),
    ]
}

const SHELL: [[u8; 4]; 4] = [DUSK[2], FIRE[0], FIRE[1], FIRE[2]];

/// A tick-like beast whose belly is `rise` above the ground, with its feet `spread`.
fn jumper(rise: i32, spread: i32) -> Pixmap {
    let belly = 22 - rise;
    let beast = drawn(28, 24, |beast| {
        let legs = |beast: &mut Pixmap, shift: i32, dark, light| {
            let hind = [
                (11, belly - 3),
                (6 + shift, belly - 8 + rise / 2),
                (6 + shift - spread.abs(), 21),
            ];
            beast.limb(&hind, 2, dark, light);
            let fore = [
                (16, belly - 2),
                (19 + shift, belly - 2),
                (19 + shift + spread, 21),
            ];
            beast.limb(&fore, 2, dark, light);
        };
        legs(beast, 2, DUSK[2], DUSK[3]);
        beast.stamp(9, belly - 11, "f..f... ef.ef.f .e..e.e");
        beast.ball(7, belly - 9, 13, 9, &SHELL);
        for x in [11, 14] {
            beast.line((x, belly - 8), (x - 1, belly - 3), FIRE[0]);
        }
        beast.stamp(16, belly - 6, ".wxxx. wxu#Wu wxxxxx .wW.W.");
        legs(beast, 0, DUSK[3], DUSK[4]);
    });
    beast.outlined(INK)
}

fn jumper_above(reach: i32) -> Pixmap {
    let half = drawn(26, 13, |half| {
        half.limb(
            &[(10, 10), (7 + reach, 5), (4 + reach, 7)],
            2,
            DUSK[3],
            DUSK[4],
        );
        half.limb(
            &[(14, 10), (16 - reach, 6), (19 - reach, 6)],
            2,
            DUSK[3],
            DUSK[4],
        );
        half.ball(6, 8, 12, 10, &SHELL);
        half.stamp(8, 10, "..r..r.. ..r..r.. ef.ef.ef");
        half.stamp(16, 10, "wxx.W xxuy. xyyx.");
    });
    half.reflected().outlined(INK)
}

fn turret_sheet(
    name: &str,
    origin: Origin,
    grip: (i32, i32),
    draw: fn(i32) -> Pixmap,
) -> SpriteSheetArt {
    let armed = |open| SpriteFrame {
        grip: Some(grip),
        ..draw(open).into()
    };
    let wreck = draw(3).recoloured(&STEEL[1..], &STEEL);
    SpriteSheetArt::new(name, origin)
        .with("death: \"wreck\"")
        .still("idle", draw(0))
        .once("windup", 3, [1, 2, 3, 4].map(armed))
        .still("attack", armed(4))
        .still("dead", wreck.recoloured(&FIRE, &[INK; 4]))
}

/// A dome whose halves have parted by `open` to bare its core.
fn dome(size: i32, open: i32) -> Pixmap {
    let shell = drawn(size, size, |shell| {
        shell.ball(0, 0, size, size, &STEEL[1..])
    });
    drawn(24, size, |dome| {
        dome.ball(
            7,
            size / 2 - 5,
            10,
            10,
            &[FIRE[0], FIRE[1], FIRE[2], FIRE[3]],
        );
        for x in 0..size {
            let side = if x < size / 2 { -open } else { open };
            let column = Pixmap::from_fn(1, size, |_, y| shell.get(x, y));
            let is_seam = x == size / 2;
            let column = if is_seam {
                column.recoloured(&STEEL[1..], &[STEEL[0]; 5])
            } else {
                column
            };
            dome.blit(&column, 12 - size / 2 + x + side, 0);
        }
        dome.stamp(7 - open, size / 2 - 2, "ss rr");
        dome.set(9 - open, 2, WHITE);
    })
}

fn turret(open: i32) -> Pixmap {
    let turret = drawn(26, 19, |turret| {
        turret.blit(&dome(16, open), 1, 2);
        turret.rect(4, 13, 18, 1, INK);
        turret.plate(4, 14, 18, 4, &STEEL[1..]);
        turret.blit(&stripes(14, 2), 6, 15);
    });
    turret.outlined(INK)
}

fn turret_above(open: i32) -> Pixmap {
    let turret = drawn(26, 20, |turret| {
        turret.plate(4, 1, 18, 18, &STEEL);
        for (x, y) in [(5, 2), (19, 2), (5, 16), (19, 16)] {
            turret.blit(&spell("ut tc"), x, y);
        }
        turret.overlay(&dome(14, open), 1, 3);
    });
    turret.outlined(INK)
}
