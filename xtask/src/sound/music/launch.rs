//! The launch complex: a countdown at full speed, which breaks into the title's theme.

use super::{
    arrangement::{Composition, InstrumentPart, section},
    instruments::Instrument::*,
    title::{THEME, THEME_CHORDS},
};

const ALARM_CHORDS: &str = "Dm Dm Bb C Dm Dm Eb A";
const ALARM: &str = "
    d5:2 d5:1 d5 a4:2 d5 f5:3 e5 d5:2 | a5:6 g5:2 f5 e5 d5:4 |
    d5:2 d5:1 d5 bb4:2 d5 f5:3 g5 f5:2 | e5:6 c5:2 g4:4 c5 |
    d5:2 d5:1 d5 a4:2 d5 f5:3 g5 a5:2 | d6:6 c6:2 a5 f5 a5:4 |
    bb5:3 g5 eb5:2 g5:3 bb5 g5:2 | a5:6 e5:2 c#5:4 a4 |";

const CLIMB_CHORDS: &str = "Gm Am Bb C Dm Eb Asus A";
const CLIMB: &str = "
    g4:6 bb4 d5:4 | a4:6 c5 e5:4 | bb4:6 d5 f5:4 | c5:6 e5 g5:4 |
    a5:12 f5:4 | g5:8 bb5 | a5:16 | a5:4 g5 e5 c#5 |";

const ENGINE: &[InstrumentPart] = &[
    (Growl, "0:2 0:1 0 3:2 0"),
    (Kick, "x:4"),
    (Hat, "o:1 o x o"),
];
const FULL: &[InstrumentPart] = &[
    (
        Snare,
        "r:4 x:8 x:4 | r:4 x:8 x:4 | r:4 x:8 x:4 | r:4 x:4 x:1 o o x o o x x |",
    ),
    (Cymbal, "x:64"),
    (Pad, "*:16"),
];
const SPARKS: &[InstrumentPart] = &[(Arp, "3:1 2 4 2 5 2 4 2")];
const HITS: &[InstrumentPart] = &[(Stab, "*:3 * *:4 *:3 *")];

pub fn piece() -> Composition {
    Composition {
        beats_per_minute: 152.0,
        swing: 0.0,
        room: 1.6,
        sections: vec![
            section(
                ALARM_CHORDS,
                &[
                    ENGINE,
                    HITS,
                    &[(Anvil, "d6:16"), (Tom, "r:24 3:1 3 2:2 0 0")],
                ],
            ),
            section(ALARM_CHORDS, &[ENGINE, FULL, HITS, &[(Lead, ALARM)]]),
            section(CLIMB_CHORDS, &[ENGINE, FULL, SPARKS, &[(Lead, CLIMB)]]),
            section(
                THEME_CHORDS,
                &[ENGINE, FULL, SPARKS, HITS, &[(Horn, THEME), (Bell, THEME)]],
            ),
            section(
                ALARM_CHORDS,
                &[ENGINE, FULL, SPARKS, &[(Lead, ALARM), (Horn, "0:6 2 3:4")]],
            ),
        ],
    }
}
