use ochre_core::{Aabb, Axis, Cell, CueKind, V2, px};
use ochre_physics::{Body, Grid, Platforms, Surroundings, Terrain, Tile};
use ochre_scene::Pose;
use ochre_testkit::{Game, Sketch, TestRng};

use super::least;

fn field() -> Sketch {
    Sketch::new(
        "....................
         ....................
         ....................
         ....................
         ....................
         ..P.................
         ####################",
    )
}

fn ledge() -> Game {
    let level = "..........
                 ..........
                 ..........
                 ..........
                 .P........
                 ###.......
                 ..........
                 ..........
                 ..........
                 ..........
                 ##########";
    Sketch::new(level).start()
}

#[test]
fn a_player_with_no_command_stands_still() {
    let mut game = field().start();
    assert_eq!(
        game.watch(30, |game| (game.x(0), game.y(0))),
        [(40.0, 96.0); 30]
    );
}

#[test]
fn running_builds_up_to_a_top_speed_and_stops_soon_after_letting_go() {
    let mut game = field().start();
    let speeds = game
        .hold(0, "right")
        .watch(12, |game| game.player(0).velocity.x);
    assert!(
        speeds[0] < speeds[2] && speeds[2] < speeds[4] && speeds[7] == speeds[11],
        "{speeds:?}"
    );
    let stopping = game
        .hold(0, "")
        .until(10, |game| game.player(0).velocity.x == 0);
    assert!(stopping > 1);
}

#[test]
fn a_player_can_steer_in_the_air() {
    let mut game = field().start();
    game.hold(0, "jump").run(5).hold(0, "jump right").run(15);
    assert!(game.y(0) < 96.0 && game.x(0) > 60.0);
}

#[test]
fn a_jump_is_higher_the_longer_it_is_held_and_a_full_one_rises_three_tiles() {
    let height = |held| {
        let mut game = field().start();
        let mut path = game.hold(0, "jump").watch(held, |game| game.y(0));
        path.extend(game.hold(0, "").watch(30, |game| game.y(0)));
        96.0 - least(path)
    };
    let heights = [1, 6, 30].map(height);
    assert!(
        heights[0] + 10.0 < heights[1] && heights[1] + 10.0 < heights[2],
        "{heights:?}"
    );
    assert!(heights[2] >= 48.0);
}

#[test]
fn a_running_jump_clears_a_gap_of_four_tiles() {
    let level = "............
                 ............
                 ............
                 ............
                 ............
                 P...........
                 ###....#####
                 ###XXXX#####";
    let mut game = Sketch::new(level).start();
    game.hold(0, "right").until(60, |game| game.x(0) > 42.0);
    game.hold(0, "right jump").run(60);
    assert_eq!((game.y(0), game.health(0)), (96.0, 100));
    assert!(game.x(0) > 112.0);
}

#[test]
fn a_jump_works_for_six_ticks_after_leaving_a_ledge() {
    let jumps_after = |ticks: u32| {
        let mut game = ledge();
        game.hold(0, "right")
            .until(60, |game| game.player(0).pose == Pose::Fall);
        !game
            .run(ticks - 1)
            .tap(0, "jump")
            .when(CueKind::JUMP)
            .is_empty()
    };
    assert_eq!([1, 6, 7].map(jumps_after), [true, true, false]);
}

#[test]
fn a_jump_pressed_up_to_five_ticks_early_happens_on_landing() {
    let landing = ledge()
        .hold(0, "right")
        .until(99, |game| game.y(0) == 160.0);
    let jumps_if_early_by = |ticks| {
        let mut game = ledge();
        game.hold(0, "right")
            .run(landing - ticks)
            .hold(0, "right jump")
            .run(20);
        game.when(CueKind::JUMP)
    };
    assert_eq!(
        [1, 5, 6].map(jumps_if_early_by),
        [vec![landing + 1], vec![landing + 1], vec![]]
    );
}

#[test]
fn holding_jump_jumps_once() {
    assert_eq!(
        field()
            .start()
            .hold(0, "jump")
            .run(150)
            .when(CueKind::JUMP)
            .len(),
        1
    );
}

