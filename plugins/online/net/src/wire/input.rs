//! A machine's input for one tick, as the log carries it: a count, that many commands, and the
//! host's control action if there is one.
//!
//! It names no slots. The receiver knows whose they are, so nobody can command another's player.

use ochre_core::{Command, Slot};
use ochre_epochs::Input;
use ochre_runner::{LocalCommands, MachineInput, SlotInput};
use ochre_sim::Control;

const COMMAND_BYTES: usize = Command::BITS.div_ceil(8) as usize;

/// Writes the commands of `slots`, in that order.
pub fn encode_input(local: &LocalCommands, slots: &[Slot]) -> Input {
    let mut bytes = vec![slots.len() as u8];
    for &slot in slots {
        bytes.extend(&u32::from(local.commands[slot]).to_le_bytes()[..COMMAND_BYTES]);
    }
    if let Some(control) = &local.control {
        postcard::to_extend(control, &mut bytes).expect("controls are plain data");
    }
    bytes.into()
}

/// Reads any bytes into `input`, the same way on every machine, and returns the control action.
/// Those of `slots` that the bytes lack go on as before.
pub fn decode_input(bytes: &[u8], slots: &[Slot], input: &mut MachineInput) -> Option<Control> {
    let (count, rest) = bytes.split_first().unwrap_or((&0, &[]));
    let (sent, control) = rest.split_at(rest.len().min(usize::from(*count) * COMMAND_BYTES));
    let mut commands = sent.chunks(COMMAND_BYTES);
    for &slot in slots {
        let bits = commands.next().map(|it| {
            it.iter()
                .rfold(0, |bits, &byte| bits << 8 | u32::from(byte))
        });
        input.slots[slot] = bits.map_or(SlotInput::AsBefore, |bits| SlotInput::Given(bits.into()));
    }
    postcard::from_bytes(control).ok()
}
