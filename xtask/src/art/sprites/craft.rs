//! Things that fly: the gunship, the lander and the rocket.

use super::{
    brush::{drawn, shade, spell, stripes},
    sheet::{Origin, SpriteFrame, SpriteSheetArt},
};
use crate::art::{
    canvas::Pixmap,
    palette::{CLEAR, Colour, FIRE, ICE, INK, STEEL, WHITE},
};

pub fn sheets() -> Vec<SpriteSheetArt> {
    let flames = [3, 6, 4];
    let alarm = |ship: Pixmap| ship.recoloured(&FIRE[2..], &[FIRE[3], WHITE]);
    let armed = |ship: Pixmap| SpriteFrame {
        grip: Some((5, -3)),
        ..ship.into()
    };
    let wreck = gunship(0)
        .recoloured(&STEEL[1..], &STEEL)
        .turned(-15.0, (18, 12));
    vec![
        SpriteSheetArt::new("gunship", Origin::Feet(6))
            .with("death: \"wreck\"")
            .looping("idle", 3, flames.map(gunship).map(armed))
            .looping("windup", 3, [alarm(gunship(6)), gunship(4)].map(armed))
            .still("dead", wreck),
        SpriteSheetArt::new("above/gunship", Origin::Centre)
            .with("turns: true")
            .with("death: \"wreck\"")
            .looping("idle", 3, flames.map(gunship_above))
            .looping("windup", 3, [alarm(gunship_above(6)), gunship_above(4)]),
        SpriteSheetArt::new("lander", Origin::Feet(13))
            .with(r#"thrust: ("thrust", (0, 6))"#)
            .still("idle", lander(0))
            .looping("thrust", 2, [11, 16, 13].map(lander)),
        SpriteSheetArt::new("rocket", Origin::Feet(48))
            .with(r#"thrust: ("plume", (0, 24))"#)
            .still("idle", rocket(0))
            .looping("thrust", 2, [44, 56, 50].map(rocket)),
    ]
}

/// A flame that points down and tapers to its tip.
fn flame(width: i32, length: i32) -> Pixmap {
    let heat = [FIRE[1], FIRE[2], FIRE[3], WHITE];
    Pixmap::from_fn(width, length, |x, y| {
        let along = y as f32 / length as f32;
        let across = (2 * x + 1 - width).abs() as f32 / width as f32;
        let level = 1.0 - along * along - across;
        if level > 0.0 {
            shade(&heat, level * 1.3)
        } else {
            CLEAR
        }
    })
}

fn gunship(thrust: i32) -> Pixmap {
    let hull = spell(
        "
        ss............................
        rss..........344443...........
        rrss.....33444555554443.......
        .rrs33333344444444400000t.....
        .2233333333ssss33330ttuWut....
        ..1222223333ssss33300tttuut4..
        ...11112222222rrrr22000000344.
        ......11122222222222222223333.
        .........0111111111111112222..
        ...........000000000.0011.....",
    );
    let pod = spell(".4554. 345543 233332 2u0u02 122221 .0110.");
    drawn(36, 24, |ship| {
        ship.overlay(&hull, 3, 3);
        for x in [7, 15] {
            ship.blit(&flame(4, thrust + thrust / 3), x + 1, 16);
            ship.overlay(&pod, x, 10);
        }
    })
}

fn gunship_above(thrust: i32) -> Pixmap {
    let half = spell(
        "
        ......234443.............
        .....12u0u0344...........
        .....1222222344..........
        ........2ss33............
        ss......2ss333...........
        rss....233ss33443........
        .rs2233334444444440000...
        ..r33344445555554400ttut4
        ..2rssss44555555540ttuWu5",
    );
    let ship = drawn(36, 12, |ship| {
        ship.rect(11 - thrust, 4, thrust, 1, FIRE[3]);
        ship.rect(12 - thrust, 5, thrust, 1, FIRE[2]);
        ship.overlay(&half, 6, 3);
    });
    ship.reflected()
}

fn lander(thrust: i32) -> Pixmap {
    let craft = drawn(30, 35, |craft| {
        for (hip, knee, foot) in [(9, 5, 4), (21, 25, 26)] {
            craft.limb(&[(hip, 14), (knee, 16), (foot, 20)], 2, STEEL[2], STEEL[4]);
            craft.rect(foot - 3, 21, 6, 1, STEEL[4]);
        }
        craft.stamp(12, 17, ".1221. 123321");
        craft.ball(7, 2, 16, 15, &[STEEL[3], STEEL[4], STEEL[5], WHITE]);
        craft.ball(10, 4, 10, 8, &[INK]);
        craft.ball(11, 5, 8, 6, &ICE[1..]);
        craft.stamp(
            6,
            12,
            ".efuuffeeuueeedde. deeuCCCCCCCCCBddcc cddeBBBBBBBBBAdccb .bccccccccccbbbbb.",
        );
        craft.stamp(8, 1, "s 4 3 3");
    });
    let mut craft = craft.outlined(INK);
    craft.blit(&flame(8, thrust), 11, 19);
    craft
}

fn rocket(thrust: i32) -> Pixmap {
    const HULL: [Colour; 5] = [STEEL[2], STEEL[3], STEEL[4], STEEL[5], WHITE];
    const TRIM: [Colour; 5] = [FIRE[0], FIRE[0], FIRE[1], FIRE[1], FIRE[2]];
    let hull = Pixmap::from_fn(30, 114, |x, y| {
        let nose = (1.0 - ((46 - y).max(0) as f32 / 47.0).powi(2)).powf(0.85);
        let half = 15.0 * nose - (y - 84).max(0) as f32 * 0.14;
        let across = (x as f32 - 14.5) / half;
        let is_trim = y < 22 || (88..94).contains(&y) || (96..98).contains(&y);
        let seam = if [22, 64, 108].contains(&y) { 0.3 } else { 0.0 };
        let light = 1.0 - (across + 0.35).abs() * 0.68 - seam;
        match across.abs() < 1.0 {
            true => shade(if is_trim { &TRIM } else { &HULL }, light),
            false => CLEAR,
        }
    });
    let fin = Pixmap::from_fn(13, 44, |x, y| {
        let (top, bottom) = (
            (12 - x).pow(2) / 8 + (12 - x) / 2,
            44 - (x - 2).max(0) * 3 / 2,
        );
        match y {
            _ if y < top || y >= bottom => CLEAR,
            _ if y < top + 3 => FIRE[2],
            _ if y > bottom - 5 => FIRE[0],
            _ => FIRE[1],
        }
    });
    drawn(52, 178, |rocket| {
        rocket.blit(&flame(20, thrust), 16, 122);
        rocket.overlay(
            &drawn(18, 9, |bell| bell.plate(0, 0, 18, 9, &STEEL[1..])),
            17,
            114,
        );
        rocket.overlay(&fin, 2, 86);
        rocket.overlay(&fin.mirrored().recoloured(&FIRE[1..3], &FIRE), 37, 86);
        rocket.overlay(&hull, 11, 2);
        for y in [32, 49] {
            rocket.ball(19, y, 14, 14, &STEEL[1..4]);
            rocket.ball(21, y + 2, 10, 10, &ICE);
        }
        rocket.plate(20, 70, 12, 17, &STEEL[2..]);
        rocket.blit(&stripes(10, 2), 21, 84);
        rocket.stamp(23, 73, "hijjkl hiijjk ...... ...... .....0 .....0");
        rocket.overlay(
            &drawn(2, 30, |edge| {
                edge.limb(&[(1, 0), (1, 30)], 2, FIRE[0], FIRE[2])
            }),
            25,
            100,
        );
    })
}
