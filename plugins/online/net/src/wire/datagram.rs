//! What goes to each peer on every tick, and may be lost.

use ochre_core::{Command, MAX_PLAYERS, Slots, Tick};
use ochre_epochs::Beacon;
use ochre_runner::MachineInput;
use ochre_sim::Control;
use serde::{Deserialize, Serialize};

/// The most inputs in one [`InputRun`]. No honest peer is that far from another.
pub(crate) const MAX_RUN: u32 = 64;
const COMMAND_BYTES: usize = Command::BITS.div_ceil(8) as usize;

/// All that one machine has for another on one tick.
#[derive(Debug, Serialize, Deserialize)]
pub struct Datagram {
    /// Present while both play.
    pub run: Option<InputRun>,
    /// Present five times a second, with the sender's newest confirmed tick.
    pub beacon: Option<(Beacon, Tick)>,
}

impl Datagram {
    /// The bytes that [`Datagram::decode`] reads.
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("datagrams are plain data")
    }

    /// Reads a datagram, unless it is malformed.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}

/// Every input of the sender's that the receiver has not acknowledged.
///
/// It has no room for another machine's slots: the receiver knows whose they are.
#[derive(Debug, Serialize, Deserialize)]
pub struct InputRun {
    /// The low bits of the epoch's number.
    pub(crate) epoch: u8,
    /// The frame that the sender needs next from the receiver.
    pub(crate) ack: u32,
    /// The first input's frame, counted from `ack`, since the two are close.
    pub(crate) offset: i32,
    pub(crate) count: u8,
    /// The commands' bytes, each XOR the same byte of the input before. Every eight are written as
    /// a mask of those that are not zero, and then those.
    changes: Vec<u8>,
    controls: Vec<(u8, Control)>,
}

impl InputRun {
    pub(crate) fn pack<'a>(
        (epoch, ack, first): (u8, u32, u32),
        slots: Slots,
        inputs: impl Iterator<Item = &'a MachineInput> + Clone,
    ) -> Self {
        let mut before = [0; MAX_PLAYERS];
        let mut bytes = Vec::new();
        for input in inputs.clone() {
            for slot in slots.iter() {
                let bits = input.commands.map_or(0, |commands| commands[slot].into());
                bytes.extend(&(bits ^ before[slot]).to_le_bytes()[..COMMAND_BYTES]);
                before[slot] = bits;
            }
        }
        let mut changes = Vec::new();
        for eight in bytes.chunks(8) {
            changes.push(
                eight
                    .iter()
                    .rfold(0, |mask, &byte| mask << 1 | u8::from(byte != 0)),
            );
            changes.extend(eight.iter().filter(|&&byte| byte != 0));
        }
        let controls = (0..).zip(inputs.clone());
        Self {
            epoch,
            ack,
            offset: first.wrapping_sub(ack) as i32,
            count: inputs.count() as u8,
            changes,
            controls: controls
                .filter_map(|(at, it)| Some((at, it.control?)))
                .collect(),
        }
    }

    /// The inputs, with commands for `slots` alone.
    pub(crate) fn unpack(&self, slots: Slots) -> Option<Vec<MachineInput>> {
        let mut changes = self.changes.iter().copied();
        let (mut mask, mut read) = (0, 0);
        let mut next_byte = || {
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
        let mut bits = [0; MAX_PLAYERS];
        let mut next_input = |index| {
            for slot in slots.iter() {
                for byte in 0..COMMAND_BYTES {
                    bits[slot] ^= u32::from(next_byte()?) << (8 * byte);
                }
            }
            let control = self.controls.iter().find(|(at, _)| *at == index);
            Some(MachineInput {
                commands: Some(bits.map(Command::from)),
                control: control.map(|&(_, control)| control),
            })
        };
        (0..self.count).map(&mut next_input).collect()
    }
}
