//! Snapshots as a bad peer or a bad file might give them.

use bevy::prelude::Messages;
use ochre_modes::{COOP, DEATHMATCH, HORDE};
use ochre_scene::{Confirmed, Simulated};
use ochre_sim::{ConfirmedTick, Snapshot, TickInput, restore, run_tick};
use ochre_testkit::{Monkey, everything, rules_app};

/// The extremes of each width of number, as postcard writes them.
const EXTREMES: [&[u8]; 8] = [
    &[0],
    &[0x7f],
    &[0xff, 0xff, 0x03],
    &[0xff, 0xff, 0xff, 0x7f],
    &[0xfe, 0xff, 0xff, 0xdf, 0x04],
    &[0xff, 0xff, 0xff, 0xdf, 0x04],
    &[0xfe, 0xff, 0xff, 0xff, 0x0f],
    &[0xff, 0xff, 0xff, 0xff, 0x0f],
];

#[test]
fn a_damaged_snapshot_is_refused_and_changes_nothing() {
    let mut app = rules_app();
    everything().prepare().start(app.world_mut());
    run_tick(app.world_mut(), TickInput::default());
    let whole = Snapshot::take(app.world_mut());
    for length in (0..whole.0.len()).step_by(37) {
        assert!(restore(app.world_mut(), &Snapshot(whole.0[..length].into())).is_err());
        assert_eq!(Snapshot::take(app.world_mut()), whole);
    }
}

#[test]
fn a_snapshot_with_any_number_forged_is_refused_or_plays_on() {
    let (mut refused, mut played) = (0, 0);
    for (mode, gravity) in [(COOP, true), (DEATHMATCH, true), (HORDE, false)] {
        let (mut app, mut monkey) = (rules_app(), Monkey::new(3));
        let world = app.world_mut();
        let mut play = |world: &mut _, ticks| {
            (0..ticks).for_each(|_| {
                run_tick(
                    world,
                    TickInput {
                        commands: monkey.commands(),
                        ..Default::default()
                    },
                )
            });
        };
        everything()
            .mode(mode)
            .set("gravity", &gravity.to_string())
            .prepare()
            .start(world);
        play(world, 300);
        let Snapshot(whole) = Snapshot::take(world);
        let mut start = 8;
        for number in whole[start..].split_inclusive(|byte| byte & 0x80 == 0) {
            for extreme in EXTREMES {
                let forged = [&whole[..start], extreme, &whole[start + number.len()..]].concat();
                if restore(world, &Snapshot(forged.into())).is_ok() {
                    play(world, 3);
                    played += 1;
                } else {
                    refused += 1;
                }
                world.resource_mut::<Messages<Simulated>>().clear();
                world.resource_mut::<Messages<Confirmed>>().clear();
                world.resource_mut::<Messages<ConfirmedTick>>().clear();
            }
            start += number.len();
        }
    }
    assert!(refused > 1000 && played > 1000, "{refused} and {played}");
}
