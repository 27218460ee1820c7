//! Each member's inputs, and how runs of them are packed for the wire.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Place;

/// The most inputs of one member in a datagram.
pub(super) const MAX_RUN: usize = 96;
/// The most inputs of all members in a datagram.
const MAX_PACKED: usize = 2048;

/// What one member does on one tick, in the game's own coding, in at most 255 bytes. Bytes that
/// stay the same from tick to tick cost one bit each.
pub type Input = Box<[u8]>;

/// One member's inputs by tick. It has gaps where that member did not run.
#[derive(Default)]
pub(super) struct Stream(pub BTreeMap<u32, Input>);

impl Stream {
    pub fn has(&self, tick: u32) -> bool {
        self.0.contains_key(&tick)
    }

    /// The tick after the newest input.
    pub fn end(&self) -> u32 {
        self.0.last_key_value().map_or(0, |(tick, _)| tick + 1)
    }

    /// The first tick from `tick` on that has no input.
    pub fn gap_from(&self, tick: u32) -> u32 {
        let held = self.0.range(tick..).zip(tick..);
        tick + held.take_while(|((held, _), tick)| *held == tick).count() as u32
    }

    /// The length of the newest input.
    pub fn width(&self) -> usize {
        self.0.last_key_value().map_or(0, |(_, input)| input.len())
    }

    pub fn forget_before(&mut self, tick: u32) {
        while let Some(oldest) = self.0.first_entry().filter(|it| *it.key() < tick) {
            oldest.remove();
        }
    }
}

/// Inputs of one member and one length, on consecutive ticks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Run {
    place: Place,
    /// Counted from a tick that the datagram names.
    first: i32,
    count: u8,
    width: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct PackedInputs {
    runs: Vec<Run>,
    /// The inputs' bytes, each XOR the same byte of the input before it in its run. Every eight
    /// are written as a mask of those that are not zero, and then those.
    changes: Vec<u8>,
}

impl PackedInputs {
    pub fn pack<'a>(base: u32, inputs: impl IntoIterator<Item = (Place, u32, &'a Input)>) -> Self {
        let (mut packed, mut bytes) = (Self::default(), Vec::new());
        let mut before: &[u8] = &[];
        for (place, tick, input) in inputs {
            let (first, width) = (tick.wrapping_sub(base) as i32, input.len() as u8);
            match packed.runs.last_mut() {
                Some(run)
                    if (run.place, run.first + i32::from(run.count), run.width)
                        == (place, first, width) =>
                {
                    run.count += 1;
                    bytes.extend(input.iter().zip(before).map(|(a, b)| a ^ b));
                }
                _ => {
                    packed.runs.push(Run {
                        place,
                        first,
                        count: 1,
                        width,
                    });
                    bytes.extend(input);
                }
            }
            before = input;
        }
        for eight in bytes.chunks(8) {
            let mask = eight
                .iter()
                .rfold(0, |mask, &byte| mask << 1 | u8::from(byte != 0));
            packed.changes.push(mask);
            packed
                .changes
                .extend(eight.iter().filter(|&&byte| byte != 0));
        }
        packed
    }

    /// Hands each input to `take`, up to the first that is malformed.
    pub fn unpack(&self, base: u32, mut take: impl FnMut(Place, u32, &[u8])) -> Option<()> {
        let count: usize = self.runs.iter().map(|run| usize::from(run.count)).sum();
        (count <= MAX_PACKED).then_some(())?;
        let mut changes = self.changes.iter().copied();
        let (mut mask, mut read) = (0, 0);
        let mut next_change = || {
            mask = if read % 8 == 0 {
                changes.next()?
            } else {
                mask >> 1
            };
            read += 1;
            if mask & 1 == 1 {
                changes.next()
            } else {
                Some(0)
            }
        };
        for run in &self.runs {
            let input = &mut [0; 256][..run.width.into()];
            let first = base.checked_add_signed(run.first)?;
            for tick in first..first.checked_add(run.count.into())? {
                for byte in &mut *input {
                    *byte ^= next_change()?;
                }
                take(run.place, tick, input);
            }
        }
        Some(())
    }
}
