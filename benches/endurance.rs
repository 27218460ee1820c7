//! Random commands under the sync test, on every level in every mode: `[MILLIONS [FIRST_SEED]]`.
//!
//! It fails on any difference, overflow, body in a wall or phase that does not end.

use std::collections::BTreeMap;

use ochre_core::{Skill, Ticks};
use ochre_modes::{COOP, DEATHMATCH, HORDE};
use ochre_records::Records;
use ochre_runner::MatchPlan;
use ochre_sim::{Control, MatchSettings};
use ochre_testkit::{Game, Monkey, assets, flail, mode_of, registry};
use serde_json::json;

const LONGEST_GAME: u64 = 6000;

fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse::<f64>().ok());
    let wanted = (numbers.next().unwrap_or(10.0) * 1e6) as u64;
    let first_seed = numbers.next().unwrap_or(0.0) as u64;
    let (levels, mut phases) = (assets().levels(), BTreeMap::<String, u64>::new());
    let (mut ticks, mut games) = (0, 0);
    while ticks < wanted {
        let seed = first_seed + games;
        let (round, level) = (
            seed as usize / levels.len(),
            &levels[seed as usize % levels.len()],
        );
        let mode = [mode_of(level), COOP, DEATHMATCH, HORDE][round % 4];
        let settings = MatchSettings {
            mode,
            seed,
            skill: [Skill::Normal, Skill::Hard, Skill::Easy][round % 3],
            time_limit: Some(Ticks::seconds(60)),
            ..MatchSettings::default()
        };
        eprintln!("{ticks} ticks; seed {seed}: {mode} on {level}");
        let players = vec![None; [4, 2, 1, 4, 3][round % 5]];
        let plan = MatchPlan {
            settings,
            players,
            ..MatchPlan::solo(assets().find_level(level).unwrap())
        };
        let mut game = Game::new(
            plan.prepare(&assets(), registry(), &Records::default())
                .unwrap(),
            1 + seed as u32 % 2,
        );
        let mut monkey = Monkey::new(seed);
        while u64::from(game.tick()) < LONGEST_GAME && !game.scene().ends_match() {
            if monkey.dice.one_in(3000) {
                game.control(if monkey.dice.one_in(2) {
                    Control::Skip
                } else {
                    Control::Restart
                });
            }
            flail(&mut game, &mut monkey);
            *phases.entry(game.scene().phase.to_string()).or_default() += 1;
        }
        (ticks, games) = (ticks + u64::from(game.tick()), games + 1);
    }
    println!(
        "{}",
        json!({ "ticks": ticks, "games": games, "ticks_by_phase": phases })
    );
}