#[test]
fn a_head_that_just_clips_a_ceiling_slips_past_it() {
    let level = "....
                 ....
                 ..##
                 ....
                 ....
                 P...
                 ####";
    let top_from = |x| {
        let mut game = Sketch::new(level).start();
        game.control(ochre_sim::Control::Place {
            slot: Default::default(),
            x,
            y: 96,
        })
        .run(2);
        least(game.hold(0, "jump").watch(30, |game| game.y(0)))
    };
    assert!(top_from(30) < 48.0, "three pixels under the corner");
    assert_eq!(top_from(34), 70.0, "seven pixels under it");
}

#[test]
fn a_crouching_player_crawls_under_a_low_roof_and_cannot_stand_up_there() {
    let level = "...###..
                 P.......
                 ########";
    let mut game = Sketch::new(level).start();
    assert_eq!(game.hold(0, "right").run(60).x(0), 43.0);
    game.hold(0, "right down").run(30).hold(0, "").run(10);
    assert!(game.x(0) > 60.0);
    assert_eq!(game.player(0).pose, Pose::Crouch);
    assert_eq!(game.hold(0, "right").run(90).player(0).size.y, 22);
}

#[test]
fn a_one_way_platform_is_jumped_through_stood_on_and_dropped_through() {
    let level = "...
                 ...
                 ...
                 ---
                 ...
                 .P.
                 ###";
    let mut game = Sketch::new(level).start();
    assert_eq!(game.hold(0, "jump").run(60).y(0), 48.0);
    assert_eq!(game.hold(0, "down").run(20).y(0), 48.0);
    assert_eq!(game.tap(0, "down jump").run(40).y(0), 96.0);
}

#[test]
fn a_ladder_is_climbed_held_stood_on_and_descended() {
    let level = "...
                 ...
                 #H#
                 .H.
                 .H.
                 .H.
                 PH.
                 ###";
    let mut game = Sketch::new(level).start();
    game.hold(0, "right").until(30, |game| game.x(0) > 17.0);
    let halfway = game.hold(0, "up").run(20).y(0);
    assert_eq!(game.hold(0, "").run(20).y(0), halfway);
    assert_eq!(game.player(0).pose, Pose::Climb);
    assert_eq!(game.hold(0, "up").run(70).y(0), 32.0);
    assert_eq!(game.hold(0, "").run(10).player(0).pose, Pose::Idle);
    assert_eq!(game.hold(0, "down").run(90).y(0), 112.0);
}

#[test]
fn keys_alone_aim_in_eight_directions() {
    let keys = [
        "right",
        "right up",
        "up",
        "left up",
        "left",
        "left down",
        "down",
        "right down",
    ];
    let mut game = field().start();
    game.hold(0, "jump").run(3);
    let aims = keys.map(|keys| {
        game.hold(0, &format!("jump {keys}"))
            .run(1)
            .player(0)
            .aim
            .steps()
    });
    assert_eq!(aims, [0, 512, 1024, 1536, 2048, 2560, 3072, 3584]);
}

#[test]
fn beyond_the_edge_of_the_map_is_wall() {
    let mut game = Sketch::new("... ... .P.").start();
    assert_eq!((game.hold(0, "left").run(40).x(0), game.y(0)), (5.0, 48.0));
}

#[test]
fn nothing_passes_through_a_wall_at_any_speed() {
    let mut dice = TestRng::new(1);
    let mut terrain = Terrain::empty(40, 40, V2::px(16, 16));
    (0..200).for_each(|_| terrain.set(Cell::new(dice.roll(0..40), dice.roll(0..40)), Tile::Wall));
    let around = Surroundings {
        terrain: &terrain,
        props: &Grid::default(),
        rivals: &[],
        gravity: true,
    };
    let mut body = around.nearest_free(Body::new(V2::px(300, 300), V2::px(10, 22)));
    for _ in 0..5000 {
        let (axis, distance) = (
            Axis::BOTH[dice.roll(0..2) as usize],
            px(dice.roll(-9000..9000)) / dice.roll(1..300),
        );
        let before = body.bounds();
        let stopped = around.shift(&mut body, axis, distance, Platforms::Hold);
        assert!(!terrain.overlaps_wall(Aabb::union(before, body.bounds())));
        let further = V2::along(axis, distance.signum() / 4096);
        assert!(!stopped || terrain.overlaps_wall(body.bounds().shifted(further)));
    }
}
