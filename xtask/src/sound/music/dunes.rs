//! The dunes: a western at a gallop, in E Phrygian, for guitar and whistle.

use super::{
    arrangement::{Composition, InstrumentPart, section},
    instruments::Instrument::*,
};

const RIDE_CHORDS: &str = "Em Em F Em Am G F E";
const RIDE: &str = "
    e3:3 b3 e4:6 d4:2 b3 | g3:3 a3 b3:10 | c4:3 a3 f3:4 a3:2 c4 d4 | b3:12 r:4 |
    a3:3 e4 a4:6 g4:2 e4 | d4:3 g4 d4:4 b3:2 c4 d4 | c4:3 a3 f4:6 e4:2 f4 | e4:8 g#3:4 b3 |";
const HORIZON: &str = "
    b5:12 g5:2 a5 | b5:4 e6:8 d6:4 | c6:12 a5:4 | b5:6 g5:2 e5:8 |
    r:4 e5 a5 c6 | d6:6 b5:2 g5:8 | a5:6 c6:2 a5:4 f5 | g#5:12 r:4 |";

const CHASE_CHORDS: &str = "Am Am Em Em C Dm F E";
const CHASE: &str = "
    a4:3 c5 e5:6 d5:2 c5 | e5:3 a5 e5:10 | g5:3 e5 b4:6 a4:2 g4 | b4:12 r:2 b4 |
    c5:3 e5 g5:6 f5:2 e5 | f5:3 d5 a5:6 g5:2 f5 | a5:3 f5 c5:4 d5:2 e5 f5 | e5:12 r:4 |";

const HOOVES: &[InstrumentPart] = &[
    (Bass, "0:2 0:1 0 0:2 0:1 0 0:2 0:1 0 2:2 3"),
    (Hat, "x:2 o:1 o"),
];
const DRUMS: &[InstrumentPart] = &[
    (Kick, "x:6 o:2 x:8"),
    (
        Snare,
        "r:4 x:8 x:4 | r:4 x:8 x:3 o:1 | r:4 x:8 x:4 | r:4 x:6 o:2 x:1 o x o |",
    ),
    (Cymbal, "x:128"),
];
const STRUM: &[InstrumentPart] = &[(Stab, "r:2 *"), (Pad, "*:16")];

pub fn piece() -> Composition {
    Composition {
        beats_per_minute: 124.0,
        swing: 0.0,
        room: 1.9,
        sections: vec![
            section(
                RIDE_CHORDS,
                &[HOOVES, DRUMS, &[(Twang, RIDE), (Pad, "*:16")]],
            ),
            section(
                RIDE_CHORDS,
                &[
                    HOOVES,
                    DRUMS,
                    STRUM,
                    &[(Whistle, HORIZON), (Twang, "0:3 2 3:10")],
                ],
            ),
            section(CHASE_CHORDS, &[HOOVES, DRUMS, STRUM, &[(Horn, CHASE)]]),
            section(
                "Em F Em F Am G F E",
                &[
                    HOOVES,
                    &[
                        (Twang, "0:3 2 3:2 4:3 3 2:2"),
                        (Tom, "0:3 0 2:2 0:8"),
                        (Pad, "*:16"),
                    ],
                ],
            ),
        ],
    }
}
