//! A rough tunnel that winds from left to right, never climbing further than a tank of fuel does.

use ochre_testkit::{Sketch, TestRng};

use super::{Family, Plot};

const SIZE: [i32; 2] = [170, 60];

pub fn generate(family: Family, dice: &mut TestRng) -> Sketch {
    let bore = if family == Family::LanderTunnel { 5 } else { 3 };
    let mut canvas = Plot::new(SIZE[0], SIZE[1], '#');
    let [mut x, mut y] = [10, 30];
    let length = dice.roll(60..130);
    while x < length {
        let climb = dice.roll(-9..10);
        for _ in 0..climb.abs() {
            y = (y + climb.signum()).clamp(6, SIZE[1] - 12);
            x += i32::from(dice.one_in(2));
            canvas.fill(
                [x, y],
                [bore + dice.roll(0..2), bore + dice.roll(0..2)],
                '.',
            );
        }
        for _ in 0..bore + dice.roll(1..4) {
            x += 1;
            let headroom = dice.roll(0..3);
            canvas.fill([x, y - headroom], [bore, bore + headroom], '.');
        }
    }
    canvas.fill([2, 30], [9 + bore, bore], '.');
    canvas.put([3, 29 + bore], 'P');
    canvas.put([x + bore - 2, y + bore - 1], 'E');
    match family {
        Family::LanderTunnel => {
            canvas.put([6, 29 + bore], 'L');
            canvas.sketch(x + bore + 2).with('L', "lander")
        }
        _ => canvas.sketch(x + bore + 2).set("loadout", "jetpack"),
    }
}
