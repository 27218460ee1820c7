//! A machine's input, as bytes.

use ochre_core::{Command, Slot};
use ochre_net::wire::{decode_input, encode_input};
use ochre_runner::{LocalCommands, MachineInput, SlotInput};
use ochre_sim::Control;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::noise::noise;

fn some_slots(rng: &mut ChaCha8Rng) -> Vec<Slot> {
    let mut slots: Vec<_> = Slot::all().collect();
    slots.shuffle(rng);
    slots.truncate(rng.random_range(0..=32));
    slots
}

#[test]
fn an_input_arrives_intact_and_for_its_senders_slots_alone() {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..500 {
        let local = LocalCommands {
            commands: [(); 32].map(|()| Command::from(rng.random::<u32>())),
            control: rng.random_bool(0.5).then(|| Control::Place {
                slot: Slot::FIRST,
                x: rng.random(),
                y: rng.random(),
            }),
            ..LocalCommands::default()
        };
        let slots = some_slots(&mut rng);
        let mut read = MachineInput::default();
        let control = decode_input(&encode_input(&local, &slots), &slots, &mut read);
        let sent = |slot| {
            if slots.contains(&slot) {
                SlotInput::Given(local.commands[slot])
            } else {
                SlotInput::Unsaid
            }
        };
        assert_eq!(Vec::from(read.slots), Vec::from_iter(Slot::all().map(sent)));
        assert_eq!(control, local.control);
    }
}

#[test]
fn no_bytes_command_another_machines_player() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..5000 {
        let slots = some_slots(&mut rng);
        let mut read = MachineInput::default();
        decode_input(&noise(&mut rng), &slots, &mut read);
        assert!(
            Slot::all()
                .all(|slot| (read.slots[slot] != SlotInput::Unsaid) == slots.contains(&slot))
        );
    }
}
