//! Files that are cut short, damaged, foreign or hostile.

use std::{fs, io::Read, ops::Range};

use ochre_core::{Ticks, stable_hash};
use ochre_replay::{Flaw, Replay, ReplayError};
use xxhash_rust::xxh3::xxh3_64;

use super::{ReplayRig, picture};

const PREAMBLE: usize = 14;
const HEAD: usize = 12;

/// A good file to spoil.
struct Specimen {
    studio: ReplayRig,
    bytes: Vec<u8>,
}

impl Specimen {
    fn new() -> Self {
        let studio = ReplayRig::recorded(200);
        Self {
            bytes: fs::read(studio.file()).unwrap(),
            studio,
        }
    }

    fn open(&self, bytes: &[u8]) -> Result<Replay, ReplayError> {
        let file = self.studio.folder.path().join("spoilt.ochre");
        fs::write(&file, bytes).unwrap();
        Replay::open(&file)
    }

    /// Where each block is, head and all.
    fn blocks(&self) -> Vec<Range<usize>> {
        let block = |start: usize| {
            let length = self.bytes.get(start + 2..start + 6)?.try_into().unwrap();
            Some(start..start + HEAD + u32::from_le_bytes(length) as usize)
        };
        std::iter::successors(block(PREAMBLE), |last| block(last.end)).collect()
    }

    /// The file with another body in a block, and checksums that vouch for it.
    fn forged(&self, block: &Range<usize>, body: &[u8]) -> Vec<u8> {
        let sum = |bytes: &[u8]| xxh3_64(bytes).to_le_bytes();
        let head = [
            &self.bytes[block.start..][..2],
            &(body.len() as u32).to_le_bytes(),
            &sum(body)[..4],
        ]
        .concat();
        [
            &self.bytes[..block.start],
            &head,
            &sum(&head)[..2],
            body,
            &self.bytes[block.end..],
        ]
        .concat()
    }

    fn body(&self, block: &Range<usize>) -> Vec<u8> {
        self.bytes[block.start + HEAD..block.end].into()
    }
}

#[test]
fn a_cut_or_damaged_file_plays_as_far_as_it_is_whole_and_says_where_that_is() {
    let mut specimen = Specimen::new();
    let (live, mut opened) = (specimen.studio.seen(), 0);
    for at in (0..specimen.bytes.len()).step_by(37) {
        let mut flipped = specimen.bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        for (bytes, is_cut) in [(&specimen.bytes[..at], true), (&flipped, false)] {
            let Ok(mut replay) = specimen.open(bytes) else {
                continue;
            };
            let end = replay.length();
            assert_eq!(
                picture(&replay.scene(end).unwrap()),
                picture(&live[end.0 as usize])
            );
            match replay.flaw().expect("the harm is noticed") {
                Flaw::Truncated(after) => assert!(is_cut && after == end),
                Flaw::Damaged { after, byte } => {
                    assert!(!is_cut && after == end && byte as usize <= at)
                }
            }
            opened += 1;
        }
    }
    assert!(opened > 50, "{opened}");
}

#[test]
fn foreign_newer_and_oversized_files_are_refused_with_the_cause() {
    let specimen = Specimen::new();
    let refusal = |bytes: &[u8]| specimen.open(bytes).err().unwrap().to_string();
    assert_eq!(refusal(b""), "it is not an Ochre replay");
    assert_eq!(
        refusal(b"\x89PNG and so on and so forth"),
        "it is not an Ochre replay"
    );
    assert!(refusal(b"OchreReplay\n\x07\0").starts_with("its format is version 7"));

    let bomb = zstd::encode_all(std::io::repeat(0).take(300 << 20), 1).unwrap();
    assert!(refusal(&specimen.forged(&specimen.blocks()[1], &bomb)).contains("unpacks to more"));

    let file = fs::File::options()
        .write(true)
        .open(specimen.studio.file())
        .unwrap();
    file.set_len((1 << 30) + 1).unwrap();
    assert!(matches!(
        Replay::open(&specimen.studio.file()),
        Err(ReplayError::TooLarge)
    ));
}

#[test]
fn columns_that_this_game_does_not_know_are_skipped_and_missing_ones_get_defaults() {
    let mut specimen = Specimen::new();
    let (live, header) = (specimen.studio.seen(), &specimen.blocks()[0]);
    let renamed = String::from_utf8(specimen.body(header))
        .unwrap()
        .replace("\"max_health\"", "\"stamina\"");
    let scene = specimen
        .open(&specimen.forged(header, renamed.as_bytes()))
        .unwrap()
        .scene(Ticks(150))
        .unwrap();
    let (was, is) = (live[150].things[0], scene.things[0]);
    assert_eq!(
        (was.max_health, is),
        (
            100,
            ochre_scene::Thing {
                max_health: 0,
                ..was
            }
        )
    );
}

/// Set `OCHRE_FUZZ` to a number of rounds for a longer run.
#[test]
fn forged_blocks_never_panic_the_reader() {
    let specimen = Specimen::new();
    let rounds = std::env::var("OCHRE_FUZZ").map_or(300, |rounds| rounds.parse().unwrap());
    let (blocks, mut outcomes) = (specimen.blocks(), [0; 2]);
    for round in 0..rounds {
        let dice = |what: u32, sides: usize| stable_hash(&(round, what)) as usize % sides.max(1);
        let block = &blocks[dice(0, blocks.len())];
        let body = specimen.body(block);
        let unpacked = zstd::decode_all(&body[..])
            .ok()
            .filter(|bytes| !bytes.is_empty());
        let mut bytes = unpacked.clone().unwrap_or(body);
        for change in 1..=1 + dice(1, 3) as u32 {
            let at = dice(10 * change, bytes.len());
            let end = (at + dice(10 * change + 1, 3)).min(bytes.len());
            bytes.splice(at..end, [dice(10 * change + 2, 256) as u8]);
        }
        let body = if unpacked.is_some() {
            zstd::encode_all(&bytes[..], 1).unwrap()
        } else {
            bytes
        };
        let played = specimen
            .open(&specimen.forged(block, &body))
            .and_then(|mut replay| {
                (0..=replay.length().0)
                    .step_by(9)
                    .try_for_each(|position| replay.scene(Ticks(position)).map(drop))
            });
        outcomes[usize::from(played.is_ok())] += 1;
    }
    println!("refused and played: {outcomes:?}");
    assert!(
        outcomes.iter().all(|count| *count > rounds / 10),
        "{outcomes:?}"
    );
}
