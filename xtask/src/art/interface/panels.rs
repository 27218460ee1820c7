//! Nine-slice frames. The game keeps four pixels at each edge and stretches the rest.

use crate::art::{canvas::Pixmap, palette::*};

const SIZE: i32 = 12;

/// A frame with cut corners: an outline, a rim lit from above, and a fill.
fn frame(light: Colour, shade: Colour, fill: Colour) -> Pixmap {
    Pixmap::from_fn(SIZE, SIZE, |x, y| {
        let (across, down) = (x.min(SIZE - 1 - x), y.min(SIZE - 1 - y));
        match across.min(down).min(across + down - 2) {
            ..0 => CLEAR,
            0 => INK,
            1 if y < 4 => light,
            1 => shade,
            _ => fill,
        }
    })
}

fn faded([red, green, blue, _]: Colour, alpha: u8) -> Colour {
    [red, green, blue, alpha]
}

pub fn all() -> Vec<(&'static str, Pixmap)> {
    let mut window = frame(STEEL[3], STEEL[1], faded(DUSK[0], 250));
    for (x, y) in [(3, 3), (SIZE - 4, 3), (3, SIZE - 4), (SIZE - 4, SIZE - 4)] {
        window.set(x, y, OCHRE[2]);
    }
    let mut key = frame(WHITE, STEEL[4], STEEL[5]);
    key.rect(2, SIZE - 2, SIZE - 4, 1, STEEL[3]);
    let glass = faded(INK, 238);
    vec![
        ("window", window),
        (
            "plate",
            frame(faded(STEEL[2], 220), faded(STEEL[0], 220), glass),
        ),
        ("button", frame(DUSK[2], DUSK[1], DUSK[1])),
        ("focus", frame(OCHRE[5], OCHRE[3], OCHRE[1])),
        ("field", frame(STEEL[0], STEEL[1], INK)),
        ("alert", frame(FIRE[1], FIRE[0], faded(OCHRE[0], 250))),
        ("key", key),
    ]
}
