//! The text in which the pieces are written. A mistake in a score panics, naming the place.
//!
//! A line is words such as `f#4:6`: what to play, and for how many sixteenths. Without a length,
//! the last one holds. What to play is a note, `r` for a rest, a digit for that tone of the bar's
//! chord (0 is its root and 3 the octave), `*` for the whole chord, or `x` and `o` for a hard and a
//! soft drum hit. `|` must fall on a bar line. A line repeats until the chords run out.

/// Sixteenths in a bar.
pub const BAR: usize = 16;

pub struct ScoredNote {
    /// In sixteenths from the start of the section.
    pub start: usize,
    pub length: usize,
    /// A MIDI note number.
    pub pitch: i32,
    pub strength: f32,
}

/// Splits `f#m` into the semitones from C to F sharp, and `m`.
fn pitch_class(word: &str) -> (i32, &str) {
    let letter = "c d ef g a b".find(&word[..1].to_lowercase());
    let natural = letter.unwrap_or_else(|| panic!("`{word}` is no note")) as i32;
    match word[1..].split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, &word[1..]),
    }
}

/// Tone number `degree` of `chord`, whose root is the first at or above `lowest`.
fn chord_tone(chord: &str, lowest: i32, degree: usize) -> i32 {
    let (root, quality) = pitch_class(chord);
    let third = match quality {
        "" => 4,
        "m" => 3,
        "sus" => 5,
        _ => panic!("`{chord}` is no chord"),
    };
    lowest + (root - lowest).rem_euclid(12) + [0, third, 7][degree % 3] + 12 * (degree / 3) as i32
}

/// The notes of `line` over `chords`, one to a bar, for an instrument that plays from `lowest` up.
pub fn read(line: &str, chords: &[&str], lowest: i32) -> Vec<ScoredNote> {
    let (mut notes, mut start, mut length) = (Vec::new(), 0, 1);
    for word in line.split_whitespace().cycle() {
        let Some(chord) = chords.get(start / BAR) else {
            break;
        };
        if word == "|" {
            assert!(
                start % BAR == 0,
                "bar {} is uneven in `{line}`",
                start / BAR
            );
            continue;
        }
        let (what, count) = word.split_once(':').unwrap_or((word, ""));
        if !count.is_empty() {
            length = count.parse().expect(word);
        }
        let tone = |degree| chord_tone(chord, lowest, degree);
        let pitches = match (what, what.parse()) {
            (_, Ok(degree)) => vec![tone(degree)],
            ("r", _) => vec![],
            ("x" | "o", _) => vec![lowest],
            // Folded into one octave, so that each voice moves little from chord to chord.
            ("*", _) => (0..3)
                .map(|degree| lowest + (tone(degree) - lowest) % 12)
                .collect(),
            _ => {
                let (class, octave) = pitch_class(what);
                vec![class + 12 * (octave.parse::<i32>().expect(word) + 1)]
            }
        };
        let strength = match (what, start % 4) {
            ("o", _) => 0.45,
            ("x", _) | (_, 0) => 1.0,
            _ => 0.85,
        };
        notes.extend(pitches.into_iter().map(|pitch| ScoredNote {
            start,
            length,
            pitch,
            strength,
        }));
        start += length;
    }
    assert!(start == chords.len() * BAR, "`{line}` overruns its section");
    notes
}
