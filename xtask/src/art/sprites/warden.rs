//! The boss: a walking fortress that sheds its armour and then its legs.

use super::{
    brush::{drawn, stripes},
    sheet::{Origin, SpriteFrame, SpriteSheetArt},
};
use crate::art::{
    canvas::Pixmap,
    palette::{Colour, DUSK, FIRE, ICE, INK, STEEL, WHITE},
};

const CELL: (i32, i32) = (60, 58);
const GROUND: i32 = 54;
const ARMOUR: [Colour; 4] = [DUSK[1], FIRE[0], FIRE[1], FIRE[2]];
const CALM: [Colour; 3] = [FIRE[1], FIRE[2], FIRE[3]];
const CHARGED: [Colour; 3] = [ICE[3], ICE[4], WHITE];

pub fn sheets() -> Vec<SpriteSheetArt> {
    let stride = [
        (0, 0),
        (4, 3),
        (7, 0),
        (4, 0),
        (0, 0),
        (-4, 0),
        (-7, 0),
        (-4, -3),
    ];
    let walk = stride.map(|(reach, lift)| frame(Some(legs(reach, lift)), reach.abs() / 4, &CALM));
    let stand = |sink, core| frame(Some(legs(5, 0)), sink, core);
    let wreck = hull(&[INK; 3])
        .recoloured(&ARMOUR, &STEEL)
        .turned(14.0, (30, 30));
    vec![
        SpriteSheetArt::new("warden", Origin::At((CELL.0 / 2, GROUND)))
            .looping("idle", 16, [stand(0, &CALM), stand(1, &CALM)])
            .looping("run", 6, walk)
            .looping("windup", 3, [stand(3, &CHARGED), stand(3, &CALM)])
            .once("attack", 4, [stand(2, &CHARGED), stand(1, &CALM)])
            .looping(
                "thrust",
                3,
                [9, 13, 11].map(|flame| frame(Some(jets(flame)), 0, &CALM)),
            )
            .still("dead", wreck.shifted(0, 14).outlined(INK)),
    ]
}

fn frame(legs: Option<Pixmap>, sink: i32, core: &[Colour; 3]) -> SpriteFrame {
    SpriteFrame {
        legs,
        body: hull(core).shifted(0, sink).outlined(INK),
        grip: Some((2, sink - 22)),
        crown: None,
    }
}

/// The near foot is `reach` forward. A positive `lift` raises it, and a negative one the far foot.
fn legs(reach: i32, lift: i32) -> Pixmap {
    drawn(CELL.0, CELL.1, |legs| {
        for (near, reach, lift) in [(0, -reach, -lift), (1, reach, lift)] {
            let (x, y) = (31 - reach, GROUND - lift.max(0));
            let knee = (x - 8, y - 11);
            let leg = drawn(CELL.0, CELL.1, |leg| {
                let ramp = &STEEL[near + 1..];
                leg.limb(&[knee, (x - 1, y - 4)], 4, ramp[0], ramp[2]);
                leg.limb(&[(30, 36), knee], 7, ramp[0], ramp[1]);
                leg.ball(knee.0 - 4, knee.1 - 4, 8, 8, &ARMOUR[..3 + near]);
                leg.plate(x - 7, y - 4, 15, 4, ramp);
                leg.stamp(x + 6, y - 3, "44. 455 334");
            });
            legs.blit(&leg.outlined(INK), 0, 0);
        }
    })
}

fn jets(flame: i32) -> Pixmap {
    drawn(CELL.0, CELL.1, |jets| {
        for x in [17, 33] {
            jets.ball(x + 1, 41, 8, flame + 4, &FIRE[1..]);
            jets.ball(x + 3, 42, 4, flame - 1, &[FIRE[3], WHITE]);
            jets.overlay(
                &drawn(10, 9, |bell| bell.plate(0, 0, 10, 9, &STEEL[1..])),
                x,
                37,
            );
        }
    })
}

fn hull(core: &[Colour; 3]) -> Pixmap {
    drawn(CELL.0, CELL.1, |hull| {
        for x in [13, 18] {
            hull.limb(&[(x + 3, 18), (x, 6)], 4, STEEL[1], STEEL[3]);
            hull.rect(x - 2, 4, 4, 2, STEEL[4]);
        }
        hull.plate(20, 33, 21, 7, &STEEL);
        hull.ball(10, 11, 40, 26, &ARMOUR);
        hull.line((13, 30), (46, 30), DUSK[1]);
        hull.blit(&stripes(24, 3), 18, 31);
        let head = drawn(19, 11, |head| {
            head.plate(0, 0, 19, 11, &STEEL[2..]);
            head.rect(4, 3, 15, 4, INK);
            head.rect(7, 4, 11, 2, core[1]);
            head.rect(12, 4, 4, 2, core[2]);
            head.stamp(7, 8, "1.1.1.1.1 1.1.1.1.1");
        });
        hull.overlay(&head, 31, 13);
        hull.stamp(
            31,
            6,
            "5......... 45........ .45....5.. .345...45. ..344..345 ..2333.234",
        );
        let pod = drawn(17, 14, |pod| {
            pod.plate(0, 0, 17, 14, &STEEL[2..]);
            pod.rect(2, 1, 12, 1, STEEL[5]);
            for y in [3, 6, 9] {
                pod.stamp(2, y, "111 444");
            }
            pod.disc(11, 7, 4, STEEL[0]);
            pod.ball(8, 4, 7, 7, core);
        });
        hull.overlay(&pod, 8, 15);
    })
}
