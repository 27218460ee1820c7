//! Levels that can be finished only by way of one kind of ground, shape or logic.

use ochre_bots::Technique;
use ochre_testkit::{Sketch, assets};

use crate::generated::attempt;

fn level(rows: &str, legend: &[&str]) -> Sketch {
    let with = |sketch: Sketch, entry: &&str| sketch.with(entry.as_bytes()[0].into(), &entry[2..]);
    legend.iter().fold(Sketch::new(rows), with)
}

fn failure(level: &Sketch) -> Option<String> {
    let attempt = attempt(level, &assets(), Technique::default());
    let is_clumsy = attempt.deaths > 1 || attempt.ticks.0 > 3000;
    let clumsy = is_clumsy.then(|| format!("{} deaths in {} ticks", attempt.deaths, attempt.ticks));
    attempt.failure(Default::default()).or(clumsy)
}

#[track_caller]
fn solves(rows: &str, legend: &[&str]) {
    assert_eq!(failure(&level(rows, legend)), None);
}

#[test]
fn a_bot_climbs_slopes_steps_on_half_tiles_and_goes_round_a_thin_wall() {
    solves(
        r".......................|....
          ............................
          ............./##\...........
          ............/####\.....|....
          .........../######\....|....
          ........../########\...|....
          ........./##########\..|....
          P..._.../############\.|..E.
          ############################",
        &[],
    );
}

#[test]
fn a_bot_knows_that_a_thin_wall_is_a_wall() {
    let cause = failure(&level("...|... ...|... P..|..E #######", &[])).unwrap();
    assert!(cause.contains("no way leads nearer"), "{cause}");
}

#[test]
fn a_bot_crosses_gaps_from_belts_and_ice() {
    let air = ".".repeat(34);
    let rows = format!(
        "{air} {air} {air} {air} .P..............................E. ###cccccc..eeeee...iiiii..iiii#### {}",
        "X".repeat(34)
    );
    solves(
        &rows,
        &["c conveyor direction=left", "e conveyor speed=90", "i ice"],
    );
}

#[test]
fn a_bot_dives_under_a_wall_and_swims_up_the_other_side() {
    let deep = "###wwwvvvvww### ".repeat(2);
    let shafts = "###www####ww### ".repeat(6);
    let rows = format!(
        "{} .P....####...E. {shafts} {deep} ###############",
        "......####..... ".repeat(4)
    );
    let rows = rows
        .replace("wwwvvvvww", "wwwvvvvuu")
        .replace("####ww#", "####uu#");
    solves(&rows, &["w water", "v water", "u water"]);
}

#[test]
fn a_bot_rides_an_updraught() {
    let rows = format!(
        "............ ....uuu..... ....uuu...E. {} .P..uuu##### ############",
        "....uuu##### ".repeat(9)
    );
    solves(&rows, &["u wind direction=up speed=120"]);
}

#[test]
fn a_bot_keeps_moving_over_a_crumbling_bridge() {
    let air = ".".repeat(28);
    let rows = format!(
        "{air} {air} {air} .P........................E. ###cccccccc..cccccccccc..### {air} {}",
        "X".repeat(28)
    );
    solves(&rows, &["c crumble seconds=0.3"]);
}

#[test]
fn a_bot_takes_teleporters_there_and_back_and_switches_one_on() {
    let rows = "..........D..#.......#..... ..........D..#.......#..... .P.a.s.c..D.E#.b...k.#..e.t ###########################";
    let legend = [
        "a teleporter to=@b",
        "b teleporter to=@a",
        "k key color=red",
        "D door key=red",
        "c teleporter to=@e",
        "s switch target=@c",
        "e teleporter to=@c",
        "t coin",
    ];
    solves(rows, &legend);
    let rows = ".....#..... .....#..... .Psa.#.b.E. ###########";
    let legend = ["a teleporter to=@b", "b coin", "s switch target=@a"];
    solves(rows, &legend);
    assert_eq!(failure(&level(rows, &legend).top_down()), None);
}

#[test]
fn a_bot_fetches_an_explosive_and_digs_or_says_that_it_has_none() {
    let rows =
        "################# ...........sss... ...........sss... w...P......sss.E. #################";
    for weapon in ["rockets", "grenades"] {
        solves(rows, &["s soil", &format!("w weapon kind={weapon}")]);
    }
    let cause = failure(&level(rows, &["s soil", "w weapon kind=beam"])).unwrap();
    assert!(cause.contains("an explosive for the soil"), "{cause}");
}

#[test]
fn a_bot_works_a_levels_logic() {
    let rows = "r...............D.. ................D.. a....P....b.....D.E ###################";
    for legend in [
        [
            "a switch target=@D",
            "b switch target=@D",
            "D door needs=all",
            "r coin",
        ],
        [
            "a switch target=@r",
            "b coin",
            "D door",
            "r delay wait_seconds=3 seconds=4 target=@D",
        ],
        [
            "a switch target=@r seconds=0.5",
            "b coin",
            "D door",
            "r counter count=3 target=@D",
        ],
        [
            "a switch target=@D toggles=true",
            "b coin",
            "D door",
            "r coin",
        ],
        [
            "a green_soldier target=@D",
            "b trigger target=@a",
            "D door",
            "r coin",
        ],
        [
            "a dialogue text=Radio:~Open. target=@D",
            "b coin",
            "D door",
            "r coin",
        ],
    ] {
        assert_eq!(failure(&level(rows, &legend)), None, "{legend:?}");
    }
}

#[test]
fn a_bot_wins_a_locked_in_fight() {
    let rows = "...D.TTTTTTTTTTTTTTT..F.. ...D.TTTTTTTTTTTTTTT..F.. P..D.TTTTTTTTTTTTTTTS.F.E #########################";
    let trigger = "T trigger seconds=1 inverted=true target=@D target2=@F target3=@S";
    solves(
        rows,
        &[
            "D door inverted=true",
            "F door inverted=true",
            trigger,
            "S spawner waves=zombie~2;green_soldier~1 target=@T",
        ],
    );
}

#[test]
fn a_bot_walks_under_the_empty_corner_of_a_polygon_pit() {
    solves(
        "..W......... ............ ............ ............ P..........E ############",
        &["W pit polygon=0,0~130,0~130,30~-60,30~-60,80~-70,80~-70,0"],
    );
}
