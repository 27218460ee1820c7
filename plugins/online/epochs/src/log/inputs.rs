//! Each member's inputs, and how runs of them are packed for the wire.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use smallvec::SmallVec;

use crate::Place;

/// The most inputs of one member in a datagram.
pub(super) const MAX_RUN: usize = 96;
/// The most inputs of all members in a datagram.
const MAX_PACKED: usize = 2048;

/// What one member does on one tick, in the game's own coding, in at most 255 bytes. Bytes that
/// stay the same from tick to tick cost one bit each.
pub type Input = SmallVec<[u8; 16]>;

/// One member's inputs by tick. It has gaps where that member did not run.
#[derive(Default)]
pub(super) struct Stream {
    /// The tick of the first.
    start: u32,
    /// The last is never a gap.
    inputs: VecDeque<Option<Input>>,
}

impl Stream {
    pub fn get(&self, tick: u32) -> Option<&Input> {
        self.inputs
            .get(tick.checked_sub(self.start)? as usize)?
            .as_ref()
    }

    pub fn has(&self, tick: u32) -> bool {
        self.get(tick).is_some()
    }

    /// The tick after the newest input.
    pub fn end(&self) -> u32 {
        if self.inputs.is_empty() {
            0
        } else {
            self.start + self.inputs.len() as u32
        }
    }

    /// The inputs from `tick` on.
    pub fn since(&self, tick: u32) -> impl Iterator<Item = (u32, &Input)> + Clone {
        (tick.max(self.start)..self.end()).filter_map(|tick| Some((tick, self.get(tick)?)))
    }

    /// The first tick from `tick` on that has no input.
    pub fn gap_from(&self, tick: u32) -> u32 {
        (tick..self.end())
            .find(|&tick| !self.has(tick))
            .unwrap_or(tick.max(self.end()))
    }

    /// The length of the newest input.
    pub fn width(&self) -> usize {
        self.inputs
            .back()
            .and_then(Option::as_ref)
            .map_or(0, Input::len)
    }

    /// Adds an input, unless that tick has one. It must be near the others.
    pub fn add(&mut self, tick: u32, input: &[u8]) {
        if self.inputs.is_empty() {
            self.start = tick;
        }
        while tick < self.start {
            self.inputs.push_front(None);
            self.start -= 1;
        }
        let index = (tick - self.start) as usize;
        self.inputs.resize(self.inputs.len().max(index + 1), None);
        self.inputs[index].get_or_insert_with(|| Input::from_slice(input));
    }

    pub fn forget_before(&mut self, tick: u32) {
        while self.start < tick && self.inputs.pop_front().is_some() {
            self.start += 1;
        }
    }

    pub fn forget_from(&mut self, tick: u32) {
        self.inputs
            .truncate(tick.saturating_sub(self.start) as usize);
        while self.inputs.pop_back_if(|it| it.is_none()).is_some() {}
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
        let (mut packed, mut bytes) = (Self::default(), Vec::with_capacity(512));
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
                    bytes.extend_from_slice(input);
                }
            }
            before = input;
        }
        packed.changes.reserve(bytes.len());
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
        let mut buffer = [0; 256];
        for run in &self.runs {
            let input = &mut buffer[..run.width.into()];
            input.fill(0);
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
