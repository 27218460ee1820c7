//! The mine: a heavy shuffle in C minor, with a marimba for dripping water and a pick on the beat.

use super::{
    arrangement::{Composition, InstrumentPart, section},
    instruments::Instrument::*,
};

const SHAFT_CHORDS: &str = "Cm Cm Ab G Cm Cm Fm G";
const DRIPS: &str = "
    c5:2 r:1 g4 c5:2 eb5 d5:3 c5 g4:2 | bb4:3 c5:5 r:4 g4:2 bb4 |
    c5:2 r:1 ab4 c5:2 eb5 f5:3 eb5 c5:2 | d5:3 b4 g4:10 |
    c5:2 r:1 g4 c5:2 eb5 g5:3 f#5:1 f5:2 eb5 | f5:3 eb5 c5:6 bb4:2 c5 |
    ab4:3 c5 f5:2 eb5:3 c5 ab4:2 | g4:3 b4 d5:2 g5:8 |";

const SEAM_CHORDS: &str = "Fm Fm Cm Cm Ab Db Gsus G";
const SEAM: &str = "
    f4:6 ab4:2 c5:8 | bb4:3 ab4 g4:2 f4:8 | eb4:6 g4:2 c5:6 bb4:2 | g4:12 r:4 |
    ab4:6 c5:2 eb5:8 | f5:6 db5 ab4:4 | c5:8 d5 | b4:12 r:4 |";

const WORK: &[InstrumentPart] = &[
    (Growl, "0:2 r:1 0 r:2 3:1 0 r:2 0 2:1 r 0:2"),
    (Kick, "x:3 o:7 x:6"),
    (Anvil, "r:4 x:8 x:3 o:1"),
];
const CARTS: &[InstrumentPart] = &[
    (Snare, "r:4 x:8 x:4 | r:4 x:5 o:3 x:3 o:1 |"),
    (Hat, "x:2 x:1 o"),
    (Pad, "*:16"),
];

pub fn piece() -> Composition {
    Composition {
        beats_per_minute: 104.0,
        swing: 0.26,
        room: 3.0,
        sections: vec![
            section(
                "Cm Cm Db Cm",
                &[
                    WORK,
                    &[
                        (Marimba, "r:6 5:3 3:7 | r:10 4:1 3:5 |"),
                        (Tom, "r:12 2:1 2 0:2"),
                    ],
                ],
            ),
            section(SHAFT_CHORDS, &[WORK, CARTS, &[(Marimba, DRIPS)]]),
            section(
                SEAM_CHORDS,
                &[
                    WORK,
                    CARTS,
                    &[(Horn, SEAM), (Marimba, "0:3 2 3:2"), (Cymbal, "x:128")],
                ],
            ),
            section(
                SHAFT_CHORDS,
                &[
                    WORK,
                    CARTS,
                    &[(Lead, DRIPS), (Stab, "r:6 *:2 r:6 *:2"), (Cymbal, "x:128")],
                ],
            ),
        ],
    }
}
