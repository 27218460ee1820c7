use ochre_core::Angle;
use ochre_props::cue::BOARD;
use ochre_scene::Share;
use ochre_testkit::{Game, Sketch};

const FLOOR: f64 = 416.0;

fn aboard(floor: &str, players: usize) -> Game {
    let sky = format!("{} ", ".".repeat(floor.len())).repeat(25);
    let mut game = Sketch::new(&format!("{sky} {floor}"))
        .with('L', "lander")
        .with('p', "pad")
        .players(players)
        .start();
    game.tap(0, "use").run(2);
    game
}

#[test]
fn a_lander_is_boarded_and_left_with_use() {
    let mut game = aboard("PL......", 1);
    assert_eq!((&*game.player(0).look, game.all('L').len()), ("lander", 0));
    game.tap(0, "use");
    assert_eq!((&*game.player(0).look, game.all('L').len()), ("player", 1));
}

#[test]
fn it_flies_by_turning_and_thrusting_against_gravity() {
    let mut game = aboard("PL..................", 1);
    game.hold(0, "up").run(40);
    assert!(game.y(0) < FLOOR - 40.0 && game.x(0) == 24.0);
    game.hold(0, "right").run(10);
    assert_eq!(
        (game.player(0).nose, game.x(0)),
        (Some(Angle::UP.turned(-10 * Angle::steps_in(3))), 24.0)
    );
    let drift = game.hold(0, "up").run(20).player(0).velocity.x;
    game.hold(0, "")
        .until(200, |game| game.player(0).velocity.y > 0);
    assert!(drift > 0 && game.player(0).velocity.x == drift);
    assert_eq!(
        &*game.tap(0, "use").player(0).look,
        "lander",
        "nobody steps out in flight"
    );
}

#[test]
fn a_hard_landing_does_damage_and_a_soft_one_does_not() {
    let health_after = |burn| {
        aboard("PL..", 1)
            .hold(0, "up")
            .run(burn)
            .hold(0, "")
            .run(400)
            .health(0)
    };
    assert_eq!(health_after(10), 100);
    assert!(health_after(50) < 80);
}

#[test]
fn it_has_a_gun_of_its_own() {
    let mut game = aboard("PL.....g", 1);
    assert_eq!(game.tap(0, "fire aim=0").run(20).the('g').health, 75);
}

#[test]
fn thrust_burns_fuel_and_a_pad_refuels_far_faster_than_bare_ground() {
    let ticks_to_refuel = |floor| {
        let mut game = aboard(floor, 1);
        game.hold(0, "up").run(200);
        assert!(game.hud(0).fuel < Some(Share(220)));
        game.hold(0, "").until(400, |game| game.y(0) == FLOOR);
        game.until(400, |game| game.hud(0).fuel == Some(Share::WHOLE))
    };
    assert!(5 * ticks_to_refuel("PLp.") < ticks_to_refuel("PL.."));
}

#[test]
fn it_comes_back_when_its_pilot_leaves_so_that_the_team_is_not_stranded() {
    let mut game = aboard("PL......", 2);
    game.hold(0, "up").run(60).seat(&[1]).run(2).tap(1, "use");
    assert_eq!(
        (&*game.player(1).look, game.y(1), game.when(BOARD).len()),
        ("lander", FLOOR, 2)
    );
}
