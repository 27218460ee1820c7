//! Hashes that every build must agree on, whatever its system, optimisation and threads.

use bevy::{
    ecs::schedule::{MultiThreadedExecutor, SingleThreadedExecutor},
    prelude::*,
};
use ochre_modes::{COOP, DEATHMATCH, HORDE};
use ochre_sim::{Digest, GgrsSchedule, RULES_VERSION, TickInput, run_tick};
use ochre_testkit::{Monkey, everything, rules_app};

/// When a change of rules or tuning alters these, raise `RULES_VERSION` if the rules changed.
const EXPECTED: (u32, [u64; 3]) = (
    3,
    [
        6671105301537977765,
        14556478941954084981,
        505666547513386405,
    ],
);

fn hashes(executor: fn(&mut Schedule)) -> [u64; 3] {
    [(COOP, true), (DEATHMATCH, true), (HORDE, false)].map(|(mode, gravity)| {
        let mut app = rules_app();
        app.edit_schedule(GgrsSchedule, executor);
        let level = everything().mode(mode).set("gravity", &gravity.to_string());
        level.prepare().start(app.world_mut());
        let mut monkey = Monkey::new(1);
        for _ in 0..1500 {
            run_tick(
                app.world_mut(),
                TickInput {
                    commands: monkey.commands(),
                    ..default()
                },
            );
        }
        app.world().resource::<Digest>().whole()
    })
}

#[test]
fn scripted_games_end_on_the_committed_hashes_on_one_thread_and_on_many() {
    let one = hashes(|schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    let many = hashes(|schedule| _ = schedule.set_executor(MultiThreadedExecutor::new()));
    assert_eq!([(RULES_VERSION, one), (RULES_VERSION, many)], [EXPECTED; 2]);
}
