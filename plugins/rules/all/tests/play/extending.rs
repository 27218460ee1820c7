//! What a plugin can register, and what the other rules then make of it.

use std::sync::Arc;

use bevy::app::App;
use ochre_core::{CueKind, LevelPhase, Mode, Team};
use ochre_files::{GameAssets, LevelRef};
use ochre_level::{ModeRules, StartRule, Teams, inspect};
use ochre_modes::{COOP, DEATHMATCH, HORDE};
use ochre_sim::RegisterApp;
use ochre_testkit::{Game, Sketch, assets, registry, slot};

const PAIRS: Mode = Mode::named("pairs");

fn pairs(app: &mut App) {
    app.add_mode(ModeRules {
        teams: Teams::TWO,
        starts: StartRule::Together,
        ..ModeRules::versus(PAIRS, "arena_wreck")
    });
}

fn modes_of(rows: &str) -> Vec<Mode> {
    let folder = tempfile::tempdir().unwrap();
    let file = Sketch::new(rows)
        .with('S', "spawn")
        .with('N', "nest")
        .save(folder.path());
    let level = assets().find_level(file.to_str().unwrap()).unwrap();
    inspect(&assets(), registry(), &level).unwrap().level.modes
}

#[test]
fn a_level_suits_the_modes_whose_objects_it_has() {
    assert_eq!(modes_of("P"), [COOP]);
    assert_eq!(modes_of("PS"), [DEATHMATCH]);
    assert_eq!(modes_of("SN"), [HORDE, DEATHMATCH]);
    assert_eq!(modes_of("SNE"), [COOP, HORDE, DEATHMATCH]);
}

#[test]
fn shots_pass_a_teammate_and_a_rival_is_worth_a_point() {
    let level = Sketch::new("....... 0.2..1. #######")
        .players(3)
        .mode(PAIRS);
    let mut game = level.start_with(pairs);
    assert_eq!([0, 1, 2].map(|player| game.hud(player).team.0), [0, 1, 0]);
    game.hold(0, "fire").until(200, |game| game.health(1) == 0);
    assert_eq!((game.health(2), game.hud(0).score.points), (100, 1));
}

#[test]
fn with_friendly_fire_killing_a_teammate_costs_a_point() {
    let level = Sketch::new("....... 0.2..1. #######")
        .players(3)
        .mode(PAIRS);
    let mut game = level
        .settings(|it| it.friendly_fire = true)
        .start_with(pairs);
    game.hold(0, "fire").until(200, |game| game.health(2) == 0);
    assert_eq!(game.hud(0).score.points, -1);
}

#[test]
fn a_seat_keeps_the_team_that_it_chose() {
    assert_eq!(Teams::TWO.of(slot(0), Some(Team(1))), Team(1));
    assert_eq!(Teams::ONE.of(slot(0), Some(Team(1))), Team(0));
}

#[test]
fn only_what_would_mislead_waits_to_be_confirmed() {
    let mut game = Sketch::new("...... P.z..E ######").start();
    game.hold(0, "fire")
        .run(60)
        .hold(0, "right")
        .until_phase(200, LevelPhase::SeekExit);
    let verdicts = |game: &Game| {
        Vec::from_iter(
            game.cues()
                .filter(|(_, cue)| cue.is_verdict)
                .map(|(_, cue)| cue.kind),
        )
    };
    assert_eq!(game.when(CueKind::DIED).len(), 1);
    assert_eq!(verdicts(&game), [ochre_exits::cue::EXIT_TOUCHED]);
    let mut game = Sketch::new(". P X #").start();
    assert_eq!(verdicts(game.run(30)), [CueKind::DIED]);
}

#[test]
fn a_wrong_gait_is_named_with_its_line() {
    let enemies = String::from_utf8(assets().read("tuning/enemies.ron").unwrap().to_vec()).unwrap();
    let line = 1 + enemies
        .lines()
        .position(|line| line.contains("Hunt("))
        .unwrap();
    for (wrong, cause) in [
        ("Hnut(speed: 52", "`Hnut` is unknown; the nearest is `Hunt`"),
        ("Hunt(speed: 5.2", "whole number"),
        ("Hunt(sped: 52", "sped"),
    ] {
        let file = enemies.replace("Hunt(speed: 52", wrong).as_bytes().into();
        let assets = GameAssets {
            overlay: Arc::new([("tuning/enemies.ron".into(), file)].into()),
            ..assets()
        };
        let error = inspect(&assets, registry(), &LevelRef::shipped("dock"))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(&format!("zombie: line {line}")) && error.contains(cause),
            "{error}"
        );
    }
}
