//! Getting to the exit, or saying why not.

use std::collections::{BTreeSet, VecDeque};

use ochre_bots::Technique;
use ochre_core::{Command, LevelPhase, MAX_PLAYERS, Ticks};
use ochre_records::Records;
use ochre_runner::{MatchPlan, Pilot, collect_commands};
use ochre_scene::BotDiagram;
use ochre_sim::{Now, TickInput, run_tick};
use ochre_testkit::{Sketch, assets, registry};

use super::{
    generated::{FAMILIES, attempt, generate},
    with_pilots,
};
use crate::app::with_bots;

#[test]
fn a_bot_finishes_generated_levels() {
    for (family, seed) in FAMILIES
        .into_iter()
        .flat_map(|family| (0..3).map(move |seed| (family, seed)))
    {
        let attempt = attempt(&generate(family, seed), &assets(), Technique::default());
        assert_eq!(
            attempt.failure(Default::default()),
            None,
            "{family:?} {seed}"
        );
    }
}

#[test]
fn a_bot_allows_for_input_delay() {
    for level in ["dock", "hopper", "salvage", "crevasse"] {
        let plan = MatchPlan {
            autopilot: true,
            ..MatchPlan::solo(assets().find_level(level).unwrap())
        };
        let mut app = with_bots(assets());
        let world = app.world_mut();
        plan.prepare(&assets(), registry(), &Records::default())
            .unwrap()
            .start(world);
        let mut on_their_way = VecDeque::from([[Command::NEUTRAL; MAX_PLAYERS]; 6]);
        let finished = (0..20_000).any(|_| {
            let due = world.resource::<Now>().0 + Ticks(6);
            on_their_way.push_back(collect_commands(world, due).commands);
            run_tick(
                world,
                TickInput {
                    commands: on_their_way.pop_front().unwrap(),
                    ..Default::default()
                },
            );
            **world.resource::<bevy::prelude::State<LevelPhase>>() != LevelPhase::Playing
        });
        assert!(finished, "{level}");
    }
}

#[test]
fn a_bot_takes_over_a_seat_in_mid_jump_and_is_ready_at_once() {
    let level = Sketch::new(
        "................ ................ ................ .P............E. #######...###### #######XXX######",
    );
    let mut game = with_pilots(level, &[Pilot::Person]);
    game.run(10).hold(0, "right jump").run(10).hold(0, "");
    game.app
        .world_mut()
        .resource_mut::<ochre_runner::LocalSeats>()
        .0[0]
        .1 = Pilot::Autopilot;
    game.until_phase(600, LevelPhase::Stats);
    game.until_phase(4, LevelPhase::Leaving);
}

#[test]
fn the_diagram_shows_every_part_of_a_bots_thinking() {
    let level = Sketch::new(
        "................ ................ ................ .P............E. ################",
    );
    let mut game = with_pilots(level, &[Pilot::Autopilot]);
    game.app.world_mut().resource_mut::<BotDiagram>().shown = true;
    let lines = &game.run(30).app.world().resource::<BotDiagram>().lines;
    let strokes: BTreeSet<_> = lines.iter().map(|(stroke, _)| stroke).collect();
    assert_eq!(strokes.len(), 8, "{strokes:?}");
}

#[test]
fn a_bot_takes_the_far_key_before_it_drops_to_the_near_one() {
    let rows = "....................
                ...P...............r
                #.##################
                #.......U.R........#
                #.......U.R........#
                #.......U.R........#
                #.u.....U.R......E.#
                ####################";
    let level = Sketch::new(rows)
        .with('r', "key color=red")
        .with('R', "door key=red");
    let level = level.with('u', "key color=blue").with('U', "door key=blue");
    with_pilots(level, &[Pilot::Autopilot]).until_phase(900, LevelPhase::SeekExit);
}
