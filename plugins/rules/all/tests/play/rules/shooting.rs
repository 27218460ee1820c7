use ochre_core::CueKind;
use ochre_scene::Marks;
use ochre_shooting::cue::IMPACT;
use ochre_testkit::Sketch;

use super::gaps;

#[test]
fn the_rifle_fires_every_eight_ticks_while_held() {
    let mut game = Sketch::new("..... P.... #####").start();
    let shots = game
        .hold(0, "fire")
        .run(40)
        .hold(0, "")
        .run(40)
        .when(CueKind::SHOT);
    assert_eq!((shots[0], gaps(&shots)), (1, vec![8; 4]));
}

#[test]
fn a_rifle_shot_takes_twenty_of_a_soldiers_hundred_health() {
    let mut game = Sketch::new("...... P....g ######").start();
    assert_eq!((game.the('g').health, game.health(0)), (100, 100));
    assert_eq!(game.tap(0, "fire").run(10).the('g').health, 80);
    game.hold(0, "fire").run(32).hold(0, "").run(10);
    assert!(game.all('g').is_empty());
    let score = game.hud(0).score;
    assert_eq!((score.shots, score.hits, score.kills), (5, 5, 1));
}

#[test]
fn a_shot_has_a_range() {
    let hurts_at = |tiles: usize| {
        let row = format!("P{}g", ".".repeat(tiles - 1));
        let mut game = Sketch::new(&format!("{} {row}", ".".repeat(tiles + 1))).start();
        game.tap(0, "fire")
            .until(60, |game| game.scene().status.shots == 0);
        game.the('g').health < 100
    };
    assert_eq!([24, 27].map(hurts_at), [true, false]);
}

#[test]
fn a_shot_ignores_its_owner() {
    let mut game = Sketch::new("... ... ... .P.").start();
    assert_eq!(game.hold(0, "fire aim=270 jump").run(60).health(0), 100);
}

#[test]
fn a_shot_stops_at_the_first_wall_door_or_body() {
    for first in ['#', 'D', 'b'] {
        let above = if first == 'b' { '.' } else { first };
        let mut game = Sketch::new(&format!("....{above}.. P...{first}.g #######")).start();
        game.tap(0, "fire").run(20);
        assert_eq!(
            (game.the('g').health, game.when(IMPACT).len()),
            (100, 1),
            "behind {first}"
        );
        assert!(game.marked(Marks::SHOT).is_empty());
    }
}

#[test]
fn one_way_platforms_and_ladders_stop_neither_shots_nor_sight() {
    let mut game = Sketch::new("..H-... P.H-..g #######").start();
    assert_eq!(game.tap(0, "fire").run(20).the('g').health, 80);
    assert!(game.sees('g', 0));
}

#[test]
fn a_shot_cannot_slip_between_tiles_that_meet_at_a_corner() {
    let level = "....
                 .#..
                 P.#.
                 ####";
    let mut game = Sketch::new(level).top_down().start();
    game.control(ochre_sim::Control::Place {
        slot: Default::default(),
        x: 24,
        y: 45,
    })
    .run(1);
    game.tap(0, "fire aim=45");
    let (_, impact) = game.cues().find(|(_, cue)| cue.kind == IMPACT).unwrap();
    assert_eq!(impact.at, ochre_core::V2::px(32, 32));
}
