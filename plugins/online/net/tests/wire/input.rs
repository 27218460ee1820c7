//! A machine's input, as bytes.

use ochre_core::{Command, Slot};
use ochre_net::wire::{decode_input, encode_input};
use ochre_runner::LocalCommands;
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
        let read = decode_input(&encode_input(&local, &slots), &slots);
        let sent = |slot| {
            if slots.contains(&slot) {
                local.commands[slot]
            } else {
                Command::NEUTRAL
            }
        };
        assert_eq!(
            read.commands.map(Vec::from),
            Some(Slot::all().map(sent).collect())
        );
        assert_eq!(read.control, local.control);
    }
}

#[test]
fn no_bytes_command_another_machines_player_or_judge_anyone() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..5000 {
        let slots = some_slots(&mut rng);
        let read = decode_input(&noise(&mut rng), &slots);
        let mut others = Slot::all().filter(|slot| !slots.contains(slot));
        assert!(others.all(|slot| read.commands.unwrap()[slot] == Command::NEUTRAL));
        assert_eq!(read.timeliness, None);
    }
}
