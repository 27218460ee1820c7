use ochre_core::{Angle, CueKind, Facing};
use ochre_enemies::cue::WINDUP;
use ochre_scene::Marks;
use ochre_shooting::cue::IMPACT;
use ochre_testkit::{Game, Sketch};

use super::gaps;

fn shot_headings(game: &Game) -> Vec<Angle> {
    game.cues()
        .filter(|(_, cue)| cue.kind == CueKind::SHOT)
        .map(|(_, cue)| cue.angle)
        .collect()
}

#[test]
fn crouching_ducks_a_green_soldiers_level_fire_but_not_a_blue_ones_aim() {
    let health_after = |soldier, held| {
        let mut game = Sketch::new(&format!("........ P......{soldier} ########")).start();
        assert!(!game.hold(0, held).run(260).when(CueKind::SHOT).is_empty());
        game.health(0)
    };
    assert_eq!(health_after('g', "down"), 100);
    assert!(health_after('g', "") < 100 && health_after('b', "down") < 100);
}

#[test]
fn a_soldier_thinks_every_one_to_three_seconds_and_fires_bursts() {
    let mut game = Sketch::new("........ P......g ########").start();
    let thoughts = gaps(&game.hold(0, "down").run(1500).when(WINDUP));
    assert!(
        thoughts.iter().all(|gap| (60..=180).contains(gap))
            && thoughts.iter().min() < thoughts.iter().max(),
        "{thoughts:?}"
    );
    assert_eq!(gaps(&game.when(CueKind::SHOT))[..2], [10, 10]);
}

#[test]
fn a_soldier_holds_fire_behind_its_comrade() {
    let mut game = Sketch::new("........ P....g.b ########").start();
    game.hold(0, "down").run(400);
    assert!(
        !game.when_it('g', CueKind::SHOT).is_empty() && game.when_it('b', CueKind::SHOT).is_empty()
    );
}

#[test]
fn a_soldier_faces_the_target_before_every_shot() {
    let mut game = Sketch::new("......... P...g.... #########").start();
    game.hold(0, "down")
        .until(300, |game| !game.when(CueKind::SHOT).is_empty());
    game.control(ochre_sim::Control::Place {
        slot: Default::default(),
        x: 130,
        y: 32,
    })
    .run(10);
    assert_eq!(shot_headings(&game), [Angle::LEFT, Angle::RIGHT]);
}

#[test]
fn a_soldier_that_is_hit_flashes_turns_and_thinks_within_fifteen_ticks() {
    let mut game = Sketch::new("....... 0....g1 #######")
        .with('g', "green_soldier facing=right")
        .players(2)
        .start();
    game.tap(0, "fire")
        .until(20, |game| game.the('g').health < 100);
    assert!(game.the('g').marks.contains(Marks::FLASH) && game.the('g').facing == Facing::Left);
    game.until(15, |game| !game.when(WINDUP).is_empty());
    assert_eq!(
        game.the('g').facing,
        Facing::Left,
        "it turns on its attacker, not on the nearer player"
    );
}

#[test]
fn touching_a_soldier_costs_ten_health_and_then_nothing_for_a_second() {
    let mut game = Sketch::new("... Pg. ###").start();
    game.control(ochre_sim::Control::Place {
        slot: Default::default(),
        x: 24,
        y: 32,
    })
    .hold(0, "down");
    assert_eq!(game.run(60).health(0), 90);
    assert!(game.player(0).marks.contains(Marks::BLINK));
    assert_eq!(game.run(1).health(0), 80);
}

#[test]
fn a_soldier_blocks_nobodys_movement() {
    assert_eq!(
        Sketch::new("..... P.g.. #####")
            .start()
            .hold(0, "right")
            .run(50)
            .x(0),
        75.0
    );
}

#[test]
fn an_enemys_shot_is_absorbed_harmlessly_by_another() {
    let mut game = Sketch::new("........ P...t..g ########")
        .with('t', "turret")
        .start();
    game.hold(0, "down")
        .until(300, |game| game.when_it('g', CueKind::SHOT).len() == 3);
    game.run(15);
    let stopped = game
        .cues()
        .filter(|(_, cue)| cue.kind == IMPACT && &*cue.subject == "enemy_rifle");
    assert_eq!(
        stopped.map(|(_, cue)| cue.at.x.round()).collect::<Vec<_>>(),
        [80; 3]
    );
    assert_eq!(game.the('t').health, 100);
}

#[test]
fn an_enemy_targets_the_nearest_player_in_sight_and_chooses_again_when_they_go() {
    let mut game = Sketch::new("..........#. 0.....g..1#2 ############")
        .players(3)
        .start();
    game.hold(0, "down")
        .hold(1, "down")
        .until(300, |game| !game.when(CueKind::SHOT).is_empty());
    assert_eq!(shot_headings(&game), [Angle::RIGHT]);
    game.seat(&[0, 2]).run(10);
    assert_eq!(shot_headings(&game), [Angle::RIGHT, Angle::LEFT]);
}

#[test]
fn an_enemy_chooses_again_when_its_target_dies() {
    let mut game = Sketch::new("............ 0.....g..1.X ############")
        .players(2)
        .start();
    game.hold(0, "down")
        .hold(1, "down")
        .until(300, |game| !game.when(CueKind::SHOT).is_empty());
    game.hold(1, "right").until(60, |game| game.health(1) == 0);
    game.until(220, |game| shot_headings(game).last() == Some(&Angle::LEFT));
}
