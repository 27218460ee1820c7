//! The title: a slow horn call in D minor, which the last area takes up again.

use super::{
    arrangement::{Composition, InstrumentPart, section},
    instruments::Instrument::*,
};

pub const THEME_CHORDS: &str = "Dm Bb F C Dm Bb Gm A";
pub const THEME: &str = "
    d4:6 a4 g4:2 f4 | f4:6 d4:2 f4:4 g4 | a4:6 c5 a4:2 g4 | g4:12 e4:4 |
    d4:6 a4 g4:2 f4 | f4:4 bb4 d5:6 c5:2 | bb4:6 a4:2 g4:4 d5 | c#5:8 a4:6 r:2 |";

const ANSWER_CHORDS: &str = "Bb C Dm F Gm Bb Asus A";
const ANSWER: &str = "
    d5:6 f5 d5:4 | e5:6 g5 e5:4 | f5:4 e5:2 d5 a4:8 | c5:6 a4:2 c5:4 f5 |
    g5:6 f5:2 d5:8 | f5:6 d5:2 bb4:4 d5 | e5:8 d5 | c#5:8 e5:4 r |";

const STARS: &str =
    "r:8 a5:4 d6 | f5:16 | r:8 a5:4 c6 | g5:16 | r:8 a5:4 d6 | f6:8 d6 | bb5:8 g5 | a5:16 |";

const SKY: &[InstrumentPart] = &[(Pad, "*:16"), (Arp, "0:2 2 3 4 5 4 3 2")];
const MARCH: &[InstrumentPart] = &[
    (Bass, "0:6 0:2 0:4 0:2 3"),
    (Kick, "x:6 o:2 x:8"),
    (Hat, "o:2 x"),
    (Cymbal, "x:128"),
];

pub fn piece() -> Composition {
    let half_time = [(Snare, "r:8 x | r:8 x | r:8 x | r:8 x:4 o:1 o o x |")];
    let backbeat = [(Snare, "r:4 x:8 x:4"), (Tom, "r:120 a2:2 a2 e2 e2")];
    Composition {
        beats_per_minute: 96.0,
        swing: 0.0,
        room: 2.6,
        sections: vec![
            section(
                THEME_CHORDS,
                &[SKY, &[(Bell, STARS), (Bass, "0:16"), (Tom, "0:6 0:26")]],
            ),
            section(THEME_CHORDS, &[SKY, MARCH, &half_time, &[(Horn, THEME)]]),
            section(
                ANSWER_CHORDS,
                &[
                    SKY,
                    MARCH,
                    &backbeat,
                    &[(Horn, ANSWER), (Stab, "*:6 * *:4")],
                ],
            ),
        ],
    }
}
