//! Slopes, half tiles, thin walls, and zones that are not boxes.

use std::fmt::Write;

use ochre_core::{Buttons, CueKind, LevelPhase};
use ochre_records::Records;
use ochre_runner::MatchPlan;
use ochre_scene::{Marks, Pose};
use ochre_testkit::{Game, Monkey, Sketch, TestRng, assets, flail, registry, slot};

const HILL: &str = r"..................
                     ..................
                     ..................
                     ......./##\.......
                     ....../####\......
                     P..../######\....E
                     ##################";

#[test]
fn a_runner_follows_a_hill_up_and_down_at_full_speed_and_never_leaves_the_ground() {
    let mut game = Sketch::new(HILL).start();
    game.hold(0, "right").run(10);
    let path = game.watch(95, |game| (game.x(0), game.y(0), game.player(0).pose));
    assert!(path.iter().all(|(.., pose)| *pose == Pose::Run), "{path:?}");
    assert!(
        path.windows(2).all(|step| step[1].0 - step[0].0 > 2.19),
        "{path:?}"
    );
    let top = path
        .iter()
        .position(|(_, y, _)| *y == 48.0)
        .expect("it gets to the top");
    assert!(
        path[..=top].is_sorted_by(|one, next| next.1 <= one.1),
        "{path:?}"
    );
    assert!(
        path[top..].is_sorted_by(|one, next| next.1 >= one.1),
        "{path:?}"
    );
    game.until_phase(60, LevelPhase::SeekExit);
    assert_eq!(game.when(CueKind::LAND), [0; 0]);
}

#[test]
fn a_player_stands_still_on_a_slope_and_jumps_from_it() {
    let mut game = Sketch::new(HILL).start();
    game.hold(0, "right").until(60, |game| game.y(0) < 75.0);
    let at = game.hold(0, "").run(10).player(0).at;
    assert_eq!(game.run(60).player(0).at, at);
    game.hold(0, "jump").run(10);
    assert!(game.y(0) < at.y.to_num::<f64>() - 30.0);
}

#[test]
fn a_half_tile_is_stood_on_at_half_height_and_is_shot_over() {
    let mut game = Sketch::new(".... P... _... ####").start();
    assert_eq!(game.run(30).y(0), 40.0);
    let mut game = Sketch::new("...... P._..g ######").start();
    assert!(game.run(2).sees('g', 0));
    game.hold(0, "fire")
        .until(30, |game| game.the('g').health < 100);
}

#[test]
fn a_thin_wall_stops_bodies_shots_and_sight_where_it_is_drawn() {
    let mut game = Sketch::new("..|... P.|..g ######").start();
    game.hold(0, "right fire").run(90);
    assert_eq!(
        (game.x(0), game.sees('g', 0), game.the('g').health),
        (34.0, false, 100)
    );
}

#[test]
fn a_zombie_runs_over_a_hill_without_jumping() {
    let rows = HILL.replace(".E", "S.");
    let mut game = Sketch::new(&rows)
        .with('S', "spawner waves=zombie~1")
        .start();
    game.until(400, |game| {
        let zombie = game.marked(Marks::ENEMY)[0];
        assert!(
            game.tick() < 5 || !matches!(zombie.pose, Pose::Jump | Pose::Fall),
            "{zombie:?}"
        );
        zombie.at.x < 40
    });
}

#[test]
fn a_pit_a_hazard_and_a_trigger_act_only_within_their_polygons() {
    // The wedge comes down to a standing player's head at x = 101.
    let start = |class: &str| {
        let wedge = format!("{class} polygon=0,0~160,0~160,60");
        let mut game = Sketch::new("..W.......... ............. P............ #############")
            .with('W', &wedge)
            .start();
        game.hold(0, "right").until(60, |game| game.x(0) > 90.0);
        assert_eq!(
            (game.health(0), game.scene().status.secrets.found),
            (100, 0)
        );
        game.run(10);
        game
    };
    assert_eq!(start("pit").health(0), 0);
    assert_eq!(start("hazard").health(0), 90);
    assert_eq!(start("trigger secret=true").scene().status.secrets.found, 1);
}

/// A map of random tiles, each with a random shape, flipped at random.
fn rubble(dice: &mut TestRng, gravity: bool) -> String {
    let mut tiles = String::new();
    for id in 0..7 {
        let mut point = || {
            format!(
                "{},{}",
                f64::from(dice.roll(0..65)) / 4.0,
                f64::from(dice.roll(0..65)) / 4.0
            )
        };
        let shape = match id {
            0 => r#"><polygon points="0,16 16,16 16,0"/>"#.into(),
            1 => r#"><polygon points="0,16 16,16 16,8"/>"#.into(),
            2 => r#" width="16" height="11" rotation="20"><ellipse/>"#.into(),
            3 => format!(r#"><polyline points="{} {}"/>"#, point(), point()),
            _ => format!(
                r#"><polygon points="{} {} {} {}"/>"#,
                point(),
                point(),
                point(),
                point()
            ),
        };
        write!(
            tiles,
            r#"<tile id="{id}"><objectgroup><object{shape}</object></objectgroup></tile>"#
        )
        .unwrap();
    }
    let gid = |_| match dice.one_in(6) {
        true => (dice.roll(1..8) as u32 | (dice.roll(0..8) as u32) << 29).to_string(),
        false => "0".into(),
    };
    let cells = Vec::from_iter((0..30 * 16).map(gid)).join(",");
    format!(
        r#"<map width="30" height="16" tilewidth="16" tileheight="16">
        <properties><property name="gravity" value="{gravity}"/><property name="loadout" value="grenades rockets"/></properties>
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>{tiles}</tileset>
        <layer name="solid" width="30" height="16"><data encoding="csv">{cells}</data></layer>
        <objectgroup><object id="1" type="start" x="60" y="60"/><object id="2" type="jumper" x="300" y="60"/>
        <object id="3" type="gunship" x="400" y="60"/>
        <object id="4" type="spawner" x="240" y="100"><properties><property name="waves" value="zombie 9"/></properties></object>
        <object id="5" type="wind" x="0" y="200" width="200" height="56"/></objectgroup></map>"#
    )
}

#[test]
fn among_random_shapes_no_body_gets_into_a_wall_or_stuck() {
    let folder = tempfile::tempdir().unwrap();
    let file = Sketch::new("P").save(folder.path());
    for seed in 0..12 {
        let mut monkey = Monkey::new(seed);
        std::fs::write(&file, rubble(&mut monkey.dice, seed % 3 != 0)).unwrap();
        let level = assets().find_level(file.to_str().unwrap()).unwrap();
        let plan = MatchPlan {
            players: vec![None; 4],
            ..MatchPlan::solo(level)
        };
        let mut game = Game::new(
            plan.prepare(&assets(), registry(), &Records::default())
                .unwrap(),
            3,
        );
        for _ in 0..5 {
            (0..100).for_each(|_| flail(&mut game, &mut monkey));
            let start = [0, 1, 2, 3].map(|player| game.player(player).at);
            let mut has_moved = [0, 1, 2, 3].map(|player| game.health(player) == 0);
            for way in [
                Buttons::LEFT,
                Buttons::RIGHT,
                Buttons::UP | Buttons::JUMP,
                Buttons::DOWN,
            ] {
                (0..4).for_each(|player| _ = game.command(slot(player), way.into()));
                game.run(10);
                (0..4).for_each(|player| {
                    has_moved[player] |=
                        game.health(player) == 0 || game.player(player).at != start[player]
                });
            }
            assert_eq!(has_moved, [true; 4], "seed {seed}, tick {}", game.tick());
        }
    }
}
