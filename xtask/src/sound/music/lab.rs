//! The ice lab: bells over a running sequencer, in F sharp minor.

use super::{
    arrangement::{Composition, InstrumentPart, section},
    instruments::Instrument::*,
};

const FROST_CHORDS: &str = "F#m F#m D D Bm Bm C#sus C#";
const FROST: &str = "
    c#6:6 g#5 a5:4 | f#5:12 c#5:4 | a5:6 g#5 e5:4 | f#5:16 |
    d6:6 c#6 f#5:4 | b5:8 a5:4 f#5 | g#5:6 f#5 c#6:4 | f5:8 g#5 |";

const THAW_CHORDS: &str = "D E C#m F#m Bm E A C#";
const THAW: &str = "
    f#5:3 a5 f#5:2 e5:4 d5 | e5:3 g#5 b5:6 g#5:4 | e5:3 g#5 e5:2 c#5:4 b4 | c#5:12 a4:2 c#5 |
    d5:3 f#5 b5:6 a5:4 | g#5:3 e5 b4:6 d5:4 | c#5:3 e5 a5:6 f#5:4 | g#5:8 f5:4 r |";

// Six notes against a bar of sixteen, so that the accents drift.
const SEQUENCER: &[InstrumentPart] = &[(Arp, "0:1 2 3 5 4 2"), (Pad, "*:16")];
const PULSE: &[InstrumentPart] = &[(Bass, "0:3 0 0:2 r 0 3 0"), (Hat, "o:1 o x o")];
const BREAKBEAT: &[InstrumentPart] = &[
    (Kick, "x:10 x:6 | x:6 o:4 x:6 |"),
    (Snare, "r:4 x:8 x:4 | r:4 x:3 o:5 x:3 o:1 |"),
    (Cymbal, "x:128"),
];

pub fn piece() -> Composition {
    Composition {
        beats_per_minute: 132.0,
        swing: 0.0,
        room: 3.4,
        sections: vec![
            section(
                FROST_CHORDS,
                &[SEQUENCER, PULSE, &[(Kick, "x:8"), (Bell, "3:12 2:20")]],
            ),
            section(
                FROST_CHORDS,
                &[SEQUENCER, PULSE, BREAKBEAT, &[(Bell, FROST)]],
            ),
            section(THAW_CHORDS, &[SEQUENCER, PULSE, BREAKBEAT, &[(Lead, THAW)]]),
            section(
                FROST_CHORDS,
                &[
                    SEQUENCER,
                    &[
                        (Whistle, FROST),
                        (Bass, "0:12 2:4"),
                        (Hat, "r:2 x"),
                        (Marimba, "3:6 2 4:4"),
                    ],
                ],
            ),
        ],
    }
}
