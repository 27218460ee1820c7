//! Conveyors, ice, water, wind, crumbling floors, soil and teleporters.

use ochre_core::CueKind;
use ochre_scene::Pose;
use ochre_testkit::{Game, Sketch};

use super::least;

#[test]
fn a_conveyor_carries_players_and_enemies_at_its_speed_while_it_is_on() {
    let belt = Sketch::new("............ ...P...g.... cccccccccccc");
    let mut game = belt.clone().with('c', "conveyor speed=30").start();
    let (player, soldier) = (game.run(2).x(0), game.the('g').at.x);
    assert_eq!(
        (
            game.run(60).x(0) - player,
            (game.the('g').at.x - soldier).to_num::<f64>()
        ),
        (30.0, 30.0)
    );

    let mut game = Sketch::new("........ ...P.... ...s.... cccccccc")
        .with('c', "conveyor direction=left")
        .with('s', "switch target=@c")
        .start();
    assert_eq!(game.run(40).x(0), 56.0);
    assert!(game.tap(0, "use").run(20).x(0) < 40.0);
}

#[test]
fn from_above_a_conveyor_is_a_floor_that_carries_any_way() {
    let mut game = Sketch::new("Pccc .ccc .ccc .ccc .ccc")
        .top_down()
        .with('c', "conveyor direction=down")
        .start();
    game.hold(0, "right").run(14).hold(0, "").run(6);
    let y = game.y(0);
    assert_eq!(game.run(30).y(0) - y, 30.0);
}

#[test]
fn a_runner_slides_much_further_on_ice() {
    let slide = |floor: &str| {
        let rows = format!(
            "{} P{} {}",
            ".".repeat(40),
            ".".repeat(39),
            floor.repeat(40)
        );
        let mut game = Sketch::new(&rows).with('i', "ice").start();
        let x = game.hold(0, "right").run(90).x(0);
        game.hold(0, "").run(90).x(0) - x
    };
    assert!(
        slide("#") < 6.0 && slide("i") > 50.0,
        "{} {}",
        slide("#"),
        slide("i")
    );
}

const POOL: &str = "......... ......... ......... ......... P........ ##wwww### ##wwww### ##wwww### ##wwww### #########";

#[test]
fn a_swimmer_sinks_slowly_floats_at_the_surface_and_jumps_out() {
    let mut game = Sketch::new(POOL).with('w', "water").start();
    game.hold(0, "right").until(90, |game| game.y(0) > 100.0);
    assert_eq!(game.when(CueKind::named("splash")).len(), 1);
    let y = game.hold(0, "").run(20).y(0);
    assert!((5.0..20.0).contains(&(game.run(60).y(0) - y)));
    game.hold(0, "up").run(60);
    assert_eq!(game.watch(30, |game| game.y(0)), [91.0; 30]);
    game.hold(0, "right jump")
        .until(90, |game| game.y(0) == 80.0 && game.x(0) > 96.0);
}

#[test]
fn a_wind_pushes_sideways_and_an_updraught_lifts() {
    let blown = |wind: &str| {
        let rows =
            "......... ..wwwww.. ..wwwww.. ..wwwww.. ..wwwww.. ..wwwww.. P.wwwww.. #########";
        let mut game = Sketch::new(rows).with('w', wind).start();
        game.hold(0, "right").run(24).hold(0, "");
        game
    };
    assert!(blown("wind direction=left speed=60").run(60).x(0) <= 32.0);
    assert!(least(blown("wind direction=up").watch(120, |game| game.y(0))) < 30.0);
}

#[test]
fn a_crumbling_floor_gives_way_tile_by_tile_and_comes_back() {
    let mut game = Sketch::new(".... P... cccc .... .... ####")
        .with('c', "crumble seconds=0.5 return_seconds=1")
        .start();
    let fallen = |game: &Game| {
        game.scene()
            .things
            .iter()
            .filter(|thing| thing.pose == Pose::Off)
            .count()
    };
    assert_eq!((game.run(29).y(0), fallen(&game)), (32.0, 0));
    assert_eq!((game.run(30).y(0), fallen(&game)), (80.0, 1));
    assert_eq!(fallen(game.run(35)), 0);
}

#[test]
fn from_above_a_fallen_floor_is_a_pit() {
    let mut game = Sketch::new("Pccc").top_down().with('c', "crumble").start();
    game.hold(0, "right").run(12).hold(0, "");
    assert_eq!([game.run(20).health(0), game.run(20).health(0)], [100, 0]);
}

#[test]
fn only_a_blast_digs_soil() {
    let dug = |weapon: &str| {
        let rows = "........ssssss ........ssssss ........ssssss P.......ssssss ##############";
        let mut game = Sketch::new(rows)
            .with('s', "soil")
            .set("loadout", weapon)
            .start();
        game.tap(0, "switch").run(12).tap(0, "fire").run(90);
        24 - game
            .scene()
            .things
            .iter()
            .filter(|thing| &*thing.look == "soil")
            .count()
    };
    assert_eq!(["shotgun", "beam", "vortex"].map(dug), [0; 3]);
    assert!((3..8).contains(&dug("rockets")), "{}", dug("rockets"));
}

#[test]
fn a_teleporter_sends_its_user_once_for_each_press_and_only_while_it_is_on() {
    let rows = "....#.... ....#.... P.a.#..b. #########";
    let level = Sketch::new(rows)
        .with('a', "teleporter to=@b")
        .with('b', "teleporter to=@a");
    let mut game = level.clone().start();
    game.hold(0, "right").run(16).hold(0, "").run(10);
    assert_eq!(game.hold(0, "use").run(30).x(0), 120.0);
    assert_eq!(game.hold(0, "").run(1).tap(0, "use").x(0), 40.0);

    let level = Sketch::new(&rows.replace("b.", "bs"))
        .with('a', "teleporter to=@b")
        .with('b', "coin")
        .with('s', "switch target=@a");
    let mut game = level.start();
    assert!(
        game.hold(0, "right")
            .run(16)
            .hold(0, "")
            .run(10)
            .tap(0, "use")
            .x(0)
            < 64.0
    );
}
